package diagram

import (
	"cmp"
	"context"

	"werkbaum/internal/calendar"
	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/phrase"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// whatIf tries and chooses alternatives.
type whatIf struct{ pane *Pane }

// try shows the plan as if an alternative were taken; for none, as it is written.
func (w whatIf) try(alternative int) {
	w.pane.builder.narrowing.tried = alternative
	w.pane.builder.rebuild()
}

// choose discards an alternative's rivals, as one undo step.
func (w whatIf) choose(alternative int) {
	p, written := w.pane, w.pane.shown.edition
	change, err := outline.Edit(written.text, func(d *outline.Draft) error {
		return d.Set(written.plan.Rivals(alternative), outline.Status(notation.StatusDiscarded))
	})
	if err != nil {
		p.OnRefused(i18n.T("diagram.misread"))
	} else if p.editor.send(Edit{Base: written.text, Edits: change.Edits, Caret: KeepCaret}) == nil {
		p.OnNotice(i18n.T("whatIf.chosen", "Name", sheet.Ellipsis(written.plan.Tree.Nodes[alternative].Label, 180, sheet.BodyFont)))
	}
}

// consequences are what taking an alternative would change.
type consequences struct {
	now, then *forecast.Forecast
	bringsIn  []int
}

// consequences are nil until they are worked out.
func (w whatIf) consequences(alternative int) *consequences {
	g, written := w.pane.Planning, w.pane.shown.edition.plan
	q := question{written, alternative, g.today()}
	return g.taking.get(q, func(ctx context.Context) (*consequences, error) {
		taken, err := written.AsIf(ctx, alternative)
		if err != nil {
			return nil, err
		}
		now, errNow := forecast.Schedule(ctx, written, q.today)
		then, errThen := forecast.Schedule(ctx, taken, q.today)
		return &consequences{now, then, written.BringsIn(taken, alternative)}, cmp.Or(errNow, errThen)
	}, w.pane.card.update)
}

// writeWhatIf is the card's section for an alternative.
func writeWhatIf(s *Section) {
	w, written, colors := whatIf{s.pane}, s.pane.shown.edition.plan, kit.Colors()
	if !written.IsAlternative(s.Node) {
		return
	}
	s.Gap()
	taken := written.Facts[s.Node].Needed
	if taken {
		s.Note(i18n.T("whatIf.taken"), kit.Muted)
	} else {
		s.Paragraph(i18n.T("whatIf.title"), scene.Font{Face: scene.Bold, Size: kit.SmallSize}, colors.Text)
		writeConsequences(s, w.consequences(s.Node))
	}
	tried := s.pane.shown.narrowing.tried == s.Node
	if taken && !s.Editable {
		return
	}
	s.Y += 3
	if tried {
		s.Chip(i18n.T("whatIf.stop"), colors.Selection, colors.Accent, func() { w.try(none) })
	} else if !taken {
		s.Chip(i18n.T("whatIf.try"), colors.Selection, colors.Accent, func() { w.try(s.Node) })
	}
	if s.Editable {
		s.Chip(i18n.T("whatIf.choose"), colors.Surface, colors.Accent, func() { w.choose(s.Node) })
	}
	s.EndChips()
}

func writeConsequences(s *Section, c *consequences) {
	left, end := card.Entry{Text: pending}, card.Entry{Text: pending, Tone: kit.Accent, Run: func() {}}
	if c != nil {
		date := func(d calendar.Date) string {
			if d.IsZero() {
				return "–"
			}
			return phrase.Date(d, c.now.Assumes.Today)
		}
		left.Text = compared(phrase.Days(c.then.Plan.Work.DaysLeft), phrase.Days(c.now.Plan.Work.DaysLeft))
		end.Text = compared(date(c.then.End), date(c.now.End))
		end.Run = func() { s.pane.Planning.OnReasons(c.then.Plan) }
	}
	s.Label(i18n.T("work.left"))
	s.Entry(left)
	s.Label(i18n.T("tasks.end"))
	s.Entry(end)
	if c != nil {
		s.Nodes(i18n.T("whatIf.bringsIn"), c.bringsIn)
	}
}

func compared(then, now string) string {
	if then == now {
		return i18n.T("whatIf.same", "Value", then)
	}
	return i18n.T("whatIf.instead", "Value", then, "Before", now)
}

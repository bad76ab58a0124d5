package diagram

import (
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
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

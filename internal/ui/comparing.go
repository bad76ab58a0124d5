package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"werkbaum/internal/calendar"
	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/kit"
)

// comparison is what has happened between two texts of a plan, in words.
type comparison struct {
	summary, days, progress string
	rows                    []kit.ListRow // a sentence for each change
	lines                   []int         // by row, where it happened in the newer text; 0 for nowhere
}

// compare belongs off the UI thread.
func compare(before, after *plan.Plan) (c comparison) {
	const mostRows = 2000
	d := change.Compare(before.Tree, after.Tree)
	c.summary = phrase.Summary(d)
	settings := phrase.ChangedSettings(d)
	switch {
	case len(d.Changes) > 0:
	case settings != nil:
		c.summary = settings[0]
	case before.Tree.Text() != after.Tree.Text():
		c.summary = i18n.T("changes.onlyText")
	}
	c.days, c.progress = phrase.Movement(before.Work, after.Work)
	for _, section := range phrase.Sections(d) {
		for _, one := range section.Changes[:min(len(section.Changes), mostRows-len(c.rows))] {
			c.rows, c.lines = append(c.rows, kit.ListRow{Title: phrase.Sentence(d, one)}), append(c.lines, lineOf(d, one))
		}
	}
	if rest := len(d.Changes) - len(c.rows); rest > 0 {
		c.rows, c.lines = append(c.rows, kit.ListRow{Title: i18n.T("status.more", "Number", rest), Dimmed: true}), append(c.lines, 0)
	}
	for _, line := range settings[:min(len(settings), mostRows)] {
		c.rows, c.lines = append(c.rows, kit.ListRow{Title: line}), append(c.lines, 0)
	}
	return c
}

// lineOf leads, for a removed node, to the nearest above it that is left.
func lineOf(d *change.Difference, c change.Change) int {
	node := c.Node
	for old := c.OldNode; node == notation.None && old != notation.None; old = d.Before.Nodes[old].Parent {
		node = d.Pairs.After(old)
	}
	if node == notation.None {
		return 0
	}
	return d.After.Nodes[node].Line
}

// allRows is for a list that has no band above it.
func (c comparison) allRows() []kit.ListRow {
	if len(c.rows) == 0 {
		return []kit.ListRow{{Title: c.summary, Dimmed: true}}
	}
	return slices.Concat([]kit.ListRow{{Title: c.progress, Dimmed: true}, {Title: c.days, Dimmed: true}}, c.rows)
}

// comparing shows what has changed since an earlier text: marked in the diagram,
// and listed under a band. Editing goes on meanwhile, and the comparison follows.
type comparing struct {
	front   *front
	panes   *panes
	changed func()

	since *baseline  // nil unless there is a comparison
	found comparison // empty until the first is made
	busy  bool

	list  *kit.List
	room  *canvas.Rectangle // gives the list its height
	below *fyne.Container
}

// baseline is the earlier text.
type baseline struct {
	library.Earlier
	today calendar.Date
	plan  *plan.Plan // nil until it is read
}

func newComparing(front *front, panes *panes, changed func()) *comparing {
	c := &comparing{front: front, panes: panes, changed: changed, list: kit.NewList(), room: &canvas.Rectangle{}}
	c.list.ClickChooses, c.list.OnChoose = true, c.goTo
	c.below = kit.Column(0, kit.Pad(2, 4, container.NewStack(c.room, c.list)), kit.Rule())
	c.below.Hide()
	return c
}

// start does nothing if another document has come to the front since the text was asked for.
func (c *comparing) start(document string, earlier library.Earlier, today calendar.Date) {
	if document == c.front.state.ID {
		c.end()
		c.since = &baseline{Earlier: earlier, today: today}
		c.update()
	}
}

func (c *comparing) end() {
	if c.since != nil {
		c.since = nil
		c.panes.diagram.CompareWith(nil)
		c.show(comparison{})
	}
}

// update compares the latest reading, one at a time.
func (c *comparing) update() {
	since, now := c.since, c.front.reading.plan
	if since == nil || now == nil || c.busy {
		return
	}
	c.busy = true
	before := since.plan
	go func() {
		if before == nil {
			before = plan.Analyze(notation.Parse(since.Text))
		}
		found := compare(before, now)
		kit.Post(func() {
			if c.busy = false; since == c.since {
				if since.plan == nil {
					since.plan = before
					c.panes.diagram.CompareWith(before.Tree)
				}
				c.show(found)
			}
			if since != c.since || now != c.front.reading.plan {
				c.update()
			}
		})
	}()
}

func (c *comparing) show(found comparison) {
	const mostInSight = 3
	c.found = found
	c.list.SetRows(found.rows, c.list.Current())
	c.room.SetMinSize(fyne.NewSize(0, c.list.HeightOf(min(len(found.rows), mostInSight))))
	kit.SetVisible(c.below, len(found.rows) > 1) // the band says a single change itself
	c.changed()
}

func (c *comparing) band() *band {
	if c.found.summary == "" {
		return nil
	}
	origin := phrase.Origin(c.since.Name, c.since.Day, c.since.today)
	b := calmBand(i18n.T("status.since", "Origin", origin, "Changes", c.found.summary) + "\n" + c.found.progress + " " + c.found.days)
	if len(c.found.rows) > 0 {
		b.actions = append(b.actions, do(i18n.T("compare.next"), c.next))
	}
	b.actions = append(b.actions, do(i18n.T("compare.end"), c.end))
	return b
}

func (c *comparing) next() {
	if rows := len(c.found.rows); rows > 0 {
		c.list.SetCurrent((c.list.Current() + 1) % rows)
		c.goTo(c.list.Current())
	}
}

func (c *comparing) goTo(row int) {
	if line := c.found.lines[row]; line > 0 {
		c.panes.editor.GoToLine(line)
	}
}

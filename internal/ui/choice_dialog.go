package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// decision is the dialog that asks about one node in conflict after the other.
// Nothing changes until the last one is answered.
type decision struct {
	choice
	asked   *dispute
	answers []change.Side

	dialog  *kit.Dialog
	later   *kit.Button
	back    *kit.Button
	forAll  *widget.Check
	heading *fyne.Container
	titles  [2]*kit.Label
	viewers [2]*editor.Viewer
}

func askAbout(c choice, asked *dispute) {
	d := &decision{choice: c, asked: asked, dialog: &kit.Dialog{Title: i18n.T("outside.title"), Width: 760, Height: heightFor(asked)}}
	d.later = d.dialog.Closing(i18n.T("outside.later"), kit.Outlined, nil)
	d.dialog.Aside = []*kit.Button{d.later}
	for _, side := range []change.Side{change.Theirs, change.Ours} {
		d.viewers[side] = editor.NewViewer()
		d.viewers[side].SetFontSize(c.settings.fontSize())
		d.dialog.Buttons = append(d.dialog.Buttons, kit.NewButton(asked.labels[side], func() { d.answer(side) }))
	}
	if asked.marked {
		slices.Reverse(d.dialog.Buttons) // the first comes first
	}
	if asked.merged == nil {
		d.dialog.Content = kit.Between(10, kit.Paragraph(i18n.T("outside.help")), framed(d.viewers[0]), nil)
	} else {
		d.buildForNodes()
	}
	d.draw()
	c.front.watch(d.dialog, func(workspace.Change) { d.keepCurrent() })
	c.dialogs.open(d.dialog, d.later)
}

// heightFor is one height for all its nodes, so that the buttons stay under the pointer.
func heightFor(asked *dispute) float32 {
	isLong := func(c change.Conflict) bool {
		both := c.Sides[change.Ours].Text + c.Sides[change.Theirs].Text
		return len(both) > 240 || strings.Count(both, "\n") > 2
	}
	if asked.merged == nil || slices.ContainsFunc(asked.conflicts(), isLong) {
		return 560
	}
	return 400
}

func (d *decision) buildForNodes() {
	d.back = kit.NewButton(i18n.T("elsewhere.back"), func() {
		if d.answers = d.answers[:len(d.answers)-1]; len(d.answers) == 0 {
			kit.Focus(d.later) // Back is about to go
		}
		d.draw()
	})
	d.dialog.Aside = append(d.dialog.Aside, d.back)
	d.heading, d.forAll = kit.Column(2), widget.NewCheck(i18n.T("merging.forAll"), nil)
	sides := container.NewGridWithRows(len(d.viewers))
	for side, viewer := range d.viewers {
		d.titles[side] = kit.NewLabel("", kit.Muted)
		d.titles[side].Shrinks = true
		sides.Add(kit.Between(4, d.titles[side], framed(viewer), nil))
	}
	d.dialog.Content = kit.Between(10, d.heading, sides, d.forAll)
}

func (d *decision) draw() {
	if d.asked.merged == nil {
		d.viewers[0].ShowDiff(d.asked.whole[change.Ours], d.asked.whole[change.Theirs])
		return
	}
	conflicts := d.asked.conflicts()
	conflict, left := brief(conflicts[len(d.answers)]), len(conflicts)-len(d.answers)
	help := i18n.T("merging.help")
	if len(conflicts) > 1 {
		help = i18n.T("merging.progress", "Number", len(d.answers)+1, "Total", len(conflicts)) + " " + help
	}
	sentence := phrase.Conflict(conflict)
	if d.asked.marked && (conflict.Cause == change.RemovedByOurs || conflict.Cause == change.RemovedByTheirs) {
		sentence = i18n.T("merging.onOneSide", "Label", conflict.Label)
	}
	d.heading.Objects = []fyne.CanvasObject{kit.Paragraph(sentence), kit.Aside(help)}
	for side, version := range conflict.Sides {
		title := d.asked.names[side]
		if version.Parent != "" {
			title = i18n.T("merging.under", "Side", title, "Parent", version.Parent)
		}
		if d.titles[side].Set(title, kit.Muted); version.Line == 0 {
			d.viewers[side].ShowNote(i18n.T("merging.gone"))
		} else {
			d.viewers[side].ShowExcerpt(version.Text, version.Line)
		}
	}
	kit.SetVisible(d.forAll, left > 1)
	kit.SetVisible(d.back, len(d.answers) > 0)
	d.dialog.Content.Refresh()
	d.dialog.Refresh()
}

// brief cuts labels that would push the buttons out of the window.
func brief(c change.Conflict) change.Conflict {
	const longest = 120
	for _, label := range []*string{&c.Label, &c.Sides[change.Ours].Parent, &c.Sides[change.Theirs].Parent} {
		*label = plain.Shorten(*label, longest)
	}
	return c
}

func (d *decision) answer(side change.Side) {
	count := max(1, len(d.asked.conflicts()))
	for d.answers = append(d.answers, side); len(d.answers) < count; d.answers = append(d.answers, side) {
		if !d.forAll.Checked {
			d.draw()
			return
		}
	}
	d.dialog.Close()
	d.asked.settle(d.answers)
}

// keepCurrent starts again if the conflicts are no longer those that are shown.
func (d *decision) keepCurrent() {
	now := d.dispute()
	if now != nil && now.names == d.asked.names && slices.Equal(now.conflicts(), d.asked.conflicts()) &&
		(now.merged != nil || now.whole == d.asked.whole) {
		d.asked = now
		return
	}
	if d.dialog.Close(); now != nil && (now.merged == nil || len(now.conflicts()) > 0) {
		askAbout(d.choice, now)
	}
}

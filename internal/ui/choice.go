package ui

import (
	"slices"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/live"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// sides are the two answers when this window's text is at odds with a file's or a server's.
func (w *Window) sides() []command {
	return []command{
		do(i18n.T("outside.takeTheirs"), func() { w.Workspace.TakeTheirs(w.confirm(i18n.T("notice.tookTheirs"))) }),
		do(i18n.T("outside.keepMine"), func() { w.Workspace.KeepMine(w.confirm(i18n.T("notice.keptMine"))) }),
	}
}

// atOdds returns the two texts between which the user has to choose, if any.
func (w *Window) atOdds() (mine, theirs string, open bool) {
	if w.state.Outside != nil {
		return w.Workspace.Buffer().String(), w.state.Outside.Text, true
	}
	conflict := w.state.Sharing.Conflict
	if conflict == nil {
		return "", "", false
	}
	mine = w.Workspace.Buffer().String()
	return mine, withTheirLines(mine, conflict.Collisions), true
}

// withTheirLines puts the other side of each collision into a text, so that the
// difference shows with its surroundings and its real line numbers.
func withTheirLines(mine string, collisions []live.Collision) string {
	lines := strings.Split(mine, "\n")
	for _, collision := range slices.Backward(collisions) {
		// The text may be a keystroke ahead of the collisions.
		start, end := min(collision.Line, len(lines)), min(collision.Line+len(collision.Mine), len(lines))
		lines = slices.Replace(lines, start, end, collision.Theirs...)
	}
	return strings.Join(lines, "\n")
}

// showChoice shows the difference, and keeps it current: a choice must be about the text that is shown.
func (w *Window) showChoice() {
	viewer := editor.NewViewer()
	viewer.SetFontSize(w.fontSize())
	dialog := &kit.Dialog{
		Title: i18n.T("outside.title"), Width: 860, Height: 560,
		Content: kit.Between(10, kit.Paragraph(i18n.T("outside.help")), framed(viewer), nil),
	}
	later := dialog.Closing(i18n.T("outside.later"), kit.Outlined, nil)
	dialog.Aside = []*kit.Button{later}
	for _, side := range w.sides() {
		dialog.Buttons = append(dialog.Buttons, dialog.Closing(side.label, kit.Outlined, side.run))
	}
	var shownMine, shownTheirs string
	update := func(workspace.Change) {
		switch mine, theirs, open := w.atOdds(); {
		case !open:
			dialog.Close()
		case mine != shownMine || theirs != shownTheirs:
			shownMine, shownTheirs = mine, theirs
			viewer.ShowDiff(mine, theirs)
		}
	}
	w.watch(dialog, update)
	dialog.Open(w.frame.Canvas(), later)
	update(0)
}

package ui

import (
	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// choice lets the user decide when this window's text conflicts with a file's or a server's.
type choice struct {
	front    *front
	dialogs  *dialogs
	settings *settings
}

// outsideBand tells that the file or address has changed under unsaved edits.
func (c choice) outsideBand() *band {
	state := c.front.state
	if c.front.viewing() || state.Question == nil || state.Can.Sync {
		return nil
	}
	text := i18n.T("band.fileChanged")
	if state.Can.Fetch {
		text = i18n.T("band.addressChanged")
	}
	return warningBand(text, do(i18n.T("band.compare"), c.show))
}

// conflictBand tells that somebody else changed the same lines of a shared document.
func (c choice) conflictBand() *band {
	sharing := c.front.state.Sharing
	if !c.front.isShared() || c.front.state.Question == nil {
		return nil
	}
	collisions := c.front.state.Question.Merged.Conflicts
	text := i18n.N("sharing.conflict", len(collisions), "Line", collisions[0].Sides[change.Ours].Line)
	if sharing.TakenOver {
		text = i18n.T("sharing.conflictTakenOver", "Message", text)
	}
	if sharing.Overdue {
		text = i18n.T("sharing.conflictOverdue", "Message", text)
	}
	return warningBand(text, append(command.List{do(i18n.T("sharing.compare"), c.show)}, c.sides()...)...)
}

// sides are the two answers.
func (c choice) sides() command.List {
	return command.List{
		do(i18n.T("outside.takeTheirs"), func() { c.front.space.TakeTheirs(c.dialogs.confirm(i18n.T("notice.tookTheirs"))) }),
		do(i18n.T("outside.keepMine"), func() { c.front.space.KeepMine(c.dialogs.confirm(i18n.T("notice.keptMine"))) }),
	}
}

// texts returns the two texts between which the user has to choose, if any.
func (c choice) texts() (mine, theirs string, open bool) {
	question := c.front.state.Question
	if question == nil {
		return "", "", false
	}
	if theirs = question.Theirs; question.Merged != nil {
		theirs = question.Merged.Text(change.Theirs)
	}
	return c.front.space.Buffer().String(), theirs, true
}

// show shows the difference, and keeps it current: a choice must be about the text that is shown.
func (c choice) show() {
	viewer := editor.NewViewer()
	viewer.SetFontSize(c.settings.fontSize())
	dialog := &kit.Dialog{
		Title: i18n.T("outside.title"), Width: 860, Height: 560,
		Content: kit.Between(10, kit.Paragraph(i18n.T("outside.help")), framed(viewer), nil),
	}
	later := dialog.Closing(i18n.T("outside.later"), kit.Outlined, nil)
	dialog.Aside = []*kit.Button{later}
	for _, side := range c.sides() {
		dialog.Buttons = append(dialog.Buttons, dialog.Closing(side.Label, kit.Outlined, side.Run))
	}
	var shownMine, shownTheirs string
	update := func(workspace.Change) {
		switch mine, theirs, open := c.texts(); {
		case !open:
			dialog.Close()
		case mine != shownMine || theirs != shownTheirs:
			shownMine, shownTheirs = mine, theirs
			viewer.ShowDiff(mine, theirs)
		}
	}
	c.front.watch(dialog, update)
	c.dialogs.open(dialog, later)
	update(0)
}

package diagram

import (
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// Host is what the pane asks of the window. Lines are 1-based. New gives every
// function a default that does nothing.
type Host struct {
	// Text returns the text as it is now, which may be ahead of the latest plan.
	Text func() string
	// SelectedLines returns the first and the last line of the text's selection.
	SelectedLines func() (first, last int)
	// MenuRows returns the rows of the window's table for a right-click menu.
	MenuRows func(command.Place) command.List
	// OnUndo takes back the last edit.
	OnUndo func()
	// OnSelect asks for the caret on a line. The keyboard stays in the diagram.
	OnSelect func(line int)
	// OnGoTo asks for the caret on a line, and the keyboard in the text pane.
	OnGoTo func(line int)
	// OnEdit makes an edit, or reports false if the text is not its Base or may not be changed.
	OnEdit func(Edit) bool
	// OnRefused says, in the user's language, why something was not done.
	OnRefused func(message string)
	// OnNotice tells of an edit whose effect may be out of sight.
	OnNotice func(message string)
	// OnPasted tells that a text from the clipboard has just become nodes.
	OnPasted func(text string)
	// OnOpenLink opens an http or https address.
	OnOpenLink func(address string)
	// OnChord is offered the keys that the pane has no use for, and reports whether it took one.
	OnChord func(kit.Chord) bool
	// OnView asks for another view, by its name.
	OnView func(name string)
	// Post runs a function on the UI thread.
	Post func(func())
}

func idleHost() Host {
	return Host{
		Text: func() string { return "" }, SelectedLines: func() (int, int) { return 0, 0 },
		MenuRows: func(command.Place) command.List { return nil }, OnUndo: func() {},
		OnSelect: func(int) {}, OnGoTo: func(int) {}, OnEdit: func(Edit) bool { return false },
		OnRefused: func(string) {}, OnNotice: func(string) {}, OnOpenLink: func(string) {}, OnPasted: func(string) {},
		OnChord: func(kit.Chord) bool { return false }, OnView: func(string) {}, Post: kit.Post,
	}
}

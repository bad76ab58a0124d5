package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// browser is a dialog with a list at the left and the current row's text at the right.
type browser struct {
	*kit.Dialog
	list   *kit.List
	viewer *editor.Viewer
	pages  *fyne.Container // the viewer, and what else may take its place
	loads  int             // counts them, so that only the latest is shown
}

func newBrowser(title, empty string, fontSize float32, above fyne.CanvasObject) *browser {
	b := &browser{list: kit.NewList(), viewer: editor.NewViewer()}
	b.list.TwoLines, b.list.Empty = true, empty
	b.viewer.SetFontSize(fontSize)
	b.pages = container.NewStack(b.viewer)
	split := kit.NewSplit(b.list, container.New(layout.NewCustomPaddedLayout(0, 0, 10, 0), kit.Between(6, above, framed(b.pages), nil)))
	split.Share, split.Bare = 0.3, true
	b.Dialog = &kit.Dialog{Title: title, Width: 1040, Height: 660, Content: split.Container}
	return b
}

// loaded returns the callback for a text that is being read.
func (b *browser) loaded(show func(text string)) func(string, error) {
	b.loads++
	load := b.loads
	return func(text string, err error) {
		switch {
		case load != b.loads:
		case err != nil:
			b.viewer.ShowNote(wording.Error(err))
		default:
			show(text)
		}
	}
}

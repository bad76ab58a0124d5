package ui

import (
	"image/color"

	"fyne.io/fyne/v2"

	"werkbaum/internal/ui/kit"
)

// progress is a dialog that is open while something takes long.
type progress struct {
	dialog *kit.Dialog
	bar    *fyne.Container
	done   float32 // from 0 to 1
}

// showProgress calls giveUp if the user closes the dialog before end does.
func (d *dialogs) showProgress(title string, giveUp func()) *progress {
	p := &progress{}
	p.bar = &fyne.Container{Layout: p, Objects: []fyne.CanvasObject{
		kit.Rule(), kit.NewFill(func(p *kit.Palette) color.NRGBA { return p.Accent }),
	}}
	p.dialog = &kit.Dialog{Title: title, Width: 420, Content: p.bar, OnClosed: giveUp}
	stop := p.dialog.CancelButton()
	p.dialog.Buttons = []*kit.Button{stop}
	d.open(p.dialog, stop)
	return p
}

func (p *progress) end() {
	p.dialog.OnClosed = nil
	p.dialog.Close()
}

func (p *progress) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, 4) }

func (p *progress) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(size)
	objects[1].Resize(fyne.NewSize(size.Width*p.done, size.Height))
}

func (p *progress) advance(done float64) {
	if p != nil {
		p.done = float32(done)
		p.bar.Refresh()
	}
}

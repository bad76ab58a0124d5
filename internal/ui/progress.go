package ui

import (
	"context"
	"image/color"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/kit"
)

// progress is a dialog that stands while something takes its time.
type progress struct {
	dialog *kit.Dialog
	bar    *fyne.Container
	done   float32 // from 0 to 1
}

// showProgress calls giveUp if the user closes the dialog before end does.
func (w *Window) showProgress(title string, giveUp func()) *progress {
	p := &progress{}
	p.bar = &fyne.Container{Layout: p, Objects: []fyne.CanvasObject{
		kit.Rule(), kit.NewFill(func(p *kit.Palette) color.NRGBA { return p.Accent }),
	}}
	p.dialog = &kit.Dialog{Title: title, Width: 420, Content: p.bar, OnClosed: giveUp}
	stop := p.dialog.Closing(i18n.T("common.cancel"), kit.Outlined, nil)
	p.dialog.Buttons = []*kit.Button{stop}
	p.dialog.Open(w.frame.Canvas(), stop)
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

// inBackground does work off the UI thread, and shows its progress if it takes
// a noticeable time. The work returns what the UI thread is to do afterwards.
func (w *Window) inBackground(title string, work func(ctx context.Context, tell func(done float64)) (then func())) {
	const noticeable = 300 * time.Millisecond
	ctx, cancel := context.WithCancel(context.Background())
	var shown *progress
	timer := w.Clock.AfterFunc(noticeable, func() {
		w.Post(func() {
			if ctx.Err() == nil {
				shown = w.showProgress(title, cancel)
			}
		})
	})
	var percent atomic.Int32
	tell := func(done float64) {
		if now := int32(done * 100); percent.Swap(now) != now {
			w.Post(func() { shown.advance(done) })
		}
	}
	w.background.Go(func() {
		then := work(ctx, tell)
		w.Post(func() {
			timer.Stop()
			if cancel(); shown != nil {
				shown.end()
			}
			then()
		})
	})
}

func (p *progress) advance(done float64) {
	if p != nil {
		p.done = float32(done)
		p.bar.Refresh()
	}
}

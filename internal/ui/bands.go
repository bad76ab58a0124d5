package ui

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"werkbaum/internal/scene"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// band is a line above the panes that lasts as long as its cause. Unlike a
// dialog it cannot be answered by typing ahead.
type band struct {
	text    string
	calm    bool // it tells, rather than warns
	actions command.List
}

// bandSource returns a band while there is a cause for it, and otherwise nil.
type bandSource func() *band

func warningBand(text string, actions ...command.Command) *band {
	return &band{text: text, actions: actions}
}

func calmBand(text string, actions ...command.Command) *band {
	return &band{text: text, calm: true, actions: actions}
}

// looksLike leaves the actions' functions out, so they must read the state when they run.
func (b *band) looksLike(other *band) bool {
	return b.text == other.text && slices.EqualFunc(b.actions, other.actions, func(x, y command.Command) bool { return x.Label == y.Label })
}

// bands shows those that have a cause now.
type bands struct {
	*fyne.Container
	canvas    fyne.Canvas
	sources   []bandSource
	focusText func()
	makeRoom  func()
	shown     []*band
}

func newBands(canvas fyne.Canvas, sources []bandSource, focusText, makeRoom func()) *bands {
	return &bands{Container: kit.Column(0), canvas: canvas, sources: sources, focusText: focusText, makeRoom: makeRoom}
}

func (b *bands) show() {
	var wanted []*band
	for _, source := range b.sources {
		if one := source(); one != nil {
			wanted = append(wanted, one)
		}
	}
	if slices.EqualFunc(wanted, b.shown, (*band).looksLike) {
		return
	}
	b.shown, b.Objects = wanted, nil
	for _, one := range wanted {
		b.Objects = append(b.Objects, b.draw(one))
	}
	b.Refresh()
	// Fyne forgets to make room if something further down changes its size in the same frame.
	b.makeRoom()
}

func (b *bands) draw(one *band) fyne.CanvasObject {
	buttons := kit.Row(6)
	for _, action := range one.actions {
		buttons.Add(kit.NewButton(action.Label, func() {
			b.focusText() // the button may have had the keyboard, and is about to go
			action.Run()
		}))
	}
	back := kit.NewFill(func(p *kit.Palette) color.NRGBA {
		if one.calm {
			return scene.Fade(p.Accent, 0x18)
		}
		return p.Caution
	})
	row := container.NewBorder(nil, nil, nil, container.NewCenter(buttons), kit.Pad(5, 6, kit.Paragraph(one.text)))
	return kit.Column(0, container.NewStack(back, kit.Pad(4, 8, row)), kit.Rule())
}

// listActions lets the keyboard answer the bands.
func (b *bands) listActions() {
	var items []kit.MenuItem
	for _, one := range b.shown {
		items = append(items, one.actions.MenuItems()...)
	}
	at := fyne.CurrentApp().Driver().AbsolutePositionForObject(b.Container)
	kit.ShowMenuByKey(b.canvas, at.Add(b.Size()), items)
}

func (b *bands) haveActions() bool {
	return slices.ContainsFunc(b.shown, func(one *band) bool { return len(one.actions) > 0 })
}

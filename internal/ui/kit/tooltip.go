package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
)

const tooltipDelay = 500 * time.Millisecond

// tooltips is a layer of the window's content. An overlay would take the
// pointer and the keyboard from what lies below.
var tooltips struct {
	window  *fyne.Container
	layer   *fyne.Container // that, or the one of the dialog on top
	pending *time.Timer
}

// WithTooltips puts the layer for tooltips above a window's content.
func WithTooltips(content fyne.CanvasObject) fyne.CanvasObject {
	tooltips.window = container.NewWithoutLayout()
	return container.NewStack(content, tooltips.window)
}

// ShowTooltip shows one line of text beside an area of the window, after a
// moment, until HideTooltip.
func ShowTooltip(text string, at fyne.Position, area fyne.Size) {
	HideTooltip()
	if tooltips.window == nil || text == "" {
		return
	}
	tooltips.layer = tooltips.window
	if dialog, ok := CanvasOf(tooltips.window).Overlays().Top().(*Dialog); ok {
		tooltips.layer = dialog.tips
	}
	var timer *time.Timer
	timer = time.AfterFunc(tooltipDelay, func() {
		fyne.Do(func() {
			if tooltips.pending == timer {
				placeTooltip(text, at, area)
			}
		})
	})
	tooltips.pending = timer
}

// HideTooltip takes the tooltip away, or keeps it from coming.
func HideTooltip() {
	if tooltips.pending == nil {
		return
	}
	tooltips.pending.Stop()
	tooltips.pending = nil
	if len(tooltips.layer.Objects) > 0 {
		tooltips.layer.RemoveAll()
		tooltips.layer.Refresh()
	}
}

func placeTooltip(content string, at fyne.Position, area fyne.Size) {
	const margin, padding = 4, 8
	room := tooltips.layer.Size()
	width := min(fyne.MeasureText(clip(content), SmallSize, fyne.TextStyle{}).Width, room.Width-2*(margin+padding))
	size := fyne.NewSize(width+2*padding, 26)
	x := max(margin, min(at.X+(area.Width-size.Width)/2, room.Width-size.Width-margin))
	y := at.Y + area.Height + margin
	if y+size.Height > room.Height {
		y = at.Y - size.Height - margin
	}
	text := &canvas.Text{TextSize: SmallSize, Color: Colors().Surface}
	PlaceText(text, content, fyne.NewPos(x+padding, y), fyne.NewSize(width, size.Height))
	tooltips.layer.Objects = []fyne.CanvasObject{box(Colors().Text, 5, fyne.NewPos(x, y), size), text}
	tooltips.layer.Refresh()
}

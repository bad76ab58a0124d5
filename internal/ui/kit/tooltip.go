package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"werkbaum/internal/typeset"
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

// ShowTooltip shows a short text beside an area of the window, after a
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
		Post(func() {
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
	const margin, padding, widest, lineHeight = 4, 8, 520, 18
	room, measure := tooltips.layer.Size(), Font(SmallSize, fyne.TextStyle{})
	lines, width := measure.Wrap(typeset.Clip(content), min(widest, room.Width-2*(margin+padding))), float32(0)
	for _, line := range lines {
		width = max(width, measure(line))
	}
	size := fyne.NewSize(width+2*padding, float32(len(lines))*lineHeight+padding)
	x := max(margin, min(at.X+(area.Width-size.Width)/2, room.Width-size.Width-margin))
	y := at.Y + area.Height + margin
	if y+size.Height > room.Height {
		y = at.Y - size.Height - margin
	}
	tooltips.layer.Objects = []fyne.CanvasObject{box(Colors().Text, 5, fyne.NewPos(x, y), size)}
	for i, line := range lines {
		text := &canvas.Text{TextSize: SmallSize, Color: Colors().Surface}
		PlaceText(text, line, fyne.NewPos(x+padding, y+padding/2+float32(i)*lineHeight), fyne.NewSize(width, lineHeight))
		tooltips.layer.Objects = append(tooltips.layer.Objects, text)
	}
	tooltips.layer.Refresh()
}

package diagram

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// controls are the zoom buttons in the pane's corner.
type controls struct {
	widget.BaseWidget
	sheet.Shield
	percent *kit.Button
	buttons []*kit.Button
}

const (
	controlSize    = 30
	percentWidth   = 62
	controlPadding = 2
)

func newControls(zoom Zoom) *controls {
	c := &controls{}
	c.percent = kit.NewIconButton(nil, func() string { return i18n.T("diagram.zoomActual") }, zoom.Actual)
	c.buttons = []*kit.Button{
		kit.NewIconButton(theme.ContentRemoveIcon(), func() string { return i18n.T("diagram.zoomOut") }, zoom.Out),
		c.percent,
		kit.NewIconButton(theme.ContentAddIcon(), func() string { return i18n.T("diagram.zoomIn") }, zoom.In),
		kit.NewIconButton(theme.ViewFullScreenIcon(), func() string { return i18n.T("diagram.fit") }, zoom.Fit),
	}
	c.ExtendBaseWidget(c)
	c.showZoom(1)
	c.Hide()
	return c
}

func (c *controls) showZoom(zoom float64) {
	c.percent.SetText(i18n.T("diagram.percent", "Percent", max(1, math.Round(100*zoom))))
}

func (c *controls) CreateRenderer() fyne.WidgetRenderer {
	size := fyne.NewSize(3*controlSize+percentWidth+2*controlPadding, controlSize+2*controlPadding)
	return kit.NewRenderer(func() fyne.Size { return size }, func() []fyne.CanvasObject {
		objects, x := kit.Raised(fyne.Position{}, size), float32(controlPadding)
		for _, button := range c.buttons {
			width := float32(controlSize)
			if button == c.percent {
				width = percentWidth
			}
			objects = append(objects, kit.Place(button, fyne.NewPos(x, controlPadding), fyne.NewSize(width, controlSize)))
			x += width
		}
		return objects
	})
}

package diagram

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// legendHeight holds the marks in two columns. In one, they scroll.
const legendHeight = 192

// Legend is a panel that explains the diagram's marks.
type Legend struct{ widget.BaseWidget }

// NewLegend returns the panel.
func NewLegend() *Legend {
	l := &Legend{}
	l.ExtendBaseWidget(l)
	return l
}

// CreateRenderer implements fyne.Widget.
func (l *Legend) CreateRenderer() fyne.WidgetRenderer {
	var marks *scene.Scene
	var sheet *canvas.Raster
	painter := paint.New()
	sheet = canvas.NewRaster(func(width, height int) image.Image {
		pixels := image.NewRGBA(image.Rect(0, 0, width, height))
		painter.Scene(pixels, marks, paint.View{Scale: float64(width) / float64(max(sheet.Size().Width, 1))})
		return pixels
	})
	marks, sheet.ScaleMode = view.Legend(0, kit.Dark()), canvas.ImageScalePixels
	scroll := container.NewScroll(sheet)
	return kit.NewRenderer(func() fyne.Size { return fyne.NewSize(160, legendHeight) }, func() []fyne.CanvasObject {
		marks = view.Legend(l.Size().Width, kit.Dark())
		sheet.SetMinSize(fyne.NewSize(marks.Bounds().Width(), marks.Bounds().Height()))
		return []fyne.CanvasObject{kit.Place(scroll, fyne.Position{}, l.Size())}
	})
}

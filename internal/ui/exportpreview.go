package ui

import (
	"context"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"werkbaum/internal/format"
	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

// exportPreview shows what an export will give. It draws one at a time, off the UI
// thread, and of those asked for meanwhile only the last.
type exportPreview struct {
	*fyne.Container
	image   *canvas.Image
	drawing bool
	next    func()
}

func newExportPreview() *exportPreview {
	p := &exportPreview{image: &canvas.Image{FillMode: canvas.ImageFillContain}}
	desk := canvas.NewRectangle(scene.RGB(0xB9C1CB)) // on which light and dark text of a transparent picture both show
	p.Container = container.NewStack(desk, kit.Pad(8, 8, p.image))
	return p
}

func (p *exportPreview) show(text string, o format.Options, shown func(points float64, err error)) {
	if p.drawing {
		p.next = func() { p.show(text, o, shown) }
		return
	}
	p.drawing, p.next = true, nil
	go func() {
		s, points, err := format.Preview(context.Background(), text, o)
		pixels := thumbnail(s)
		kit.Post(func() {
			if p.drawing = false; p.next != nil {
				p.next()
				return
			}
			p.image.Image = pixels
			p.image.Refresh()
			shown(points, err)
		})
	}()
}

// thumbnail has twice the pixels that the dialog has room for, which keeps it sharp on dense screens.
func thumbnail(s *scene.Scene) image.Image {
	const width, height = 1400, 900
	if s == nil {
		return image.NewRGBA(image.Rect(0, 0, 1, 1))
	}
	size := s.Bounds().Max
	scale := min(width/size.X, height/size.Y)
	pixels := image.NewRGBA(image.Rect(0, 0, max(int(size.X*scale), 1), max(int(size.Y*scale), 1)))
	paint.New().Scene(pixels, s, paint.View{Scale: float64(scale)})
	return pixels
}

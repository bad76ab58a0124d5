package ui

import (
	"context"
	"image"
	"image/color"
	"image/draw"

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
	desk := kit.NewFill(func(colors *kit.Palette) color.NRGBA { return colors.Chrome })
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
	backed := chequered(pixels.Rect)
	draw.Draw(backed, backed.Rect, pixels, image.Point{}, draw.Over)
	return backed
}

// chequered is what shows through a transparent picture, in shades that its text stands out from.
func chequered(area image.Rectangle) *image.RGBA {
	const side = 16
	shades := [2]color.NRGBA{scene.RGB(0xFFFFFF), scene.RGB(0xEBEEF1)}
	pixels := image.NewRGBA(area)
	for y := 0; y < area.Dy(); y += side {
		for x := 0; x < area.Dx(); x += side {
			paint.Fill(pixels, image.Rect(x, y, x+side, y+side).Intersect(area), shades[(x+y)/side%2])
		}
	}
	return pixels
}

package paint

import (
	"image"
	"image/draw"
	"slices"

	"werkbaum/internal/scene"
)

func (p *Painter) path(dst *image.RGBA, steps []scene.Step, shape *scene.Shape, view View) {
	style := shape.Style()
	p.fill(dst, steps, shape.Rect(), style.Fill, view)
	if style.Stroked() {
		p.stroke(dst, steps, style, view)
	}
}

func (p *Painter) fill(dst *image.RGBA, steps []scene.Step, around scene.Rect, c scene.Color, view View) {
	if c.A == 0 {
		return
	}
	r := pixelsAround(view.pixel(around.Min), view.pixel(around.Max)).Intersect(dst.Rect)
	if r.Empty() {
		return
	}
	p.mask = slices.Grow(p.mask[:0], r.Dx()*r.Dy())[:r.Dx()*r.Dy()]
	mask := image.Alpha{Pix: p.mask, Stride: r.Dx(), Rect: r}
	p.rasterize(&mask, steps, view.pixel)
	inkOf(c).mask(dst, &mask, image.Point{})
}

func pixelsAround(from, to point) image.Rectangle {
	return image.Rect(floor(from.x), floor(from.y), ceil(to.x), ceil(to.y))
}

// rasterize sets mask to the coverage of an outline whose points lie where place says.
func (p *Painter) rasterize(mask *image.Alpha, steps []scene.Step, place func(scene.Point) point) {
	at := func(i int) (x, y float32) {
		to := place(steps[i].To)
		return float32(to.x - float64(mask.Rect.Min.X)), float32(to.y - float64(mask.Rect.Min.Y))
	}
	p.raster.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	p.raster.DrawOp = draw.Src
	for i, step := range steps {
		switch step.Verb {
		case scene.Move:
			p.raster.ClosePath()
			p.raster.MoveTo(at(i))
		case scene.Line, scene.Close:
			p.raster.LineTo(at(i))
		case scene.Curve:
			x1, y1 := at(i - 2)
			x2, y2 := at(i - 1)
			x, y := at(i)
			p.raster.CubeTo(x1, y1, x2, y2, x, y)
		}
	}
	p.raster.ClosePath()
	p.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
}

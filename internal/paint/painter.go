// Package paint turns scenes and text into pixels. Everything is clipped to
// the image's bounds, so pass a SubImage to clip further.
//
// A general rasteriser is far too slow for a frame. So boxes are spans with
// cached corners, glyphs are cached masks, strokes are computed from their
// distance to the line, and what is too small to see is simplified or left out.
package paint

import (
	"image"
	"math"

	"golang.org/x/image/vector"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// Painter holds the caches that make a frame fast. It belongs to one goroutine at a time.
type Painter struct {
	corners  cache[cornerKey, *corner]
	stamps   cache[int, *stamp]
	drawings cache[typeset.Key, typeset.Drawing]
	glyphs   cache[glyphKey, *glyphImage]

	// Working memory, kept between shapes.
	raster   vector.Rasterizer
	coverage coverage
	mask     []uint8
	steps    []scene.Step
}

// New returns a painter with empty caches.
func New() *Painter { return &Painter{} }

// View places a scene on an image: the scene's point p lands on the pixel
// p*Scale + (X, Y). Scale is the zoom times the screen's own scale. X and Y are
// rounded to whole pixels, so that nothing shimmers while panning.
type View struct{ X, Y, Scale float64 }

// point is a position in pixels.
type point struct{ x, y float64 }

func (v View) pixel(p scene.Point) point {
	return point{float64(p.X)*v.Scale + v.X, float64(p.Y)*v.Scale + v.Y}
}

// area is the part of the scene that can reach into r, snapping included.
func (v View) area(r image.Rectangle) scene.Rect {
	corner := func(p image.Point) scene.Point {
		return scene.Point{X: float32((float64(p.X) - v.X) / v.Scale), Y: float32((float64(p.Y) - v.Y) / v.Scale)}
	}
	r = r.Inset(-3)
	return scene.Rect{Min: corner(r.Min), Max: corner(r.Max)}
}

// Scene fills dst with the scene's background and paints its visible shapes.
func (p *Painter) Scene(dst *image.RGBA, s *scene.Scene, view View) {
	if s.Background().A != 0xFF {
		for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
			clear(row(dst, dst.Rect.Min.X, dst.Rect.Max.X, y))
		}
	}
	Fill(dst, dst.Rect, s.Background())
	p.Overlay(dst, s, view)
}

// Zoomed out, shapes smaller than this many pixels either way are left out.
const smallestShape = 2

// Overlay paints a scene's shapes over what dst holds.
func (p *Painter) Overlay(dst *image.RGBA, s *scene.Scene, view View) {
	if dst.Rect.Empty() || !(view.Scale > 0) {
		return
	}
	view.X, view.Y = round(view.X), round(view.Y)
	// A node's box stays, however far out the view is, and at 100 % everything does.
	const largestMark = 40
	var tiny float32
	if view.Scale < 1 {
		tiny = float32(min(smallestShape/view.Scale, largestMark))
	}
	for _, shape := range s.Within(view.area(dst.Rect)) {
		if r := shape.Rect(); r.Width() < tiny && r.Height() < tiny {
			continue
		}
		switch shape.Kind() {
		case scene.KindBox:
			p.box(dst, shape, view)
		case scene.KindPath:
			p.path(dst, s.Path(shape), shape, view)
		case scene.KindText:
			if float64(shape.Rect().Height())*view.Scale >= smallestBar {
				p.label(dst, s.Text(shape), view)
			}
		}
	}
}

// round rounds halves up, so that it does not matter where the origin is.
func round(x float64) float64 { return math.Floor(x + 0.5) }

func floor(x float64) int { return int(math.Floor(x)) }

func ceil(x float64) int { return int(math.Ceil(x)) }

// clamp is faster than min and max, which mind NaN.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

func ordered(a, b float64) (low, high float64) {
	if a > b {
		return b, a
	}
	return a, b
}

// Package paint turns scenes and text into pixels. Everything is clipped to
// the image's bounds, so pass a SubImage to clip further.
package paint

import (
	"image"
	"image/draw"

	"werkbaum/internal/scene"
)

// Painter holds the caches that make a frame fast. It belongs to one goroutine at a time.
type Painter struct{}

// New returns a painter with empty caches.
func New() *Painter { return &Painter{} }

// View places a scene on an image: the scene's point p lands on the pixel
// p*Scale + (X, Y). Scale is the zoom times the screen's own scale.
type View struct{ X, Y, Scale float64 }

// Scene fills dst with the scene's background and paints its visible shapes.
func (p *Painter) Scene(dst *image.RGBA, s *scene.Scene, view View) {}

// Overlay paints a scene's shapes over what dst holds.
func (p *Painter) Overlay(dst *image.RGBA, s *scene.Scene, view View) {}

// Fill paints a rectangle, blending if the colour is translucent.
func Fill(dst *image.RGBA, r image.Rectangle, c scene.Color) {
	draw.Draw(dst, r, image.NewUniform(c), image.Point{}, draw.Over)
}

// Pen is a font, sized in pixels, and a colour.
type Pen struct {
	Font  scene.Font
	Color scene.Color
}

// Text paints a line of shaped text from x on, as wide as typeset.Width says.
func (p *Painter) Text(dst *image.RGBA, text string, pen Pen, x float32, baseline int) {}

// Cells paints text on a monospaced grid, one rune to each cell of the given
// width, from x on. It is the fast way for runs of plain one-cell characters.
func (p *Painter) Cells(dst *image.RGBA, text string, pen Pen, x float32, baseline int, cell float32) {
}

// Fit paints shaped text, such as a grapheme cluster or a word of a joining
// script, centred in the given width from x on, and smaller if it is too wide.
func (p *Painter) Fit(dst *image.RGBA, text string, pen Pen, x float32, baseline int, width float32) {
}

package paint

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"unicode/utf8"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// Sizes of text in pixels. Below smallestText it is a bar, below smallestBar nothing.
const (
	smallestText = 4.5
	smallestBar  = 1.5
)

// Pen is a font, sized in pixels, and a colour.
type Pen struct {
	Font  scene.Font
	Color scene.Color
}

// Text paints a line of shaped text from x on, as wide as typeset.Width says.
func (p *Painter) Text(dst *image.RGBA, text string, pen Pen, x float32, baseline int) {
	p.text(dst, text, pen, float64(x), baseline)
}

// Cells paints text on a monospaced grid, one rune to each cell of the given
// width, from x on. It is the way for runs of plain one-cell characters.
func (p *Painter) Cells(dst *image.RGBA, text string, pen Pen, x float32, baseline int, cell float32) {
	column := 0
	for i, r := range text {
		left := x + float32(column)*cell
		if left > float32(dst.Rect.Max.X) {
			return
		}
		if r != ' ' && left+2*cell > float32(dst.Rect.Min.X) {
			_, size := utf8.DecodeRuneInString(text[i:])
			p.Fit(dst, text[i:i+size], pen, left, baseline, cell)
		}
		column++
	}
}

// Fit paints shaped text, such as a grapheme cluster or a word of a joining
// script, centred in the given width from x on, and smaller if it is too wide.
func (p *Painter) Fit(dst *image.RGBA, text string, pen Pen, x float32, baseline int, width float32) {
	const overhang = 1.12 // a cell rounded down to whole pixels still takes its letter
	natural := typeset.Width(text, pen.Font)
	if natural > width*overhang {
		pen.Font.Size *= width * overhang / natural
		natural = width * overhang
	}
	p.text(dst, text, pen, float64(x+(width-natural)/2), baseline)
}

func (p *Painter) label(dst *image.RGBA, t scene.Text, view View) {
	at, size := view.pixel(t.At), float64(t.Font.Size)*view.Scale
	right := at.x + float64(t.Width)*view.Scale
	if size < smallestText {
		inkOf(t.Color).faded(0.4).softRect(dst, point{at.x, at.y - size*0.6}, point{right, at.y})
		return
	}
	baseline := round(at.y)
	p.text(dst, t.String, Pen{scene.Font{Face: t.Font.Face, Size: float32(size)}, t.Color}, at.x, int(baseline))
	if t.Strike {
		line := t.StrikeLine()
		top := baseline + round(float64(line.Min.Y-t.At.Y)*view.Scale)
		inkOf(t.Color).softRect(dst, point{at.x, top}, point{right, top + float64(line.Height())*view.Scale})
	}
}

func (p *Painter) text(dst *image.RGBA, text string, pen Pen, x float64, baseline int) {
	size, k := float64(pen.Font.Size), inkOf(pen.Color)
	reach := 3 * size // no glyph strays further from its origin
	if float64(baseline) < float64(dst.Rect.Min.Y)-reach || float64(baseline) > float64(dst.Rect.Max.Y)+reach {
		return
	}
	key := glyphKey{size: uint32(round(size * subpixels))}
	for glyph := range typeset.Glyphs(text, pen.Font.Face) {
		left := x + float64(glyph.X)*size
		if left > float64(dst.Rect.Max.X)+reach {
			break
		}
		if left < float64(dst.Rect.Min.X)-reach {
			continue
		}
		left = round(left*subpixels) / subpixels
		origin := image.Pt(floor(left), baseline+int(round(float64(glyph.Y)*size)))
		key.glyph, key.shift = glyph.Key, uint32((left-math.Floor(left))*subpixels)
		if g := p.glyph(key); g.picture != nil {
			strength := image.NewUniform(color.Alpha{A: pen.Color.A})
			draw.DrawMask(dst, g.picture.Rect.Add(origin), g.picture, g.picture.Rect.Min, strength, image.Point{}, draw.Over)
		} else {
			k.mask(dst, &g.mask, origin)
		}
	}
}

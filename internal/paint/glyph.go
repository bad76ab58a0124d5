package paint

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// Sizes and places of glyphs and dots are told apart to a quarter of a pixel.
const (
	subpixelBits = 2
	subpixels    = 1 << subpixelBits
)

type glyphKey struct {
	glyph       typeset.Key
	size, shift uint32 // in subpixels
}

// glyphImage is a glyph in pixels, with its origin at (0, 0).
type glyphImage struct {
	mask    image.Alpha
	picture *image.RGBA // in place of the mask, for a colour emoji
}

func (p *Painter) glyph(key glyphKey) *glyphImage {
	if g := p.glyphs.entries[key]; g != nil {
		return g
	}
	drawing := p.drawing(key.glyph)
	place := fitToPixels(key)
	bounds := pixelsAround(place(drawing.Bounds.Min), place(drawing.Bounds.Max))
	g, bytes := &glyphImage{}, bounds.Dx()*bounds.Dy()
	switch {
	case bounds.Empty():
	case drawing.Picture != nil:
		g.picture, bytes = image.NewRGBA(snapBox(place(drawing.Bounds.Min), place(drawing.Bounds.Max), false)), 4*bytes
		draw.BiLinear.Scale(g.picture, g.picture.Rect, drawing.Picture, drawing.Picture.Bounds(), draw.Src, nil)
	default:
		g.mask = *image.NewAlpha(bounds)
		p.rasterize(&g.mask, drawing.Outline, place)
		for i, coverage := range g.mask.Pix {
			g.mask.Pix[i] = contrast[coverage]
		}
	}
	p.glyphs.put(key, g, bytes)
	return g
}

func (p *Painter) drawing(key typeset.Key) typeset.Drawing {
	drawing, ok := p.drawings.entries[key]
	if !ok {
		drawing = key.Drawing()
		bytes := 12 * cap(drawing.Outline)
		if picture := drawing.Picture; picture != nil {
			bytes = 4 * picture.Bounds().Dx() * picture.Bounds().Dy()
		}
		p.drawings.put(key, drawing, bytes)
	}
	return drawing
}

// fitToPixels says where a glyph's points go. At reading sizes, the tops of
// small letters and of capitals move to whole pixels, which keeps them sharp.
func fitToPixels(key glyphKey) func(scene.Point) point {
	size, shift := float64(key.size)/subpixels, float64(key.shift)/subpixels
	metrics := key.glyph.Metrics()
	small, capital := float64(metrics.XHeight)*size, float64(metrics.CapHeight)*size
	fitted := small >= 4.5 && size <= 36
	smallFit, capitalFit := round(small+0.1), round(capital+0.1)
	return func(p scene.Point) point {
		height := -float64(p.Y) * size
		switch {
		case !fitted || height <= 0:
		case height <= small:
			height *= smallFit / small
		case height <= capital:
			height = smallFit + (height-small)*(capitalFit-smallFit)/(capital-small)
		default:
			height += capitalFit - capital
		}
		return point{float64(p.X)*size + shift, -height}
	}
}

// contrast strengthens partly covered pixels, since thin stems otherwise look pale.
var contrast = func() (table [256]uint8) {
	for i := range table {
		table[i] = level(math.Pow(float64(i)/255, 0.85))
	}
	return table
}()

package typeset

import (
	"bytes"
	"image"
	"image/png"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"

	"werkbaum/internal/scene"
)

// Drawing is what a glyph looks like: an outline to fill, a colour picture, or
// neither. Measures are in ems from the glyph's origin, Y downwards.
type Drawing struct {
	Outline []scene.Step
	Picture image.Image
	Bounds  scene.Rect // of either
}

// Metrics are the measures in ems of the glyph's font if it is a bundled face, else zero.
func (k Key) Metrics() Metrics { return k.typeface.metrics }

// Drawing decodes the glyph. That is slow enough for callers to keep the result.
func (k Key) Drawing() Drawing {
	data, extents := k.typeface.glyph(k.id)
	em := float32(k.typeface.font.Upem())
	switch data := data.(type) {
	case font.GlyphOutline:
		return outlineDrawing(data, em)
	case font.GlyphSVG:
		return outlineDrawing(data.Outline, em)
	case font.GlyphBitmap:
		if picture, err := png.Decode(bytes.NewReader(data.Data)); err == nil {
			bounds := scene.XYWH(extents.XBearing/em, -extents.YBearing/em, extents.Width/em, -extents.Height/em)
			return Drawing{Picture: picture, Bounds: bounds}
		}
		if data.Outline != nil {
			return outlineDrawing(*data.Outline, em)
		}
	}
	return Drawing{}
}

func (t *typeface) glyph(id font.GID) (font.GlyphData, font.GlyphExtents) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.drawing == nil {
		t.drawing = font.NewFace(t.complete())
	}
	extents, _ := t.drawing.GlyphExtents(id)
	return t.drawing.GlyphData(id), extents
}

// draws reports whether r has a drawing that can be read. Emoji in the layered
// COLR format have an empty outline.
func (t *typeface) draws(r rune) bool {
	id, _ := t.font.NominalGlyph(r)
	data, _ := t.glyph(id)
	if outline, ok := data.(font.GlyphOutline); ok {
		return len(outline.Segments) > 0
	}
	_, isBitmap := data.(font.GlyphBitmap)
	return isBitmap
}

func outlineDrawing(outline font.GlyphOutline, em float32) Drawing {
	var b scene.Builder
	var pen scene.Point
	for _, segment := range outline.Segments {
		var p [3]scene.Point
		for i, arg := range segment.ArgsSlice() {
			p[i] = scene.Point{X: arg.X / em, Y: -arg.Y / em}
		}
		switch segment.Op {
		case ot.SegmentOpMoveTo:
			b.MoveTo(p[0])
		case ot.SegmentOpLineTo:
			b.LineTo(p[0])
		case ot.SegmentOpQuadTo:
			b.CurveTo(pen.Towards(p[0], 2.0/3), p[1].Towards(p[0], 2.0/3), p[1])
		case ot.SegmentOpCubeTo:
			b.CurveTo(p[0], p[1], p[2])
		}
		pen = p[len(segment.ArgsSlice())-1]
	}
	b.Path(scene.Style{})
	s := b.Scene(scene.Rect{}, scene.Color{})
	for _, shape := range s.All() {
		return Drawing{Outline: s.Path(shape), Bounds: shape.Rect()}
	}
	return Drawing{}
}

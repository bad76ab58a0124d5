package scene

import "image/color"

// Color has straight alpha. The zero Color paints nothing.
type Color = color.NRGBA

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xFF}
}

// Style says how a box or a path is painted: the fill first, then the stroke.
//
// A box's stroke lies inside its rectangle, so the rectangle is its outer
// edge. A path's stroke is centred on the path and has round joins; its ends
// are round when it is solid or dotted, and flat when it is dashed.
type Style struct {
	Fill, Stroke Color
	Width        float32 // of the stroke
	Dash         Dash
}

// Stroked reports whether there is a stroke to paint.
func (s Style) Stroked() bool { return s.Stroke.A != 0 && s.Width > 0 }

// Dash is a stroke's pattern in scene units. The zero Dash is a solid line.
// With On zero it is a row of round dots whose centres are Off apart.
type Dash struct{ On, Off uint8 }

// Solid reports whether the line has no gaps.
func (d Dash) Solid() bool { return d.Off == 0 }

// Dotted reports whether the line is a row of dots.
func (d Dash) Dotted() bool { return d.On == 0 && d.Off != 0 }

// Face is one of the bundled typefaces.
type Face uint8

// The typefaces.
const (
	Regular Face = iota
	Bold
	Mono
)

// Font is a typeface at a size, which is the em in scene units or pixels.
type Font struct {
	Face Face
	Size float32
}

// Fade gives a colour another opacity.
func Fade(c Color, alpha uint8) Color {
	c.A = alpha
	return c
}

// Mix goes a share of the way from one opaque colour to another.
func Mix(from, to Color, share float32) Color {
	blend := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*share + 0.5) }
	return Color{R: blend(from.R, to.R), G: blend(from.G, to.G), B: blend(from.B, to.B), A: 0xFF}
}

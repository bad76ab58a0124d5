package paint

import (
	"encoding/binary"
	"image"

	"werkbaum/internal/scene"
)

// ink is a colour ready for blending.
type ink struct {
	pixel uint32 // opaque, as it lies in memory
	alpha uint32 // 0 to opaque
}

const opaque = 256

func inkOf(c scene.Color) ink {
	return ink{uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xFF<<24, widen(c.A)}
}

// widen takes 0 to 255 to 0 to opaque.
func widen(a uint8) uint32 { return uint32(a) + uint32(a)>>7 }

// faded returns the ink at a share, from 0 to 1, of its strength.
func (k ink) faded(share float64) ink {
	return ink{k.pixel, uint32(int32(float64(k.alpha)*share + 0.5))}
}

// covering returns the ink for a pixel that is covered in part.
func (k ink) covering(coverage uint8) ink { return ink{k.pixel, k.alpha * widen(coverage) >> 8} }

// over blends all four channels, two at a time.
func (k ink) over(below uint32) uint32 {
	const even, half = 0x00FF00FF, 0x00800080
	rest := opaque - k.alpha
	return (k.pixel&even*k.alpha+below&even*rest+half)>>8&even |
		(k.pixel>>8&even*k.alpha+below>>8&even*rest+half)&^even
}

// blend paints the first pixel of pix.
func (k ink) blend(pix []uint8) {
	binary.LittleEndian.PutUint32(pix, k.over(binary.LittleEndian.Uint32(pix)))
}

// span paints all pixels of pix.
func (k ink) span(pix []uint8) {
	switch k.alpha {
	case 0:
	case opaque:
		two := uint64(k.pixel)<<32 | uint64(k.pixel)
		for ; len(pix) >= 16; pix = pix[16:] {
			binary.LittleEndian.PutUint64(pix, two)
			binary.LittleEndian.PutUint64(pix[8:], two)
		}
		for ; len(pix) >= 4; pix = pix[4:] {
			binary.LittleEndian.PutUint32(pix, k.pixel)
		}
	default:
		for ; len(pix) >= 4; pix = pix[4:] {
			k.blend(pix)
		}
	}
}

// through paints as many pixels as there are values of coverage.
func (k ink) through(pix, coverage []uint8) {
	for i, c := range coverage {
		if c != 0 {
			k.covering(c).blend(pix[i*4 : i*4+4])
		}
	}
}

// row returns the pixels from x0 up to x1, which must be inside dst.
func row(dst *image.RGBA, x0, x1, y int) []uint8 {
	return dst.Pix[dst.PixOffset(x0, y):][:(x1-x0)*4]
}

// Fill paints a rectangle, blending if the colour is translucent.
func Fill(dst *image.RGBA, r image.Rectangle, c scene.Color) { inkOf(c).rect(dst, r) }

func (k ink) rect(dst *image.RGBA, r image.Rectangle) {
	r = r.Intersect(dst.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		k.span(row(dst, r.Min.X, r.Max.X, y))
	}
}

// softRect paints a rectangle whose edges need not be on whole pixels.
func (k ink) softRect(dst *image.RGBA, from, to point) {
	left, right := float64(dst.Rect.Min.X), float64(dst.Rect.Max.X)
	top, bottom := float64(dst.Rect.Min.Y), float64(dst.Rect.Max.Y)
	from = point{clamp(from.x, left, right), clamp(from.y, top, bottom)}
	to = point{clamp(to.x, left, right), clamp(to.y, top, bottom)}
	x0, x1 := floor(from.x), ceil(to.x)
	if x0 >= x1 {
		return
	}
	first, last := overlap(x0, from.x, to.x), overlap(x1-1, from.x, to.x)
	for y, y1 := floor(from.y), ceil(to.y); y < y1; y++ {
		line, pix := k.faded(overlap(y, from.y, to.y)), row(dst, x0, x1, y)
		line.faded(first).blend(pix)
		if len(pix) > 4 {
			line.span(pix[4 : len(pix)-4])
			line.faded(last).blend(pix[len(pix)-4:])
		}
	}
}

// overlap is the share of the pixel at i that lies between from and to.
func overlap(i int, from, to float64) float64 {
	return clamp(to-float64(i), 0, 1) - clamp(from-float64(i), 0, 1)
}

// mask paints through a mask that is moved by offset.
func (k ink) mask(dst *image.RGBA, mask *image.Alpha, offset image.Point) {
	r := mask.Rect.Add(offset).Intersect(dst.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		k.through(row(dst, r.Min.X, r.Max.X, y), mask.Pix[mask.PixOffset(r.Min.X-offset.X, y-offset.Y):][:r.Dx()])
	}
}

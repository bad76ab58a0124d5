package paint

import (
	"image"
	"math"
)

// stamp is a round dot's coverage for each place within a pixel. A large plan
// has some hundred thousand dots in view, too many to compute one by one.
type stamp struct {
	reach  int // no cell is further from the centre's pixel
	places [subpixels * subpixels][]stampCell
}

type stampCell struct {
	x, y     int16
	coverage uint8
}

func (p *Painter) stamp(radius float64) *stamp {
	const steps = 16 // to the pixel
	key := int(round(radius * steps))
	s := p.stamps.entries[key]
	if s == nil {
		s = newStamp(float64(key) / steps)
		p.stamps.put(key, s, 6*len(s.places)*cap(s.places[0]))
	}
	return s
}

func newStamp(radius float64) *stamp {
	const faintest = 0.06
	s := &stamp{reach: ceil(radius)}
	for i := range s.places {
		centre := point{float64(i%subpixels) + 0.5, float64(i/subpixels) + 0.5}.times(1.0 / subpixels)
		for y := -s.reach; y <= s.reach; y++ {
			for x := -s.reach; x <= s.reach; x++ {
				share := clamp(radius+0.5-math.Hypot(float64(x)+0.5-centre.x, float64(y)+0.5-centre.y), 0, 1)
				if share > faintest {
					s.places[i] = append(s.places[i], stampCell{int16(x), int16(y), level(share)})
				}
			}
		}
	}
	return s
}

func (s *stamp) paint(dst *image.RGBA, at point, k ink) {
	fineX, fineY := floor(at.x*subpixels), floor(at.y*subpixels)
	x, y := fineX>>subpixelBits, fineY>>subpixelBits
	cells := s.places[fineY&(subpixels-1)*subpixels+fineX&(subpixels-1)]
	r := &dst.Rect
	inside := r.Min.X <= x-s.reach && x+s.reach < r.Max.X && r.Min.Y <= y-s.reach && y+s.reach < r.Max.Y
	pix, stride, centre := dst.Pix, dst.Stride, dst.PixOffset(x, y)
	for _, cell := range cells {
		if inside || image.Pt(x+int(cell.x), y+int(cell.y)).In(*r) {
			i := centre + int(cell.y)*stride + int(cell.x)*4
			k.covering(cell.coverage).blend(pix[i : i+4 : i+4])
		}
	}
}

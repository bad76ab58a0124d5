package paint

import (
	"image"
	"math"
)

// ends says which ends of a segment are round. The others are flat.
type ends struct{ roundStart, roundEnd bool }

var roundEnds = ends{true, true}

// segment paints a straight piece of a stroke. Direction has length one.
func (s *stroker) segment(a, direction point, length float64, e ends) {
	b := a.plus(direction.times(length))
	straight := direction.x == 0 || direction.y == 0
	switch {
	case s.hairline && straight:
		s.bar(a, b, direction)
	case s.hairline:
		s.hair(a, b)
	case straight && s.ink.alpha == opaque && s.onWholePixels(a, direction):
		s.bar(a, b, direction)
		if e.roundStart {
			s.cap(a)
		}
		if e.roundEnd {
			s.cap(b)
		}
	default:
		s.capsule(a, direction, length, e)
	}
}

func (s *stroker) onWholePixels(a, direction point) bool {
	edge := a.x - s.radius
	if direction.y == 0 {
		edge = a.y - s.radius
	}
	return edge == math.Floor(edge) && 2*s.radius == math.Floor(2*s.radius)
}

// bar paints a level or upright segment with flat ends.
func (s *stroker) bar(a, b, direction point) {
	a.x, b.x = ordered(a.x, b.x)
	a.y, b.y = ordered(a.y, b.y)
	side := point{s.radius, 0}
	if direction.y == 0 {
		side = point{0, s.radius}
	}
	s.ink.softRect(s.dst, a.minus(side), b.plus(side))
}

func (s *stroker) cap(at point) { s.capsule(at, point{1, 0}, 0, roundEnds) }

// hair paints a slanted line one pixel wide, two pixels for each step along it.
func (s *stroker) hair(a, b point) {
	steep := math.Abs(b.y-a.y) > math.Abs(b.x-a.x)
	if steep {
		a, b = point{a.y, a.x}, point{b.y, b.x}
	}
	if a.x > b.x {
		a, b = b, a
	}
	slope := (b.y - a.y) / (b.x - a.x)
	for along := ceil(a.x - 0.5); float64(along)+0.5 < b.x; along++ {
		at := a.y + (float64(along)+0.5-a.x)*slope - 0.5
		across := floor(at)
		share := at - float64(across)
		if steep {
			s.plot(across, along, 1-share)
			s.plot(across+1, along, share)
		} else {
			s.plot(along, across, 1-share)
			s.plot(along, across+1, share)
		}
	}
}

func (s *stroker) plot(x, y int, share float64) {
	if (image.Point{x, y}).In(s.dst.Rect) {
		s.ink.faded(share).blend(s.dst.Pix[s.dst.PixOffset(x, y):])
	}
}

// dot paints one dot of a dotted line.
func (s *stroker) dot(at point) {
	if s.hairline {
		s.plot(floor(at.x), floor(at.y), 0.8)
		return
	}
	s.stamp.paint(s.dst, at, s.ink)
}

// capsule covers each pixel by its distance from the segment.
func (s *stroker) capsule(a, direction point, length float64, e ends) {
	reach := s.radius + 0.5
	b := a.plus(direction.times(length))
	top, bottom := ordered(a.y, b.y)
	left, right := ordered(a.x, b.x)
	for y := max(floor(top-s.radius), s.dst.Rect.Min.Y); y < min(ceil(bottom+s.radius), s.dst.Rect.Max.Y); y++ {
		dy := float64(y) + 0.5 - a.y
		from, to := left-reach, right+reach
		if direction.y != 0 {
			first, last := ordered((dy*direction.x-reach)/direction.y, (dy*direction.x+reach)/direction.y)
			from, to = clamp(a.x+first, from, to), clamp(a.x+last, from, to)
		}
		x0, x1 := max(ceil(from-0.5), s.dst.Rect.Min.X), min(ceil(to-0.5), s.dst.Rect.Max.X)
		if x0 >= x1 {
			continue
		}
		cells := s.coverage.span(s.dst.Rect, x0, x1, y)
		for i := range cells {
			dx := float64(x0+i) + 0.5 - a.x
			along, across := dx*direction.x+dy*direction.y, dx*direction.y-dy*direction.x
			cells[i] = max(cells[i], level(e.cover(along, across, length, reach)))
		}
	}
}

// cover is the coverage of a pixel that lies so far along and across a segment.
func (e ends) cover(along, across, length, reach float64) float64 {
	beyond, isRound := -along, e.roundStart
	if along > length/2 {
		beyond, isRound = along-length, e.roundEnd
	}
	if !isRound {
		return clamp(reach-math.Abs(across), 0, 1) * clamp(0.5-beyond, 0, 1)
	}
	if beyond > 0 {
		across = math.Sqrt(across*across + beyond*beyond)
	}
	return clamp(reach-math.Abs(across), 0, 1)
}

// coverage collects the segments of one stroke, so that where they overlap a
// pixel is painted once. Between strokes all its cells are zero.
type coverage struct {
	cells []uint8 // one for each pixel of the image
	spans []span  // those that were touched
}

type span struct{ x0, x1, y, cell int }

func (c *coverage) span(bounds image.Rectangle, x0, x1, y int) []uint8 {
	if size := bounds.Dx() * bounds.Dy(); len(c.cells) < size {
		c.cells = make([]uint8, size)
	}
	cell := (y-bounds.Min.Y)*bounds.Dx() + x0 - bounds.Min.X
	c.spans = append(c.spans, span{x0, x1, y, cell})
	return c.cells[cell:][:x1-x0]
}

func (c *coverage) flush(dst *image.RGBA, k ink) {
	for _, s := range c.spans {
		cells := c.cells[s.cell:][:s.x1-s.x0]
		k.through(row(dst, s.x0, s.x1, s.y), cells)
		clear(cells)
	}
	c.spans = c.spans[:0]
}

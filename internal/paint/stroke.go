package paint

import (
	"image"
	"math"

	"werkbaum/internal/scene"
)

// stroker walks along a path and paints the part that is visible. All its
// measures are in pixels.
type stroker struct {
	dst      *image.RGBA
	coverage *coverage
	stamp    *stamp // of a dotted line
	ink      ink
	radius   float64 // half the width
	hairline bool    // at most one pixel wide, and painted without joins
	from, to point   // the image, with room for the stroke's width

	on, period float64 // the dash; a zero period is solid, a zero on is dotted
	phase      float64 // how far into the period the pen is
}

// Dashes closer than this many pixels merge into a paler line; dots are thinned out to it.
const shortestPeriod = 3.5

func (p *Painter) stroke(dst *image.RGBA, steps []scene.Step, style scene.Style, view View) {
	crisp := !style.Dash.Dotted() && rectilinear(steps)
	s := p.stroker(dst, style, view.Scale, crisp)
	place := func(i int) (at, shift point) {
		at = view.pixel(steps[i].To)
		if !crisp {
			return at, point{}
		}
		snapped := point{round(at.x-s.radius) + s.radius, round(at.y-s.radius) + s.radius}
		return snapped, snapped.minus(at)
	}
	var pen, penShift point
	for i, step := range steps {
		if step.Verb == scene.Control {
			continue
		}
		to, shift := place(i)
		switch step.Verb {
		case scene.Move:
			s.restart()
		case scene.Curve:
			s.curve(cubic{pen, view.pixel(steps[i-2].To).plus(penShift), view.pixel(steps[i-1].To).plus(shift), to})
		default:
			s.line(pen, to)
		}
		pen, penShift = to, shift
	}
	p.coverage.flush(dst, s.ink)
}

// rectilinear reports whether a path has straight lines, all of them level or
// upright. Those are put on whole pixels, unless they are the strokes of an
// icon, which that would distort.
func rectilinear(steps []scene.Step) (hasLines bool) {
	const longestInIcon = 5
	for i := 1; i < len(steps); i++ {
		if verb := steps[i].Verb; verb == scene.Line || verb == scene.Close {
			dx, dy := steps[i].To.X-steps[i-1].To.X, steps[i].To.Y-steps[i-1].To.Y
			if dx != 0 && dy != 0 {
				return false
			}
			hasLines = hasLines || len(steps) > 2 || dx*dx+dy*dy > longestInIcon*longestInIcon
		}
	}
	return hasLines
}

func (p *Painter) stroker(dst *image.RGBA, style scene.Style, scale float64, crisp bool) stroker {
	s := stroker{dst: dst, coverage: &p.coverage, ink: inkOf(style.Stroke)}
	width := float64(style.Width) * scale
	if !style.Dash.Solid() {
		s.on = float64(style.Dash.On) * scale
		s.period = s.on + float64(style.Dash.Off)*scale
	}
	switch {
	case style.Dash.Dotted():
		s.period = max(s.period, shortestPeriod)
	case s.period > 0 && s.period < shortestPeriod:
		s.ink = s.ink.faded(s.on / s.period)
		s.on, s.period = 0, 0
	}
	if width < 1 {
		const faintest = 0.2 // so that the tree still shows in an overview
		s.ink, s.hairline, width = s.ink.faded(max(width, faintest)), true, 1
	} else if crisp {
		width = round(width)
	}
	s.radius = width / 2
	if style.Dash.Dotted() && !s.hairline {
		s.stamp = p.stamp(s.radius)
	}
	room := s.radius + 1
	s.from = point{float64(dst.Rect.Min.X) - room, float64(dst.Rect.Min.Y) - room}
	s.to = point{float64(dst.Rect.Max.X) + room, float64(dst.Rect.Max.Y) + room}
	return s
}

// line strokes a straight line and moves the dash pattern on by its length.
func (s *stroker) line(a, b point) {
	length := a.distance(b)
	if length == 0 {
		if s.period == 0 && !s.hairline {
			s.cap(a)
		}
		return
	}
	phase := s.phase
	s.advance(length)
	direction := b.minus(a).times(1 / length)
	enter, leave := within(a.x, direction.x, s.from.x, s.to.x, 0, length)
	enter, leave = within(a.y, direction.y, s.from.y, s.to.y, enter, leave)
	if enter > leave {
		return
	}
	if s.period == 0 {
		s.segment(a.plus(direction.times(enter)), direction, leave-enter, roundEnds)
		return
	}
	start := math.Floor((enter+phase)/s.period)*s.period - phase
	for ; start < leave; start += s.period {
		if s.on == 0 {
			if start >= enter {
				s.dot(a.plus(direction.times(start)))
			}
		} else if from, to := max(start, enter), min(start+s.on, leave); from < to {
			s.segment(a.plus(direction.times(from)), direction, to-from, ends{roundStart: from > start}) // a round start joins the line before
		}
	}
}

// restart begins the pattern. Dots are a hair late, so that one which falls on
// the seam between two pieces of a curve is painted once.
func (s *stroker) restart() {
	s.phase = 0
	if s.on == 0 {
		s.advance(-0.01)
	}
}

func (s *stroker) advance(length float64) {
	if s.period > 0 {
		s.phase += length
		s.phase -= math.Floor(s.phase/s.period) * s.period
	}
}

// within narrows the range of t to where start + t*step is between low and high.
func within(start, step, low, high, enter, leave float64) (float64, float64) {
	if end := start + leave*step; low <= start && start <= high && low <= end && end <= high {
		return enter, leave
	}
	if step == 0 {
		return 1, 0
	}
	first, last := ordered((low-start)/step, (high-start)/step)
	return max(enter, first), min(leave, last)
}

// longestPiece is the size in pixels to which a curve is halved, dropping the
// halves that are out of sight.
const longestPiece = 256

// curve strokes a cubic curve. Each piece of a long one takes a whole number
// of dashes, so the pieces out of sight need not be measured.
func (s *stroker) curve(c cubic) {
	length := c.roughLength()
	short := length < 4*s.period
	phase := s.phase
	switch {
	case !c.reaches(s.from, s.to):
	case length > longestPiece && !short:
		first, second := c.halves()
		s.piece(first)
		s.piece(second)
	default:
		s.flatten(c, !short)
	}
	s.phase = phase
	if short {
		s.advance(length)
	}
}

// piece strokes a part of a long curve and leaves the phase as it was.
func (s *stroker) piece(c cubic) {
	phase := s.phase
	s.curve(c)
	s.phase = phase
}

func (s *stroker) flatten(c cubic, wholePeriods bool) {
	var buffer [33]point
	points := c.polyline(buffer[:])
	on, period := s.on, s.period
	if period > 0 && wholePeriods {
		length := 0.0
		for i := 1; i < len(points); i++ {
			length += points[i-1].distance(points[i])
		}
		stretch := length / (max(1, round(length/period)) * period)
		s.on, s.period, s.phase = on*stretch, period*stretch, s.phase*stretch
	}
	for i := 1; i < len(points); i++ {
		s.line(points[i-1], points[i])
	}
	s.on, s.period = on, period
}

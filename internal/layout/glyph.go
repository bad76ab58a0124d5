package layout

import (
	"werkbaum/internal/notation"
	"werkbaum/internal/scene"
)

// glyphRadius is half the width of a status glyph.
const glyphRadius = 6

// pen draws small figures around a centre. They are paths, so that they look
// the same wherever an export is opened.
type pen struct {
	*scene.Builder
	at    scene.Point
	scale float32
}

func (p pen) point(x, y float32) scene.Point {
	return scene.Point{X: p.at.X + x*p.scale, Y: p.at.Y + y*p.scale}
}

// through begins a part of a path and runs it through pairs of coordinates.
func (p pen) through(xy ...float32) {
	p.MoveTo(p.point(xy[0], xy[1]))
	for i := 2; i < len(xy); i += 2 {
		p.LineTo(p.point(xy[i], xy[i+1]))
	}
}

// dot adds a stroke so short that its round ends make a dot. It is slanted,
// which keeps the painter from snapping its figure to whole pixels.
func (p pen) dot(x, y float32) { p.through(x-0.1, y-0.1, x+0.1, y+0.1) }

// wedge draws quarters of a disc, clockwise from the top.
func (p pen) wedge(radius float32, quarters int) {
	p.through(0, 0, 0, -radius)
	x, y := float32(0), -radius
	for range quarters {
		nextX, nextY := -y, x
		p.CurveTo(p.point(x+nextX*scene.Kappa, y+nextY*scene.Kappa),
			p.point(nextX+x*scene.Kappa, nextY+y*scene.Kappa), p.point(nextX, nextY))
		x, y = nextX, nextY
	}
	p.Close()
}

func (p pen) stroke(color scene.Color, width float32) {
	p.Path(scene.Style{Stroke: color, Width: width * p.scale})
}

func (p pen) disc(style scene.Style) { p.Circle(p.at, glyphRadius*p.scale, style) }

// status draws a circle that fills up as the work comes along.
func (p pen) status(status notation.Status, s Swatch) {
	ring, solid := scene.Style{Stroke: s.Ink, Width: 1.5 * p.scale}, scene.Style{Fill: s.Ink}
	switch status {
	case notation.StatusIdea:
		p.questionMark(s.Ink)
	case notation.StatusPlanned:
		p.disc(ring)
	case notation.StatusHighRisk:
		p.through(0, -5.4, 5.4, 0, 0, 5.4, -5.4, 0)
		p.Close()
		p.stroke(s.Ink, 1.5)
	case notation.StatusInProgress:
		p.disc(ring)
		p.wedge(5, 2)
		p.Path(solid)
	case notation.StatusSkeleton:
		p.disc(ring)
		p.wedge(5, 3)
		p.Path(solid)
	case notation.StatusDone:
		p.disc(solid)
		p.through(-2.8, 0.2, -0.8, 2.2, 2.8, -2)
		p.stroke(s.Fill, 1.6)
	case notation.StatusProduction:
		p.Box(scene.Rect{Min: p.point(-6, -6), Max: p.point(6, 6)}, 3*p.scale, solid)
		p.through(-3, 1.4, 0, -1.8, 3, 1.4)
		p.stroke(s.Fill, 1.6)
	case notation.StatusDiscarded:
		p.through(-3.8, -3.8, 3.8, 3.8)
		p.through(3.8, -3.8, -3.8, 3.8)
		p.stroke(s.Ink, 1.5)
	}
}

func (p pen) questionMark(color scene.Color) {
	p.through(-3, -2.6)
	p.CurveTo(p.point(-3, -6.2), p.point(3, -6.2), p.point(3, -2.6))
	p.CurveTo(p.point(3, -0.4), p.point(0, -0.6), p.point(0, 1.8))
	p.dot(0, 5)
	p.stroke(color, 1.7)
}

func (p pen) exclamationMark(color scene.Color) {
	p.through(0, -3.8, 0, 0.6)
	p.dot(0, 3.8)
	p.stroke(color, 2)
}

// linkArrow points up and away.
func (p pen) linkArrow(color scene.Color) {
	p.through(-3, 3, 3, -3)
	p.through(-1.5, -3, 3, -3, 3, 1.5)
	p.stroke(color, 1.3)
}

// quoteMark is a closing double quote.
func (p pen) quoteMark(color scene.Color) {
	for _, x := range [...]float32{-4, 0.6} {
		p.through(x, -3, x+3.4, -3, x+3.4, 0.4, x+1.8, 3.4, x+0.4, 3.4, x+1.5, 0.4, x, 0.4)
		p.Close()
	}
	p.Path(scene.Style{Fill: color})
}

func (p pen) minus(color scene.Color) {
	p.through(-3, 0, 3, 0)
	p.stroke(color, 1.5)
}

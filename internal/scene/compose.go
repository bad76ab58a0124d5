package scene

import "math"

// Spot is a place in a picture that leads somewhere or says more. It paints nothing.
type Spot struct {
	Box Rect
	URL string // as written; an export makes a link of it only if it is http or https
	Tip string
}

// Spots returns the scene's spots. They must not be changed.
func (s *Scene) Spots() []Spot { return s.spots }

// Spot adds one.
func (b *Builder) Spot(spot Spot) { b.scene.spots = append(b.scene.spots, spot) }

// Placement moves and scales what is inserted into another scene.
type Placement struct {
	Offset Point // where the origin lands
	Scale  float32
}

// Point tells where a point lands.
func (p Placement) Point(at Point) Point {
	return Point{p.Offset.X + at.X*p.Scale, p.Offset.Y + at.Y*p.Scale}
}

// Rect tells where a rectangle lands.
func (p Placement) Rect(r Rect) Rect { return Rect{p.Point(r.Min), p.Point(r.Max)} }

// dash keeps a length that is not zero from becoming zero, which would change the kind of line.
func (p Placement) dash(length uint8) uint8 {
	return uint8(min(max(math.Round(float64(length)*float64(p.Scale)), float64(min(length, 1))), math.MaxUint8))
}

// Insert adds the shapes and spots of another scene, without its background.
func (b *Builder) Insert(s *Scene, p Placement) {
	steps, texts := uint32(len(b.scene.steps)), uint32(len(b.scene.strings))
	for _, shape := range s.shapes {
		shape.rect, shape.size, shape.style.Width = p.Rect(shape.rect), shape.size*p.Scale, shape.style.Width*p.Scale
		shape.style.Dash = Dash{p.dash(shape.style.Dash.On), p.dash(shape.style.Dash.Off)}
		switch shape.kind {
		case KindPath:
			shape.first += steps
		case KindText:
			shape.first += texts
		}
		b.scene.shapes = append(b.scene.shapes, shape)
	}
	for _, step := range s.steps {
		b.scene.steps = append(b.scene.steps, Step{p.Point(step.To), step.Verb})
	}
	b.pathAt, b.scene.strings = len(b.scene.steps), append(b.scene.strings, s.strings...)
	for _, spot := range s.spots {
		spot.Box = p.Rect(spot.Box)
		b.Spot(spot)
	}
}

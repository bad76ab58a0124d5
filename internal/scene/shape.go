package scene

// Kind tells the three primitives apart.
type Kind uint8

// The kinds of shape.
const (
	KindBox Kind = iota // with rounded corners; circles and pills are boxes too
	KindPath
	KindText
)

// Shape is a box, a path or a line of text. A path's steps and a text's
// string are kept by the scene: see Scene.Path and Scene.Text.
type Shape struct {
	rect         Rect
	style        Style
	size         float32 // a box's radius, a text's em
	first, count uint32  // a path's steps; a text's string, and 1 if it is struck
	kind         Kind
	face         Face
}

// Kind says which primitive the shape is.
func (s *Shape) Kind() Kind { return s.kind }

// Rect is a box's outer edge, the rectangle around a path's points, or a
// text's width from the baseline up to one em.
func (s *Shape) Rect() Rect { return s.rect }

// Style is how a box or path is painted. A text's colour is the Fill.
func (s *Shape) Style() Style { return s.style }

// Radius is that of a box's corners, at most half its shorter side.
func (s *Shape) Radius() float32 { return s.size }

// Ink is a rectangle around everything that the shape paints.
func (s *Shape) Ink() Rect {
	if s.kind == KindText {
		return s.rect.Grow(s.size * 0.6) // descenders, stacked marks, overhangs
	}
	return s.rect.Grow(s.style.Width/2 + 0.5)
}

// Text is one line of text.
type Text struct {
	At     Point // the left end of the baseline
	String string
	Width  float32 // as measured by typeset.Width
	Font   Font
	Color  Color
	Strike bool
}

// StrikeLine is the bar through a struck text.
func (t Text) StrikeLine() Rect {
	return XYWH(t.At.X, t.At.Y-t.Font.Size*0.32, t.Width, t.Font.Size/14)
}

// Verb says what a step of a path does with its point.
type Verb uint8

// The verbs. A cubic curve is two Control steps followed by a Curve.
const (
	Move Verb = iota
	Line
	Control
	Curve
	Close // a line back to the last Move, whose point it repeats
)

// Step is one point of a path.
type Step struct {
	To   Point
	Verb Verb
}

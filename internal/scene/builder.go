package scene

import "math"

// Builder collects shapes in paint order. The zero Builder is ready to use.
type Builder struct {
	scene   Scene
	pathAt  int   // where the path being drawn begins in scene.steps
	subpath Point // the last MoveTo
}

// NewBuilder returns a builder with room for so many shapes, steps of paths and
// texts, which saves copying a large scene as it grows.
func NewBuilder(shapes, steps, texts int) *Builder {
	return &Builder{scene: Scene{
		shapes:  make([]Shape, 0, shapes),
		steps:   make([]Step, 0, steps),
		strings: make([]string, 0, texts),
	}}
}

// Box adds a rectangle with rounded corners. Any radius of half the shorter
// side or more makes a pill or a circle.
func (b *Builder) Box(r Rect, radius float32, style Style) {
	radius = max(0, min(radius, r.Width()/2, r.Height()/2))
	b.scene.shapes = append(b.scene.shapes, Shape{kind: KindBox, rect: r, size: radius, style: style})
}

// Circle adds a round box.
func (b *Builder) Circle(center Point, radius float32, style Style) {
	b.Box(Rect{center, center}.Grow(radius), radius, style)
}

// Text adds a line of text.
func (b *Builder) Text(t Text) {
	shape := Shape{
		kind:  KindText,
		rect:  Rect{Point{t.At.X, t.At.Y - t.Font.Size}, Point{t.At.X + t.Width, t.At.Y}},
		style: Style{Fill: t.Color},
		size:  t.Font.Size,
		face:  t.Font.Face,
		first: uint32(len(b.scene.strings)),
	}
	if t.Strike {
		shape.count = 1
	}
	b.scene.strings = append(b.scene.strings, t.String)
	b.scene.shapes = append(b.scene.shapes, shape)
}

// MoveTo begins a path, or a further part of it. Path ends it.
func (b *Builder) MoveTo(p Point) {
	b.subpath = p
	b.scene.steps = append(b.scene.steps, Step{p, Move})
}

// LineTo continues the path with a straight line.
func (b *Builder) LineTo(p Point) { b.scene.steps = append(b.scene.steps, Step{p, Line}) }

// CurveTo continues the path with a cubic curve.
func (b *Builder) CurveTo(control1, control2, end Point) {
	b.scene.steps = append(b.scene.steps, Step{control1, Control}, Step{control2, Control}, Step{end, Curve})
}

// CornerTo continues the path with a line towards corner and from there to
// end, rounding the corner with at most the given radius.
func (b *Builder) CornerTo(corner, end Point, radius float32) {
	from := b.scene.steps[len(b.scene.steps)-1].To
	before, after := distance(corner, from), distance(corner, end)
	radius = min(radius, before, after)
	if radius <= 0 {
		b.LineTo(corner)
		b.LineTo(end)
		return
	}
	handle := radius * (1 - Kappa)
	if radius < before {
		b.LineTo(corner.Towards(from, radius/before))
	}
	b.CurveTo(corner.Towards(from, handle/before), corner.Towards(end, handle/after), corner.Towards(end, radius/after))
	if radius < after {
		b.LineTo(end)
	}
}

// Kappa is the length of the handles of a cubic curve that follows a quarter
// of the unit circle.
const Kappa = 0.5522848

// AppendRounded appends the closed outline of a rounded rectangle to steps.
func AppendRounded(steps []Step, r Rect, radius float32) []Step {
	b := Builder{scene: Scene{steps: steps}}
	radius = max(0, min(radius, r.Width()/2, r.Height()/2))
	b.MoveTo(Point{r.Min.X + radius, r.Min.Y})
	b.CornerTo(Point{r.Max.X, r.Min.Y}, Point{r.Max.X, r.Min.Y + radius}, radius)
	b.CornerTo(r.Max, Point{r.Max.X - radius, r.Max.Y}, radius)
	b.CornerTo(Point{r.Min.X, r.Max.Y}, Point{r.Min.X, r.Max.Y - radius}, radius)
	b.CornerTo(r.Min, b.subpath, radius)
	b.Close()
	return b.scene.steps
}

// Close draws a line back to the last MoveTo.
func (b *Builder) Close() { b.scene.steps = append(b.scene.steps, Step{b.subpath, Close}) }

// Path adds everything drawn since the last Path as one shape. Its fill
// follows the non-zero rule.
func (b *Builder) Path(style Style) {
	steps := b.scene.steps[b.pathAt:]
	if len(steps) == 0 {
		return
	}
	rect := Rect{steps[0].To, steps[0].To}
	for _, step := range steps[1:] {
		rect = rect.Union(Rect{step.To, step.To})
	}
	b.scene.shapes = append(b.scene.shapes, Shape{
		kind: KindPath, rect: rect, style: style, first: uint32(b.pathAt), count: uint32(len(steps)),
	})
	b.pathAt = len(b.scene.steps)
}

// Line adds a path of one straight line.
func (b *Builder) Line(from, to Point, style Style) {
	b.MoveTo(from)
	b.LineTo(to)
	b.Path(style)
}

// Scene finishes the picture and leaves the builder empty.
func (b *Builder) Scene(bounds Rect, background Color) *Scene {
	s := b.scene
	*b = Builder{}
	s.bounds, s.background = bounds, background
	s.runs = make([]Rect, (len(s.shapes)+runLength-1)/runLength)
	for i := range s.shapes {
		ink := s.shapes[i].Ink()
		if i%runLength != 0 {
			ink = s.runs[i/runLength].Union(ink)
		}
		s.runs[i/runLength] = ink
	}
	return &s
}

func distance(a, b Point) float32 {
	dx, dy := float64(b.X-a.X), float64(b.Y-a.Y)
	return float32(math.Sqrt(dx*dx + dy*dy))
}

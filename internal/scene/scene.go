// Package scene describes a picture as an immutable list of shapes in paint
// order. The screen and every export draw the same scene, so they cannot disagree.
//
// Shapes are values in one slice without pointers: a large plan has some
// hundred thousand.
package scene

import "iter"

// runLength is the number of consecutive shapes that share an entry of the
// index. Neighbours in paint order are mostly neighbours in the picture too.
const runLength = 32

// Scene is a finished picture. Any goroutine may read it.
type Scene struct {
	bounds     Rect
	background Color
	shapes     []Shape
	runs       []Rect // the ink of each run of shapes
	steps      []Step
	strings    []string
	spots      []Spot
}

// Bounds is the whole picture, margins included.
func (s *Scene) Bounds() Rect { return s.bounds }

// Background is the colour behind all shapes.
func (s *Scene) Background() Color { return s.background }

// Len is the number of shapes.
func (s *Scene) Len() int { return len(s.shapes) }

// All yields every shape with its position in paint order.
func (s *Scene) All() iter.Seq2[int, *Shape] {
	return func(yield func(int, *Shape) bool) {
		for i := range s.shapes {
			if !yield(i, &s.shapes[i]) {
				return
			}
		}
	}
}

// Within yields, in paint order, the shapes whose ink may reach into area.
func (s *Scene) Within(area Rect) iter.Seq2[int, *Shape] {
	return func(yield func(int, *Shape) bool) {
		for run, ink := range s.runs {
			if !ink.Overlaps(area) {
				continue
			}
			for i := run * runLength; i < min((run+1)*runLength, len(s.shapes)); i++ {
				if shape := &s.shapes[i]; shape.Ink().Overlaps(area) && !yield(i, shape) {
					return
				}
			}
		}
	}
}

// Path returns the steps of a shape of KindPath. They must not be changed.
func (s *Scene) Path(shape *Shape) []Step { return s.steps[shape.first:][:shape.count] }

// Text returns what a shape of KindText says.
func (s *Scene) Text(shape *Shape) Text {
	return Text{
		At:     Point{shape.rect.Min.X, shape.rect.Max.Y},
		String: s.strings[shape.first],
		Width:  shape.rect.Width(),
		Font:   Font{shape.face, shape.size},
		Color:  shape.style.Fill,
		Strike: shape.count != 0,
	}
}

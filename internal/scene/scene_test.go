package scene_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"werkbaum/internal/scene"
)

var black = scene.Style{Stroke: scene.RGB(0), Width: 2}

func pt(x, y float32) scene.Point { return scene.Point{X: x, Y: y} }

func shapesOf(s *scene.Scene) (shapes []*scene.Shape) {
	for _, shape := range s.All() {
		shapes = append(shapes, shape)
	}
	return shapes
}

func TestShapesComeBackInOrder(t *testing.T) {
	text := scene.Text{At: pt(4, 20), String: "Plan", Width: 30, Font: scene.Font{Face: scene.Bold, Size: 14}, Color: scene.RGB(0x243447), Strike: true}
	var b scene.Builder
	b.Line(pt(9, 1), pt(2, 5), black)
	b.Box(scene.XYWH(0, 0, 40, 10), 99, black)
	b.Text(text)
	b.Path(black) // nothing was drawn
	b.Line(pt(0, 0), pt(0, 7), black)
	s := b.Scene(scene.XYWH(0, 0, 50, 50), scene.RGB(0xFFFFFF))

	shapes := shapesOf(s)
	if len(shapes) != 4 {
		t.Fatalf("%d shapes, want 4", len(shapes))
	}
	got := []any{shapes[0].Rect(), shapes[1].Radius(), s.Text(shapes[2]), s.Path(shapes[3])}
	want := []any{scene.XYWH(2, 1, 7, 4), float32(5), text, []scene.Step{{pt(0, 0), scene.Move}, {pt(0, 7), scene.Line}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCornerTo(t *testing.T) {
	tests := []struct {
		name   string
		end    scene.Point
		radius float32
		want   []scene.Point // where lines and curves end
	}{
		{"rounded", pt(32, 16), 8, []scene.Point{pt(0, 8), pt(8, 16), pt(32, 16)}},
		{"limited by the shorter leg", pt(4, 16), 8, []scene.Point{pt(0, 12), pt(4, 16)}},
		{"sharp", pt(32, 16), 0, []scene.Point{pt(0, 16), pt(32, 16)}},
		{"no second leg", pt(0, 16), 8, []scene.Point{pt(0, 16), pt(0, 16)}},
	}
	for _, test := range tests {
		var b scene.Builder
		b.MoveTo(pt(0, 0))
		b.CornerTo(pt(0, 16), test.end, test.radius)
		b.Path(black)
		s := b.Scene(scene.Rect{}, scene.Color{})
		var got []scene.Point
		for _, step := range s.Path(shapesOf(s)[0])[1:] {
			if step.Verb != scene.Control {
				got = append(got, step.To)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestWithinAgreesWithLookingAtEveryShape(t *testing.T) {
	rects := rapid.Custom(func(t *rapid.T) scene.Rect {
		at, size := rapid.Float32Range(-500, 500), rapid.Float32Range(0, 200)
		return scene.XYWH(at.Draw(t, "x"), at.Draw(t, "y"), size.Draw(t, "w"), size.Draw(t, "h"))
	})
	for seed := range 50 {
		var b scene.Builder
		for _, r := range rapid.SliceOfN(rects, seed*3, seed*3).Example(seed) {
			b.Box(r, 0, black)
		}
		s, area := b.Scene(scene.Rect{}, scene.Color{}), rects.Example(seed+100)
		var got, want []int
		for i := range s.Within(area) {
			got = append(got, i)
		}
		for i, shape := range s.All() {
			if shape.Ink().Overlaps(area) {
				want = append(want, i)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	const shapes = 250_000
	b.ReportAllocs()
	for b.Loop() {
		builder := scene.NewBuilder(shapes, 3*shapes, shapes/2)
		for i := range shapes / 5 {
			y := float32(i * 50)
			builder.Line(pt(0, y), pt(30, y), black)
			builder.Box(scene.XYWH(30, y, 100, 30), 8, black)
			builder.Circle(pt(130, y), 8, black)
			builder.Circle(pt(130, y+30), 8, black)
			builder.Text(scene.Text{At: pt(44, y+20), String: "Label", Width: 40})
		}
		builder.Scene(scene.Rect{}, scene.Color{})
	}
}

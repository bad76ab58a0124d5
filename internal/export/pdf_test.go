package export

import (
	"slices"
	"testing"

	"werkbaum/internal/scene"
)

func TestTilesCoverTheSceneAndOverlap(t *testing.T) {
	for _, size := range []scene.Point{{X: 10, Y: 10}, {X: 1049, Y: 701}, {X: 3422, Y: 4414}, {X: 300, Y: 9000}} {
		bounds := scene.XYWH(-40, 25, size.X, size.Y)
		var b scene.Builder
		b.Box(bounds, 0, scene.Style{Fill: scene.RGB(0)})
		sheets, _, err := job{Options: Options{Paper: A4}, scene: b.Scene(bounds, scene.Color{})}.tiles()
		if err != nil {
			t.Fatal(err)
		}
		// Anything smaller than the overlap is whole on some page.
		const side = tileOverlap
		for y := bounds.Min.Y; y < bounds.Max.Y; y += 7 {
			for x := bounds.Min.X; x < bounds.Max.X; x += 7 {
				from, to := scene.Point{X: x, Y: y}, scene.Point{X: min(x+side, bounds.Max.X), Y: min(y+side, bounds.Max.Y)}
				if !slices.ContainsFunc(sheets, func(s sheet) bool { return s.area.Contains(from) && s.area.Contains(to) }) {
					t.Fatalf("%v: no page has %v to %v", size, from, to)
				}
			}
		}
	}
}

func TestPositionsGoOnAfterZ(t *testing.T) {
	for column, want := range map[int]string{0: "A3", 25: "Z3", 26: "AA3", 702: "AAA3"} {
		if got := (sheet{column: column, row: 2}).position(); got != want {
			t.Errorf("column %d is %s, want %s", column, got, want)
		}
	}
}

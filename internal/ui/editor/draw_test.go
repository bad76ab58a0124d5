package editor

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"
	"pgregory.net/rapid"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

func luminance(c color.NRGBA) float64 {
	linear := func(channel uint8) float64 {
		if v := float64(channel) / 255; v > 0.04045 {
			return math.Pow((v+0.055)/1.055, 2.4)
		}
		return float64(channel) / 255 / 12.92
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func TestEveryInkIsReadableOnEveryGround(t *testing.T) {
	for _, s := range []*scheme{&lightScheme, &darkScheme} {
		for _, ground := range []color.NRGBA{s.paper, s.lockedPaper, s.currentLine, s.selection, s.idleSelection, s.match, s.warned, s.added, s.removed} {
			for kind := range notation.TokenStray + 1 {
				for status := range notation.StatusDiscarded + 1 {
					ink := s.ink(notation.Token{Kind: kind, Status: status})
					if a, b := luminance(ink)+0.05, luminance(ground)+0.05; max(a/b, b/a) < 4.5 {
						t.Fatalf("%v on %v has a contrast of %.2f", ink, ground, max(a/b, b/a))
					}
				}
			}
		}
	}
}

// shows tells whether a line has a pixel of that colour, right of the gutter.
func shows(a *area, line int, want color.NRGBA) bool {
	g, pixels := a.geometry(), picture(a)
	for y := g.yOf(spot{line: line}); y < g.yOf(spot{line: line + 1}); y++ {
		for x := g.gutter; x < g.size.X; x++ {
			if pixels.RGBAAt(x, y) == color.RGBA(want) {
				return true
			}
		}
	}
	return false
}

func TestWhatIsPainted(t *testing.T) {
	r := newRig(t, "a @HHH\n⟨b‸ found\nc\n---\n  @HHH")
	r.window.Canvas().(test.WindowlessCanvas).SetScale(2)
	r.SetPlan(r.buffer.Snapshot(), nil, []Warning{{3, "Odd."}})
	r.area.query = buffer.Query{Text: "FOUND"}
	s := &lightScheme
	for _, test := range []struct {
		name  string
		color color.NRGBA
		line  int
	}{{"a person", s.person, 0}, {"the selection", s.selection, 1}, {"a match", s.match, 1}, {"a warning", s.warned, 2}, {"a description", s.prose, 4}} {
		for line := range 5 {
			if got := shows(r.area, line, test.color); got != (line == test.line) {
				t.Errorf("%s in line %d: %v", test.name, line, got)
			}
		}
	}
	if size := picture(r.area).Rect.Size(); size != image.Pt(1200, 800) {
		t.Errorf("the picture has %v pixels", size)
	}
}

func TestTheCaretBlinksAndThenStaysOn(t *testing.T) {
	r := newRig(t, "‸")
	for done, want := range map[float32]bool{0.05: true, 0.15: false, 1: true} {
		if r.area.blink.Tick(done); shows(r.area, 0, lightScheme.caret) != want {
			t.Errorf("at %v of the blinking the caret shows: %v", done, !want)
		}
	}
	if r.window.Canvas().Unfocus(); shows(r.area, 0, lightScheme.caret) {
		t.Error("the caret shows without the keyboard")
	}
}

func TestRememberedStatesFollowEdits(t *testing.T) {
	r := newRig(t, "")
	rapid.Check(t, func(t *rapid.T) {
		r.load(strings.Repeat("- a \\\r", 3*stateStride))
		for range 6 {
			at := rapid.IntRange(0, r.buffer.Snapshot().Len()-1).Draw(t, "at")
			text := rapid.SampledFrom([]string{"", "\n", "\n\n---\n", "%%", "#id "}).Draw(t, "text")
			if err := r.buffer.ApplyInPlace([]plain.Edit{{Start: at, End: at + 1, Text: text}}); err != nil {
				t.Fatal(err)
			}
			now := r.buffer.Snapshot()
			for line := now.LineCount() - 1; line >= 0; line -= 31 {
				if r.area.states.at(now, line) != notation.StateAt(now.String(), now.LineStart(line)) {
					t.Fatalf("line %d has a stale state", line)
				}
			}
		}
	})
}

func TestGuidesFollowThePlansIndentation(t *testing.T) {
	for text, want := range map[string]int{"a": 2, "a\n    - b\n \n        - c": 4, "a\n\t- b": 2, "a\n   - b": 3, "a\n  - b\n   c": 2} {
		if got := guideLevel(buffer.NewSnapshot(text)); got != want {
			t.Errorf("%q: a guide every %d columns, want %d", text, got, want)
		}
	}
}

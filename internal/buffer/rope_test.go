package buffer

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"werkbaum/internal/plain"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless -rapid.seed says otherwise.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var bits = []string{"a", "word ", "- [x] ", "\n", "\r\n", "\r", "\t", "ä", "e\u0301", "漢", "👩‍👩‍👧", "🇩🇪", "कि"}

// texts are often long enough for ropes of several levels.
func texts() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		piece := strings.Join(rapid.SliceOfN(rapid.SampledFrom(bits), 0, 12).Draw(t, "bits"), "")
		return strings.Repeat(piece, rapid.SampledFrom([]int{1, 1, 1, 3, 90, 1200}).Draw(t, "times"))
	})
}

func drawEdits(t *rapid.T, text string) []plain.Edit {
	cuts := rapid.SliceOfN(rapid.IntRange(0, len(text)), 2, 6).Draw(t, "cuts")
	slices.Sort(cuts)
	var edits []plain.Edit
	for ; len(cuts) >= 2; cuts = cuts[2:] {
		edits = append(edits, plain.Edit{Start: runeStart(text, cuts[0]), End: runeStart(text, cuts[1]), Text: texts().Draw(t, "text")})
	}
	return edits
}

var lineEnds = regexp.MustCompile("\r\n|\r|\n")

func TestEditedRopeAgreesWithAString(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := texts().Draw(t, "start")
		text := NewSnapshot(want)
		for range 4 {
			edits := drawEdits(t, want)
			want, text = plain.Apply(want, edits), text.edited(edits)
		}
		if got := text.Slice(0, text.Len()); got != want {
			t.Fatalf("text is %q, want %q", got, want)
		}
		lines := lineEnds.Split(want, -1)
		if text.LineCount() != len(lines) || text.storedLines() != plain.CountLines(want) {
			t.Fatalf("%d lines, %d stored; want %d and %d", text.LineCount(), text.storedLines(), len(lines), plain.CountLines(want))
		}
		for line := 0; line < len(lines); line += 1 + len(lines)/50 {
			if text.Line(line) != lines[line] || text.LineAt(text.LineStart(line)) != line || text.LineAt(text.LineEnd(line)) != line {
				t.Fatalf("line %d is %q, want %q", line, text.Line(line), lines[line])
			}
		}
	})
}

func TestCRAndLFJoinAcrossLeaves(t *testing.T) {
	for end, inserted := range map[string]string{"\r": "\n", "\n": "\r"} {
		text := NewSnapshot(strings.Repeat(end, 3*leafBytes))
		for at := 1; at < text.Len(); at++ {
			if got := text.edited([]plain.Edit{{Start: at, End: at, Text: inserted}}).LineCount(); got != text.LineCount() {
				t.Fatalf("%q at %d makes %d lines of %d", inserted, at, got, text.LineCount())
			}
		}
	}
}

func TestColumnsOfLongLinesAgreeWithCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := lineEnds.ReplaceAllString(texts().Draw(t, "line"), "") + "."
		line = strings.ReplaceAll(line, "🇩🇪", "🇩🇪 ")
		text := NewSnapshot("above\n" + line + "\nbelow")
		column, step := 0, 1+len(line)/40
		for i, offset := 0, 0; offset < len(line); i++ {
			cluster, width := FirstCluster(line[offset:])
			if i%step == 0 {
				at, start := text.AtColumn(1, column+width-1)
				if at != 6+offset || start != column || text.Column(at) != column || text.PrevChar(at+len(cluster)) != at {
					t.Fatalf("column %d is at %d from column %d, want %d", column, at, start, 6+offset)
				}
			}
			offset, column = offset+len(cluster), column+width
		}
		if at, start := text.AtColumn(1, column+5); at != text.LineEnd(1) || start != column {
			t.Fatalf("past the end: %d, column %d", at, start)
		}
	})
}

func TestSnapshotKeepsItsTextForOtherGoroutines(t *testing.T) {
	b := New(strings.Repeat("line\n", 1000), nil)
	must(t, b.Type("x"))
	snapshot, want := b.Snapshot(), "x"+strings.Repeat("line\n", 1000)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if snapshot.String() != want || snapshot.Column(3) != 3 {
				t.Error("the snapshot changed")
			}
		})
	}
	must(t, b.Type("y"))
	readers.Wait()
}

func must(t interface{ Fatal(...any) }, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

package typeset

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/google/go-cmp/cmp"

	"werkbaum/internal/scene"
)

var faces = []scene.Face{scene.Regular, scene.Bold, scene.Mono}

func ems(text string, face scene.Face) float32 { return Width(text, scene.Font{Face: face, Size: 1}) }

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 0.002 }

func keys(text string) (keys []Key) {
	for glyph := range Glyphs(text, scene.Regular) {
		keys = append(keys, glyph.Key)
	}
	return keys
}

// useSystem swaps the installed fonts for the length of a test.
func useSystem(t *testing.T, scan func() []fontscan.Footprint) {
	before := system
	system, words = newSystemFonts(scan), wordCache{}
	t.Cleanup(func() { system, words = before, wordCache{} })
}

func needFont(t *testing.T, r rune, w want) {
	if system.find(r, w) == nil {
		t.Skipf("no installed font has %c", r)
	}
}

func TestLatinTableAgreesWithShaping(t *testing.T) {
	for _, face := range faces {
		for word := range strings.FieldsSeq(`AVATAR Type, office Zürich "Yo." f(x) 1.114 ÀÿßÞ L'été #id-7: P.J.`) {
			shaped := shapeWord(wordKey{text: word, face: face})
			glyphs := slices.Collect(Glyphs(word, face))
			same := slices.EqualFunc(glyphs, shaped.glyphs, func(a, b Glyph) bool { return a.Key == b.Key && near(a.X, b.X) })
			if !same || !near(ems(word, face), shaped.width) {
				t.Errorf("%q in face %d: table %v, shaped %v", word, face, glyphs, shaped.glyphs)
			}
		}
	}
	if ems("AV", scene.Regular) >= ems("A", scene.Regular)+ems("V", scene.Regular) {
		t.Error("AV is not kerned")
	}
}

func TestMetricsAreTheFonts(t *testing.T) {
	for _, face := range faces {
		f := font.NewFace(bundled[face]().font)
		extents, _ := f.FontHExtents()
		top := func(text string) float32 { return -slices.Collect(Glyphs(text, face))[0].Drawing().Bounds.Min.Y }
		em := float32(f.Upem())
		want := Metrics{extents.Ascender / em, -extents.Descender / em, top("H"), top("x")}
		if diff := cmp.Diff(want, MetricsOf(scene.Font{Face: face, Size: 1}), cmp.Comparer(near)); diff != "" {
			t.Errorf("face %d: %s", face, diff)
		}
	}
}

func TestEquivalentTextsAreEquallyWide(t *testing.T) {
	for _, pair := range [][2]string{{"Cafe\u0301", "Café"}, {"a\tb\x00c", "a b c"}, {"o\u00ADo\u200Bo", "ooo"}, {"\xff", "\uFFFD"}} {
		if a, b := ems(pair[0], scene.Regular), ems(pair[1], scene.Regular); !near(a, b) {
			t.Errorf("%q is %v wide, %q is %v", pair[0], a, pair[1], b)
		}
	}
}

func TestLongWordsAreSetWhole(t *testing.T) {
	for _, unit := range []string{"n", "ж", "n\u0303"} {
		if got, want := ems(strings.Repeat(unit, 1000), scene.Mono)/1000, ems(unit, scene.Mono); !near(got, want) {
			t.Errorf("%q: %v each, want %v", unit, got, want)
		}
	}
}

func TestRuns(t *testing.T) {
	tests := []struct {
		text string
		want []Run
	}{
		{"plain 12", []Run{{"plain 12", false}}},
		{"go אב גד now", []Run{{"go ", false}, {"אב גד", true}, {" now", false}}},
		{"אב API גד", []Run{{" גד", true}, {"API", false}, {"אב ", true}}},
		{"go אב 1.5 גד now", []Run{{"go ", false}, {" גד", true}, {"1.5", false}, {"אב ", true}, {" now", false}}},
		{"go אב 12 now", []Run{{"go ", false}, {"12", false}, {"אב ", true}, {" now", false}}},
	}
	for _, test := range tests {
		if diff := cmp.Diff(test.want, Runs(test.text)); diff != "" {
			t.Errorf("%q: %s", test.text, diff)
		}
	}
}

func TestRightToLeftWordsRunLeftwards(t *testing.T) {
	needFont(t, 'א', wantRegular)
	got := keys("אב ג")
	if len(got) != 4 || got[0] != keys("ג")[0] || got[2] != keys("ב")[0] || got[3] != keys("א")[0] {
		t.Errorf("got %v", got)
	}
}

func TestArabicLettersJoin(t *testing.T) {
	needFont(t, 'س', wantRegular)
	if slices.Contains(keys("سس"), keys("س")[0]) {
		t.Error("a joined letter has its isolated form")
	}
}

func TestDevanagariIsShaped(t *testing.T) {
	needFont(t, 'क', wantRegular)
	if got := keys("कि"); len(got) != 2 || got[1] != keys("क")[0] {
		t.Errorf("the vowel sign is not before its consonant: %v", got)
	}
	if got := keys("क्ष"); len(got) != 1 {
		t.Errorf("the conjunct has %d glyphs", len(got))
	}
}

func TestChineseFallsBack(t *testing.T) {
	needFont(t, '计', wantRegular)
	if got := keys("a计"); got[0].typeface == got[1].typeface || got[1].id == 0 || len(got[1].Drawing().Outline) == 0 {
		t.Errorf("got %v", got)
	}
}

func TestEmojiSequenceIsOneGlyph(t *testing.T) {
	needFont(t, '👍', wantEmoji)
	got := keys("👍🏽")
	if len(got) != 1 || got[0].Drawing().Bounds.Width() < 0.5 {
		t.Errorf("got %v", got)
	}
}

func TestCommonTextNeedsNoSystemFonts(t *testing.T) {
	useSystem(t, func() []fontscan.Footprint {
		t.Error("the system's fonts were scanned")
		return nil
	})
	for _, key := range keys("Größe Łódź Привет Ελλάδα → ✓ … „so“ ©") {
		if key.id == 0 {
			t.Error("a glyph is missing")
		}
	}
}

func TestWithoutUsableSystemFonts(t *testing.T) {
	damaged := fontscan.Footprint{Location: fontscan.Location{File: filepath.Join(t.TempDir(), "cut.ttf")}}
	damaged.Runes.Add('计')
	if err := os.WriteFile(damaged.Location.File, FontFile(scene.Regular)[:100], 0o600); err != nil {
		t.Fatal(err)
	}
	useSystem(t, func() []fontscan.Footprint { return []fontscan.Footprint{damaged} })
	for text, wantMissing := range map[string]bool{"计": true, "😀": false, "س": false} {
		key := keys(text)[0]
		if key.id == 0 != wantMissing || len(key.Drawing().Outline) == 0 {
			t.Errorf("%s: glyph %d with %d steps", text, key.id, len(key.Drawing().Outline))
		}
	}
}

func TestCacheIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	var c wordCache
	hot, marker := wordKey{text: "hot"}, shapedWord{width: 42}
	c.put(hot, marker)
	large := shapedWord{glyphs: make([]Glyph, 1000)}
	for i := range 5000 {
		c.put(wordKey{text: fmt.Sprint(i)}, large)
		if c.get(hot).width != marker.width {
			t.Fatal("a word in use was dropped")
		}
	}
	if held := len(c.young) + len(c.old); held > 1000 {
		t.Errorf("%d words are held", held)
	}
}

func TestGoroutinesAgree(t *testing.T) {
	var widths [4]float32
	var group sync.WaitGroup
	for g := range widths {
		group.Go(func() {
			for i := range 200 {
				text := fmt.Sprintf("Жук%d %c%c", i, 'A'+i%50, 0xC0+i%60)
				widths[g] += ems(text, faces[i%3])
				slices.Collect(Glyphs(text, faces[i%3]))[0].Drawing()
			}
		})
	}
	group.Wait()
	if slices.Min(widths[:]) != slices.Max(widths[:]) {
		t.Error(widths)
	}
}

func FuzzGlyphs(f *testing.F) {
	for _, seed := range []string{"Plan", "go אב 1.5 (גד)", "क्षि", "👨‍👩‍👧1️⃣", "\u202Eab\u2067س\n", "\xff\u0301"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if width := ems(text, scene.Regular); math.IsNaN(float64(width)) {
			t.Fatal("no width")
		}
		for _, key := range keys(text) {
			key.Drawing()
		}
		length := 0
		for _, run := range Runs(text) {
			length += len([]rune(run.Text))
		}
		if length != len([]rune(text)) {
			t.Fatalf("the runs have %d runes of %d", length, len([]rune(text)))
		}
	})
}

func BenchmarkWidth(b *testing.B) {
	for name, label := range map[string]string{"latin": "Migrate the audit log for Zürich", "shaped": "Перенести журнал аудита в Цюрих"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				ems(label, scene.Regular)
			}
		})
	}
}

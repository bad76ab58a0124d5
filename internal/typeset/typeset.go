// Package typeset measures and shapes lines of text, in the bundled fonts and,
// where those lack a character, in the system's. Any goroutine may use it; no
// lock is held while text is shaped.
//
// A line is set word by word. Latin-1 words, the bulk of most plans, are read
// off a table of kerned pairs. All others are shaped by HarfBuzz and cached.
// Nothing is hinted, so widths are proportional to the size.
package typeset

import (
	"iter"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/rivo/uniseg"

	"werkbaum/internal/scene"
)

// Glyph is a glyph placed on a line. X and Y are in ems from the left end of
// the baseline, Y downwards.
type Glyph struct {
	Key
	X, Y float32
}

// Key names a glyph's drawing. It is comparable, for caches.
type Key struct {
	typeface *typeface
	id       font.GID
}

// Width is the advance of one line of text.
func Width(text string, f scene.Font) float32 {
	return set(text, f.Face, nil) * f.Size
}

// Glyphs yields the glyphs of one line of text from left to right. Control
// characters count as spaces.
func Glyphs(text string, face scene.Face) iter.Seq[Glyph] {
	return func(yield func(Glyph) bool) { set(text, face, yield) }
}

// set lays out a line and returns its width in ems. With a nil yield it only measures.
func set(text string, face scene.Face, yield func(Glyph) bool) float32 {
	l := line{face: face, latin: latinTables[face](), yield: yield}
	if !hasRightToLeft(text) {
		l.leftToRight(text)
		return float32(l.x)
	}
	for _, run := range Runs(text) {
		if run.RightToLeft {
			l.rightToLeft(run.Text)
		} else {
			l.leftToRight(run.Text)
		}
	}
	return float32(l.x)
}

// line is a line being set.
type line struct {
	face    scene.Face
	latin   *latinTable
	yield   func(Glyph) bool
	x       float64 // in ems
	stopped bool    // yield wants no more
}

func (l *line) leftToRight(text string) {
	for text != "" && !l.stopped {
		word, isLatin := firstWord(text)
		if isLatin {
			l.latinWord(word)
		} else {
			l.shapedWord(word, false)
		}
		text = text[len(word):]
	}
}

func (l *line) rightToLeft(text string) {
	var words []string
	for text != "" {
		word, _ := firstWord(text)
		words, text = append(words, word), text[len(word):]
	}
	for _, word := range slices.Backward(words) {
		l.shapedWord(word, true)
	}
}

func (l *line) shapedWord(text string, rightToLeft bool) {
	word := words.get(wordKey{text, l.face, rightToLeft})
	if l.yield != nil {
		for _, glyph := range word.glyphs {
			glyph.X += float32(l.x)
			l.emit(glyph)
		}
	}
	l.x += float64(word.width)
}

func (l *line) emit(glyph Glyph) {
	l.stopped = l.stopped || !l.yield(glyph)
}

// longestWord bounds, in bytes, what is shaped and cached in one piece.
const longestWord = 256

// firstWord returns the text up to and including its first space.
func firstWord(text string) (word string, isLatin bool) {
	word, isLatin = text, true
	for i, r := range text {
		if r == ' ' {
			return text[:i+1], isLatin
		}
		if i >= longestWord {
			return wholeClusters(text[:i]), false
		}
		isLatin = isLatin && inLatinTable(r)
	}
	return word, isLatin
}

// wholeClusters drops the last grapheme cluster, which may be cut short, unless it is the only one.
func wholeClusters(text string) string {
	for rest, state := text, -1; ; {
		var cluster string
		cluster, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		switch {
		case len(cluster) == len(text):
			return text
		case rest == "":
			return text[:len(text)-len(cluster)]
		}
	}
}

// Metrics are a font's vertical measures, all positive.
type Metrics struct {
	Ascent, Descent float32 // a line's extent above and below the baseline
	CapHeight       float32 // to centre a label, put its baseline half of this below the middle
	XHeight         float32
}

// emMetrics repeats what the bundled fonts say, so that asking loads none of them.
var emMetrics = [...]Metrics{
	scene.Regular: {1.069, 0.293, 0.714, 0.536},
	scene.Bold:    {1.069, 0.293, 0.714, 0.546},
	scene.Mono:    {0.928, 0.236, 0.729, 0.547},
}

// MetricsOf returns the measures of a font.
func MetricsOf(f scene.Font) Metrics {
	em := emMetrics[f.Face]
	return Metrics{em.Ascent * f.Size, em.Descent * f.Size, em.CapHeight * f.Size, em.XHeight * f.Size}
}

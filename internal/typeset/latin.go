package typeset

import (
	"sync"
	"sync/atomic"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"

	"werkbaum/internal/scene"
)

// latinTable sets Latin-1 without shaping: with ligatures off, a letter's
// advance depends on the next letter alone.
type latinTable struct {
	typeface *typeface
	em       float64 // font units
	glyphs   [256]font.GID
	// advances holds one more than the advance of a before b at a<<8|b, or
	// zero until that pair is first met. At the end of a word, b is zero.
	advances [256 * 256]atomic.Int32
}

var latinTables = [...]func() *latinTable{
	scene.Regular: lazyLatinTable(scene.Regular),
	scene.Bold:    lazyLatinTable(scene.Bold),
	scene.Mono:    lazyLatinTable(scene.Mono),
}

func lazyLatinTable(face scene.Face) func() *latinTable {
	return sync.OnceValue(func() *latinTable {
		t := &latinTable{typeface: bundled[face]()}
		t.em = float64(t.typeface.font.Upem())
		for r := range t.glyphs {
			t.glyphs[r], _ = t.typeface.font.NominalGlyph(rune(r))
		}
		return t
	})
}

func inLatinTable(r rune) bool {
	const softHyphen = 0xAD
	return ' ' <= r && r <= '~' || 0xA0 <= r && r <= 0xFF && r != softHyphen
}

func (l *line) latinWord(word string) {
	var units int32
	var previous rune
	for _, r := range word {
		if previous != 0 {
			units += l.latin.advance(previous, r)
		}
		if l.yield != nil && r != ' ' {
			l.emit(Glyph{Key: Key{l.latin.typeface, l.latin.glyphs[r]}, X: float32(l.x + float64(units)/l.latin.em)})
		}
		previous = r
	}
	l.x += float64(units+l.latin.advance(previous, 0)) / l.latin.em
}

func (t *latinTable) advance(r, next rune) int32 {
	if known := t.advances[uint16(r<<8|next)].Load(); known != 0 {
		return known - 1
	}
	return t.learn(r, next)
}

func (t *latinTable) learn(r, next rune) int32 {
	pair := []rune{r, next}
	if next == 0 {
		pair = pair[:1]
	}
	s := borrowShaper()
	defer s.giveBack()
	s.shape(pair, item{end: len(pair), typeface: t.typeface, script: language.Latin}, false, "")
	advance := s.buffer.Pos[0].XAdvance
	t.advances[r<<8|next].Store(advance + 1)
	return advance
}

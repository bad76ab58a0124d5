package typeset

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/rivo/uniseg"

	"werkbaum/internal/scene"
)

// item is a stretch of a word's runes in one typeface and script.
type item struct {
	start, end int
	typeface   *typeface
	script     language.Script
}

func shapeWord(key wordKey) shapedWord {
	text := Printable(key.text)
	runes := []rune(text)
	items := itemize(text, runes, key.face)
	if key.rightToLeft {
		slices.Reverse(items)
	}
	lang := hanLanguage(items)
	s := borrowShaper()
	defer s.giveBack()
	word := shapedWord{glyphs: make([]Glyph, 0, len(runes))}
	for _, it := range items {
		s.shape(runes, it, key.rightToLeft, lang)
		em := float32(it.typeface.font.Upem())
		for i, pos := range s.buffer.Pos {
			word.glyphs = append(word.glyphs, Glyph{
				Key: Key{it.typeface, s.buffer.Info[i].Glyph},
				X:   word.width + float32(pos.XOffset)/em,
				Y:   -float32(pos.YOffset) / em,
			})
			word.width += float32(pos.XAdvance) / em
		}
	}
	return word
}

// Printable returns text as it is set: valid UTF-8, with spaces for control characters and line breaks.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, text)
}

// itemize splits a word between grapheme clusters. Punctuation and digits
// join the script beside them.
func itemize(text string, runes []rune, face scene.Face) []item {
	var items []item
	for start, state := 0, -1; text != ""; {
		var cluster string
		cluster, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		next := item{start: start, end: start + len([]rune(cluster)), script: language.LookupScript(runes[start])}
		next.typeface = typefaceFor(runes[next.start:next.end], face)
		start = next.end
		if len(items) == 0 || !items[len(items)-1].absorb(next) {
			items = append(items, next)
		}
	}
	return items
}

func (it *item) absorb(next item) bool {
	if it.typeface != next.typeface || !isShared(it.script) && !isShared(next.script) && it.script != next.script {
		return false
	}
	if !isShared(next.script) {
		it.script = next.script
	}
	it.end = next.end
	return true
}

// isShared reports whether a script's characters are used with many others.
func isShared(script language.Script) bool {
	return script == language.Common || script == language.Inherited || script == language.Unknown
}

// hanLanguage picks the regional forms of Chinese characters: by the kana or
// hangul beside them, else by the user's locale.
func hanLanguage(items []item) language.Language {
	var lang language.Language
	for _, it := range items {
		switch it.script {
		case language.Hiragana, language.Katakana:
			return "ja"
		case language.Hangul:
			return "ko"
		case language.Han:
			lang = language.DefaultLanguage()
		}
	}
	return lang
}

// shaper is HarfBuzz's working memory. One goroutine at a time borrows it.
type shaper struct {
	buffer *harfbuzz.Buffer
	fonts  map[*typeface]*harfbuzz.Font
}

// idleShapers is no sync.Pool, since every garbage collection would then throw
// away the compiled shaping plans.
var idleShapers = make(chan *shaper, 3)

func borrowShaper() *shaper {
	select {
	case s := <-idleShapers:
		return s
	default:
		return &shaper{buffer: harfbuzz.NewBuffer(), fonts: map[*typeface]*harfbuzz.Font{}}
	}
}

func (s *shaper) giveBack() {
	select {
	case idleShapers <- s:
	default:
	}
}

var noLigatures = []harfbuzz.Feature{{Tag: ot.MustNewTag("liga"), End: harfbuzz.FeatureGlobalEnd}}

// shape leaves an item's glyphs in the buffer, from left to right and in font units.
func (s *shaper) shape(runes []rune, it item, rightToLeft bool, lang language.Language) {
	f := s.fonts[it.typeface]
	if f == nil {
		f = harfbuzz.NewFont(font.NewFace(it.typeface.font))
		s.fonts[it.typeface] = f
	}
	s.buffer.Clear()
	s.buffer.AddRunes(runes, it.start, it.end-it.start)
	s.buffer.Props = harfbuzz.SegmentProperties{Direction: harfbuzz.LeftToRight, Script: it.script, Language: lang}
	if rightToLeft {
		s.buffer.Props.Direction = harfbuzz.RightToLeft
	}
	var features []harfbuzz.Feature
	if it.script == language.Latin {
		features = noLigatures // as in the table of pairs
	}
	s.buffer.Shape(f, features)
}

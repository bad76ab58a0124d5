package typeset

import (
	"bytes"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/unicodedata"
	"github.com/rivo/uniseg"

	"werkbaum/assets/fonts"
	"werkbaum/internal/scene"
)

// typeface is a loaded font. It lives as long as the process.
type typeface struct {
	font     *font.Font        // enough of it for shaping
	complete func() *font.Font // with the glyphs' drawings
	metrics  Metrics           // in ems; known of the bundled faces only

	mu      sync.Mutex
	drawing *font.Face // made on first use
}

func wholeTypeface(f *font.Font) *typeface {
	return &typeface{font: f, complete: func() *font.Font { return f }}
}

// FontFile returns the TrueType file of a bundled face. It must not be changed.
func FontFile(face scene.Face) []byte {
	switch face {
	case scene.Bold:
		return fonts.Bold
	case scene.Mono:
		return fonts.Mono
	default:
		return fonts.Regular
	}
}

var bundled = [...]func() *typeface{
	scene.Regular: lazyTypeface(scene.Regular),
	scene.Bold:    lazyTypeface(scene.Bold),
	scene.Mono:    lazyTypeface(scene.Mono),
}

// lazyTypeface leaves the outlines unparsed until one is drawn. They are most
// of the cost of loading, and an SVG export needs none.
func lazyTypeface(face scene.Face) func() *typeface {
	return sync.OnceValue(func() *typeface {
		file := FontFile(face)
		return &typeface{
			metrics: emMetrics[face],
			font:    mustParse(withTables(file, "GDEF", "GPOS", "GSUB", "OS/2", "cmap", "head", "hhea", "hmtx", "maxp")),
			complete: func() *font.Font {
				return mustParse(withTables(file, "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"))
			},
		}
	})
}

// bundledEmoji has outlines only. It serves where the system has nothing better.
var bundledEmoji = sync.OnceValue(func() *typeface { return wholeTypeface(mustParse(fonts.Emoji)) })

// withTables copies a bundled font with only the named tables, given in byte order.
func withTables(file []byte, names ...string) []byte {
	loader := must(ot.NewLoader(bytes.NewReader(file)))
	tables := make([]ot.Table, len(names))
	for i, name := range names {
		tag := ot.MustNewTag(name)
		tables[i] = ot.Table{Tag: tag, Content: must(loader.RawTable(tag))}
	}
	return ot.WriteTTF(tables)
}

func mustParse(file []byte) *font.Font {
	return must(font.NewFont(must(ot.NewLoader(bytes.NewReader(file)))))
}

// must is for the fonts inside the program, which the tests load too.
func must[T any](value T, err error) T {
	if err != nil {
		panic("typeset: bundled font: " + err.Error())
	}
	return value
}

// Bundled reports whether the face's own font has every character of text and
// each stands by itself, left to right, so that it can be set without shaping.
func Bundled(text string, face scene.Face) bool {
	for _, r := range text {
		if inLatinTable(r) {
			continue
		}
		const firstArmenian, firstLatinAdditional = 0x530, 0x1E00 // between them lie the scripts that need shaping
		simple := r < firstArmenian || firstLatinAdditional <= r && r < 0xFB00
		if !simple || unicode.In(r, unicode.M, unicode.C, unicode.Zl, unicode.Zp) || isEmoji([]rune{r}) || !bundled[face]().has(r) {
			return false
		}
	}
	return true
}

// typefaceFor chooses the font for a grapheme cluster. If none has it, the
// face's own draws its box for a missing glyph.
func typefaceFor(cluster []rune, face scene.Face) *typeface {
	if isEmoji(cluster) {
		if t := system.find(cluster[0], wantEmoji); t != nil {
			return t
		}
		if bundledEmoji().has(cluster[0]) {
			return bundledEmoji()
		}
	}
	own := bundled[face]()
	missing := slices.IndexFunc(cluster, func(r rune) bool { return !own.has(r) && !isInvisible(r) })
	if missing < 0 {
		return own
	}
	for _, r := range []rune{cluster[missing], cluster[0]} {
		if t := fallback(r, face); t != nil && t.has(cluster[0]) {
			return t
		}
	}
	return own
}

// fallback finds another font that has r. Arrows, ticks and the like come from
// the bundled fonts first, so that they look alike everywhere and cost no search.
func fallback(r rune, face scene.Face) *typeface {
	own := otherBundled(r)
	if own != nil && (face == scene.Mono || isShared(language.LookupScript(r))) {
		return own
	}
	want := wantRegular
	if face == scene.Bold {
		want = wantBold
	}
	if t := system.find(r, want); t != nil {
		return t
	}
	return own
}

func otherBundled(r rune) *typeface {
	for _, face := range []scene.Face{scene.Regular, scene.Mono} {
		if t := bundled[face](); t.has(r) {
			return t
		}
	}
	return nil
}

func (t *typeface) has(r rune) bool {
	id, ok := t.font.NominalGlyph(r)
	return ok && id != 0
}

// isEmoji tells emoji from the signs that are text unless marked, like ©: emoji are two cells wide.
func isEmoji(cluster []rune) bool {
	const keycap = '\u20E3'
	if unicode.In(cluster[0], unicodedata.Extended_Pictographic, unicode.Regional_Indicator) {
		return uniseg.StringWidth(string(cluster)) > 1
	}
	return slices.Contains(cluster, keycap)
}

// isInvisible reports whether r needs no glyph, like a joiner.
func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

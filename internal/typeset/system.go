package typeset

import (
	"cmp"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
)

// want is the kind of font that a fallback should be.
type want uint8

const (
	wantRegular want = iota
	wantBold
	wantEmoji
)

// systemFonts finds installed fonts by character. The index is read at the latest
// when the first character is missing, and each font when it is first chosen.
type systemFonts struct {
	ranked func() [3][]*installedFont // by want, best first
}

type installedFont struct {
	fontscan.Footprint
	load func() *typeface // nil if the file is unreadable
}

var system = newSystemFonts(scanSystem)

// ReadSystemFonts reads the index of installed fonts, which a process has only
// once. Any goroutine may call it.
func ReadSystemFonts() { system.ranked() }

func newSystemFonts(scan func() []fontscan.Footprint) *systemFonts {
	return &systemFonts{ranked: sync.OnceValue(func() (ranked [3][]*installedFont) {
		for _, footprint := range scan() {
			f := &installedFont{footprint, sync.OnceValue(func() *typeface { return loadInstalled(footprint.Location) })}
			switch {
			case strings.Contains(f.Family, "lastresort"): // claims every character
			case strings.Contains(f.Family, "emoji"):
				ranked[wantEmoji] = append(ranked[wantEmoji], f)
			default:
				ranked[wantRegular] = append(ranked[wantRegular], f)
			}
		}
		ranked[wantBold] = slices.Clone(ranked[wantRegular])
		rank(ranked[wantRegular], font.WeightNormal)
		rank(ranked[wantBold], font.WeightBold)
		rank(ranked[wantEmoji], font.WeightNormal)
		return ranked
	})}
}

// find returns the best font that can draw r, or nil.
func (s *systemFonts) find(r rune, w want) *typeface {
	for _, f := range s.ranked()[w] {
		if !f.Runes.Contains(r) {
			continue
		}
		if t := f.load(); t != nil && t.has(r) && (w != wantEmoji || t.draws(r)) {
			return t
		}
	}
	return nil
}

// goodFamilies go well with Noto Sans, best first. They are prefixes of names
// as fontscan writes them.
var goodFamilies = []string{
	"notocoloremoji", "applecoloremoji", "notosanscjksc", "notosansarabic", "notosanshebrew", "notosansdevanagari",
	"notosanscjk", "notosans", "segoeui", "nirmalaui", "microsoftyahei", "yugothic", "malgungothic",
	"pingfang", "hiraginosans", "applesdgothic", "kohinoor", "geezapro", "dejavusans", "arial",
}

func rank(fonts []*installedFont, weight font.Weight) {
	penalties := make(map[*installedFont]float32, len(fonts))
	for _, f := range fonts {
		penalties[f] = penalty(f, weight)
	}
	slices.SortStableFunc(fonts, func(a, b *installedFont) int {
		return cmp.Or(cmp.Compare(penalties[a], penalties[b]), strings.Compare(a.Family, b.Family))
	})
}

// penalty orders fonts by slant, then family, then weight and width.
func penalty(f *installedFont, weight font.Weight) float32 {
	family := slices.IndexFunc(goodFamilies, func(prefix string) bool { return strings.HasPrefix(f.Family, prefix) })
	if family < 0 || strings.Contains(f.Family, "mono") {
		family = len(goodFamilies)
	}
	if f.Aspect.Style == font.StyleItalic {
		family += len(goodFamilies)
	}
	heavier, wider := float32(f.Aspect.Weight-weight), float32(f.Aspect.Stretch-font.StretchNormal)
	return float32(family)*2000 + max(heavier, -heavier) + 1000*max(wider, -wider)
}

func loadInstalled(at fontscan.Location) *typeface {
	file, err := os.Open(at.File)
	if err != nil {
		return nil
	}
	defer file.Close()
	loaders, err := ot.NewLoaders(file)
	if err != nil || int(at.Index) >= len(loaders) {
		return nil
	}
	f, err := font.NewFont(loaders[at.Index])
	if err != nil {
		return nil
	}
	return wholeTypeface(f)
}

// scanSystem lists the installed fonts, or none. fontscan gives up unless it
// can write its index, so without a cache directory it gets a temporary one.
func scanSystem() []fontscan.Footprint {
	dir, ok := writableCache()
	if !ok {
		var err error
		if dir, err = os.MkdirTemp("", "werkbaum-fonts-"); err != nil {
			return nil
		}
		defer os.RemoveAll(dir) //nolint:errcheck // what stays behind is a small index among temporary files
	}
	footprints, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), dir) // an error means there are none to use
	return footprints
}

func writableCache() (dir string, ok bool) {
	cache, err := os.UserCacheDir()
	dir = filepath.Join(cache, "werkbaum")
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		return "", false
	}
	probe, err := os.MkdirTemp(dir, "probe-")
	return dir, err == nil && os.Remove(probe) == nil
}

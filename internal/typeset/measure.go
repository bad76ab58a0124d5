package typeset

import (
	"sort"
	"strings"

	"github.com/rivo/uniseg"

	"werkbaum/internal/scene"
)

// Measure gives the width of a text in some font.
type Measure func(text string) float32

// In measures as text is set in a font.
func In(font scene.Font) Measure {
	return func(text string) float32 { return Width(text, font) }
}

// slack lets a text fit a width that was rounded from its own.
const slack = 0.5

// Wrap breaks text where Unicode allows it, and a word that is too long anywhere.
// Spaces alone would not do, since Chinese and Japanese have none.
func (m Measure) Wrap(text string, width float32) (lines []string) {
	var line, word string
	for state, mustBreak := -1, false; text != ""; {
		word, text, mustBreak, state = uniseg.FirstLineSegmentInString(text, state)
		if line != "" && m(strings.TrimSpace(line+word)) > width {
			lines, line = append(lines, strings.TrimSpace(line)), ""
		}
		for line += word; m(strings.TrimSpace(line)) > width; {
			head := m.fitting(line, width)
			lines, line = append(lines, head), line[len(head):]
		}
		if mustBreak {
			lines, line = append(lines, strings.TrimSpace(line)), ""
		}
	}
	return lines
}

// Ellipsis shortens text to a width.
func (m Measure) Ellipsis(text string, width float32) string {
	if text = Clip(text); m(text) <= width+slack {
		return text
	}
	return m.cut(text, width)
}

func (m Measure) cut(text string, width float32) string {
	return strings.TrimRight(m.fitting(text, width-m("…")), " ") + "…"
}

// fitting returns as many grapheme clusters of text as fit in a width, and at least one.
func (m Measure) fitting(text string, width float32) string {
	var ends []int
	for clusters := uniseg.NewGraphemes(Clip(text)); clusters.Next(); {
		_, end := clusters.Positions()
		ends = append(ends, end)
	}
	if len(ends) == 0 {
		return ""
	}
	count := sort.Search(len(ends), func(i int) bool { return m(text[:ends[i]]) > width })
	return text[:ends[max(count, 1)-1]]
}

// Clip keeps a huge name from being shaped; no window is wide enough for the rest.
func Clip(text string) string {
	const mostBytes = 800
	for offset := range text {
		if offset >= mostBytes {
			return text[:offset]
		}
	}
	return text
}

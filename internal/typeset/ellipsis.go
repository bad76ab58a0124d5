package typeset

import (
	"sort"
	"strings"

	"werkbaum/internal/scene"
)

// Ellipsis cuts a text that is wider than its room, and ends it in "…".
func Ellipsis(text string, font scene.Font, room float32) (shown string, width float32) {
	const longest = 600 // bytes; more never fit, and a label may have millions
	start := func(bytes int) string { return strings.ToValidUTF8(text[:bytes], "") }
	if len(text) <= longest {
		if width = Width(text, font); width <= room+0.5 {
			return text, width
		}
	}
	fits := sort.Search(min(len(text), longest), func(bytes int) bool { return Width(start(bytes+1)+"…", font) > room })
	if fits == 0 {
		return "", 0
	}
	shown = strings.TrimRight(start(fits), " ") + "…"
	return shown, Width(shown, font)
}

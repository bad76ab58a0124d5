package typeset

import (
	"strings"
	"testing"

	"werkbaum/internal/scene"
)

func TestAnEllipsisKeepsWholeCharactersAndFits(t *testing.T) {
	font := scene.Font{Size: 13}
	for _, character := range []string{"m", "🇩🇪", "👩‍🔬", "कि", "e\u0301"} {
		for room := float32(0); room < 120; room += 3 {
			shown, width := Ellipsis(strings.Repeat(character, 40), font, room)
			if rest := strings.ReplaceAll(shown, character, ""); shown != "" && rest != "…" || width > room {
				t.Errorf("in %v: %+q, which is %v wide", room, shown, width)
				break
			}
		}
	}
}

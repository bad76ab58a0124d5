package typeset

import "werkbaum/internal/scene"

// Ellipsis is Measure.Ellipsis for a picture, in which nothing may stand out of
// its room: where not even one character fits, it gives nothing.
func Ellipsis(text string, font scene.Font, room float32) (shown string, width float32) {
	if text = Clip(text); text == "" {
		return "", 0
	}
	if width = Width(text, font); width <= room+slack {
		return text, width
	}
	shown = In(font).cut(text, room)
	if width = Width(shown, font); width > room {
		return "", 0
	}
	return shown, width
}

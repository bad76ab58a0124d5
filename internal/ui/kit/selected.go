package kit

import "fyne.io/fyne/v2"

// selected is X11's primary selection: the text that was last selected in any
// program, which the middle button pastes. Other systems have none.
var selected fyne.Clipboard

// UseSelected names the desktop's primary selection, or nil.
func UseSelected(primary fyne.Clipboard) { selected = primary }

// Selected returns the text that the middle button pastes, if any.
func Selected() string {
	if selected == nil {
		return ""
	}
	return selected.Content()
}

// OfferSelected tells the desktop that the user has selected a text.
func OfferSelected(text string) {
	if selected != nil {
		selected.SetContent(text)
	}
}

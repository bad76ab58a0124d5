package kit

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/typeset"
)

// Measure wraps and shortens text in some font.
type Measure = typeset.Measure

// Font measures as Fyne draws.
func Font(size float32, style fyne.TextStyle) Measure {
	return func(text string) float32 { return fyne.MeasureText(typeset.Clip(text), size, style).Width }
}

// Package typeset measures and shapes text. Any goroutine may use it.
package typeset

import "werkbaum/internal/scene"

// Width is the advance of one line of text.
func Width(text string, font scene.Font) float32 {
	return float32(len([]rune(text))) * font.Size * 0.6
}

// Metrics are a font's vertical measures, all positive.
type Metrics struct {
	Ascent, Descent float32 // a line's extent above and below the baseline
	CapHeight       float32 // to centre a label, put its baseline half of this below the middle
}

// MetricsOf returns the measures of a font.
func MetricsOf(font scene.Font) Metrics {
	return Metrics{font.Size * 0.93, font.Size * 0.24, font.Size * 0.72}
}

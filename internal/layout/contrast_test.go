package layout

import (
	"fmt"
	"math"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/scene"
)

// contrast is the ratio that WCAG 2 defines.
func contrast(a, b scene.Color) float64 {
	linear := func(channel uint8) float64 {
		if c := float64(channel) / 255; c > 0.04045 {
			return math.Pow((c+0.055)/1.055, 2.4)
		}
		return float64(channel) / 255 / 12.92
	}
	luminance := func(c scene.Color) float64 {
		return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05
	}
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}

func TestAllTextIsReadable(t *testing.T) {
	forRandomDiagrams(t, func(d *Diagram) error {
		options := d.options
		options.Dark = options.Kind%2 == 0
		s := Build(d.Plan, options).Scene()
		for i, shape := range s.All() {
			if shape.Kind() != scene.KindText {
				continue
			}
			text, behind := s.Text(shape), s.Background()
			for j, other := range s.Within(letters(text)) {
				if j < i && other.Kind() == scene.KindBox && other.Rect().Contains(letters(text).Center()) {
					behind = other.Style().Fill
				}
			}
			if ratio := contrast(text.Color, behind); ratio < 4.5 {
				return fmt.Errorf("dark %v: %q has a contrast of %.2f", options.Dark, text.String, ratio)
			}
		}
		return nil
	})
}

func TestEverySwatchIsReadable(t *testing.T) {
	for _, colors := range []*Palette{&light, &dark} {
		for status := range colors.statuses {
			for _, s := range []Swatch{colors.statuses[status], colors.dimmed[status]} {
				if ratio := min(contrast(colors.Text, s.Fill), contrast(colors.Faint, s.Fill)); ratio < 4.5 {
					t.Errorf("text on %v has a contrast of %.2f", s, ratio)
				}
				if ratio := contrast(s.Ink, s.Fill); ratio < 3 {
					t.Errorf("the glyph of %v has a contrast of %.2f", s, ratio)
				}
			}
		}
	}
}

func TestStatusesDifferWithoutColour(t *testing.T) {
	blackOnWhite := swatch(0xFFFFFF, 0, 0)
	var pictures [][]byte
	for status := notation.StatusNone; status <= notation.StatusDiscarded; status++ {
		var b scene.Builder
		pen{&b, pt(8, 8), 1}.status(status, blackOnWhite)
		pixels := render(b.Scene(scene.XYWH(0, 0, 16, 16), blackOnWhite.Fill)).Pix
		for other, otherPixels := range pictures {
			if differing := differingPixels(pixels, otherPixels, 128); differing < 10 {
				t.Errorf("%v and %v differ in %d pixels only", status, notation.Status(other), differing)
			}
		}
		pictures = append(pictures, pixels)
	}
}

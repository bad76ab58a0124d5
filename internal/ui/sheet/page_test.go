package sheet

import (
	"image/color"
	"testing"

	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"werkbaum/internal/typeset"
)

// The bars are the only ink that reaches below the line, so they show where their part of it went.
func TestRightToLeftTextBeginsAtTheRight(t *testing.T) {
	test.NewTempApp(t)
	for text, barsAtLeft := range map[string]bool{"אבג דהב |||": true, "abc אבג דהב abc |||": false} {
		page := &Page{Width: 300}
		page.Paragraph(text, BodyFont, color.Black)
		line, painted := page.objects[0].(*canvas.Raster)
		if !painted {
			t.Fatalf("%q is left to Fyne", text)
		}
		const scale = 3
		pixels := line.Generator(int(scale*line.Size().Width), int(scale*line.Size().Height))
		bounds, lowest := pixels.Bounds(), -1
		for y := range bounds.Dy() {
			for x := range bounds.Dx() {
				if _, _, _, alpha := pixels.At(x, y).RGBA(); alpha > 0 {
					lowest = x
				}
			}
		}
		if lowest < 0 || lowest < bounds.Dx()/2 != barsAtLeft {
			t.Errorf("%q has its bars at %d of %d", text, lowest, bounds.Dx())
		}
	}
}

func TestEveryLineReadsInItsParagraphsDirection(t *testing.T) {
	test.NewTempApp(t)
	page := &Page{Width: typeset.Width("Wi-Fi router!", BodyFont) + 1}
	page.Paragraph("אבג דהב אבג Wi-Fi router!", BodyFont, color.Black)
	if _, painted := page.objects[len(page.objects)-1].(*canvas.Raster); len(page.objects) < 2 || !painted {
		t.Errorf("the last of %d lines has its exclamation mark at the right", len(page.objects))
	}
}

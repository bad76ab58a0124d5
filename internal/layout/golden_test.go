package layout

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"testing"

	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
)

var update = flag.Bool("update", false, "write the golden pictures anew")

func render(s *scene.Scene) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, int(s.Bounds().Width()), int(s.Bounds().Height())))
	paint.New().Scene(picture, s, paint.View{Scale: 1})
	return picture
}

// differingPixels counts those in which a channel differs by more than a tolerance.
func differingPixels(a, b []byte, tolerance byte) (count int) {
	for i := 0; i < len(a); i += 4 {
		for channel := i; channel < i+3; channel++ {
			if max(a[channel], b[channel])-min(a[channel], b[channel]) > tolerance {
				count++
				break
			}
		}
	}
	return count
}

func TestGoldenPictures(t *testing.T) {
	for name, options := range map[string]Options{
		"columns":      {},
		"columns-dark": {Dark: true, Toggles: Toggles{ShowIDs: true, ShowDiscarded: true}},
		"horizontal":   {Kind: Horizontal, Toggles: Toggles{ShowDiscarded: true}},
		"vertical":     {Kind: Vertical, Unfold: true},
		"compact":      {Kind: Compact, Toggles: Toggles{HidePath: true, HideDependencies: true}},
	} {
		t.Run(name, func(t *testing.T) {
			got, path := render(build(marksPlan(t), options).Scene()), "testdata/"+name+".png"
			if *update {
				writePicture(t, path, got)
			}
			want := readPicture(t, path)
			if got.Rect != want.Rect {
				t.Fatalf("the picture is %v, want %v; run with -update and look at it", got.Rect, want.Rect)
			}
			// Processors round differently, which moves the odd edge.
			if differing := differingPixels(got.Pix, want.Pix, 32); differing > 40 {
				t.Errorf("%d pixels differ from %s; run with -update and look at it", differing, path)
			}
		})
	}
}

func writePicture(t *testing.T, path string, picture image.Image) {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

func readPicture(t *testing.T, path string) *image.RGBA {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoded, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

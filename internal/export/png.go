package export

import (
	"context"
	"image"
	"io"
	"math"

	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
)

// Many viewers cannot open a larger PNG.
const (
	maxPNGSide   = 32_000
	maxPNGPixels = 120_000_000
)

// Below this scale, labels cannot be read in a PNG.
const readablePNG = 0.5

// bandPixels bounds the part of a PNG that is in memory.
const bandPixels = 2 << 20

// PNG is the Writer of that format.
func PNG(ctx context.Context, w io.Writer, s *scene.Scene, o Options) (Result, error) {
	return job{o, ctx, s, "PNG"}.run(w, job.png)
}

func (j job) png(w io.Writer) (Result, error) {
	width, height := j.size()
	result, err := j.fit(min(maxPNGSide/max(width, height), math.Sqrt(maxPNGPixels/(width*height))), readablePNG)
	if err != nil {
		return Result{}, err
	}
	corner := j.scene.Bounds().Min
	view := paint.View{X: -float64(corner.X) * result.Scale, Y: -float64(corner.Y) * result.Scale, Scale: result.Scale}
	size := image.Pt(int(math.Ceil(width*result.Scale)), int(math.Ceil(height*result.Scale)))
	file, err := beginPNG(w, size, j.scene.Background().A == 0xFF)
	if err != nil {
		return Result{}, err
	}
	painter, band := paint.New(), image.NewRGBA(image.Rect(0, 0, size.X, min(size.Y, bandPixels/size.X)))
	for y := range size.Y {
		if y%band.Rect.Dy() == 0 {
			if err := j.reached(float64(y) / float64(size.Y)); err != nil {
				return Result{}, err
			}
			band.Rect = image.Rect(0, y, size.X, y+band.Rect.Dy())
			painter.Scene(band, j.scene, view)
		}
		if err := file.row(band.Pix[band.PixOffset(0, y):][:band.Stride]); err != nil {
			return Result{}, err
		}
	}
	return result, file.end()
}

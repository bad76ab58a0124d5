package export

import (
	"context"
	"image"
	"image/color"
	"image/png"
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
	picture := &bandedImage{
		job:     j,
		painter: paint.New(),
		view:    paint.View{X: -float64(corner.X) * result.Scale, Y: -float64(corner.Y) * result.Scale, Scale: result.Scale},
		bounds:  image.Rect(0, 0, int(math.Ceil(width*result.Scale)), int(math.Ceil(height*result.Scale))),
	}
	return result, png.Encode(Cancellable(j.ctx, w), picture)
}

// bandedImage paints a band of rows at a time, as the encoder asks for them.
type bandedImage struct {
	job     job
	painter *paint.Painter
	view    paint.View
	bounds  image.Rectangle
	band    image.RGBA
	pixel   color.RGBA // At returns its address, which saves an allocation for each pixel
}

func (b *bandedImage) ColorModel() color.Model { return color.RGBAModel }

func (b *bandedImage) Bounds() image.Rectangle { return b.bounds }

// Opaque keeps the encoder from looking at every pixel to find out.
func (b *bandedImage) Opaque() bool { return b.job.scene.Background().A == 0xFF }

func (b *bandedImage) At(x, y int) color.Color {
	if y < b.band.Rect.Min.Y || y >= b.band.Rect.Max.Y {
		b.paintFrom(y)
	}
	b.pixel = b.band.RGBAAt(x, y)
	return &b.pixel
}

func (b *bandedImage) paintFrom(y int) {
	rows := image.Rect(0, y, b.bounds.Dx(), y+bandPixels/b.bounds.Dx()).Intersect(b.bounds)
	if len(b.band.Pix) < 4*rows.Dx()*rows.Dy() {
		b.band = *image.NewRGBA(rows)
	}
	b.band.Rect = rows
	// Once cancelled, the encoder's next write fails.
	if b.job.reached(float64(y)/float64(b.bounds.Dy())) == nil {
		b.painter.Scene(&b.band, b.job.scene, b.view)
	}
}

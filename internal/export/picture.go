// Package export writes a scene as a picture: SVG, PNG or PDF. Pictures come
// from the same scene as the screen, and are never cropped.
package export

import (
	"context"
	"io"
	"math"
	"strconv"

	"werkbaum/internal/scene"
)

// job is one picture being written.
type job struct {
	Options
	ctx    context.Context
	scene  *scene.Scene
	format string // its name, for messages
}

// Writer writes a scene in one format. Once ctx is done, it stops soon and
// returns its error.
type Writer func(ctx context.Context, w io.Writer, s *scene.Scene, o Options) (Result, error)

// run checks the options, writes the picture and reports the end.
func (j job) run(w io.Writer, write func(job, io.Writer) (Result, error)) (Result, error) {
	if err := j.Validate(); err != nil {
		return Result{}, err
	}
	result, err := write(j, w)
	if err == nil {
		err = j.reached(1)
	}
	return result, err
}

// shapesPerReport is how often a long list of shapes reports progress.
const shapesPerReport = 2048

// reached reports progress, and returns an error if the export was cancelled.
func (j job) reached(done float64) error {
	if j.Progress != nil {
		j.Progress(done)
	}
	return j.ctx.Err()
}

// size is the scene's at 100 %, and never empty.
func (j job) size() (width, height float64) {
	bounds := j.scene.Bounds()
	return max(1, float64(bounds.Width())), max(1, float64(bounds.Height()))
}

// fit returns the scale asked for, or else the largest one that fits if that is still readable.
func (j job) fit(largest, readable float64) (Result, error) {
	if j.scale() <= largest {
		return Result{Scale: j.scale()}, nil
	}
	if largest < readable {
		return Result{}, j.tooLarge(largest)
	}
	return Result{Scale: roundDown(largest), Reduced: true}, nil
}

func (j job) tooLarge(fits float64) error {
	width, height := j.size()
	err := &TooLargeError{Format: j.format, Width: int(width), Height: int(height), Fits: roundDown(fits)}
	if j.format == "PDF" {
		err.Paper = j.Paper
	}
	return err
}

// roundDown keeps the two decimals that a person would type.
func roundDown(scale float64) float64 { return math.Floor(scale*100) / 100 }

// appendNumber appends x with at most two decimals, several times faster than
// strconv.AppendFloat.
func appendNumber(b []byte, x float32) []byte {
	hundredths := int64(math.Round(float64(x) * 100))
	if hundredths < 0 {
		b, hundredths = append(b, '-'), -hundredths
	}
	b = strconv.AppendInt(b, hundredths/100, 10)
	if rest := byte(hundredths % 100); rest%10 != 0 {
		b = append(b, '.', '0'+rest/10, '0'+rest%10)
	} else if rest != 0 {
		b = append(b, '.', '0'+rest/10)
	}
	return b
}

// vectorWriter writes the primitives of SVG or PDF.
type vectorWriter interface {
	box(r scene.Rect, radius float32, style scene.Style)
	path(steps []scene.Step, style scene.Style)
	text(t scene.Text)
}

func (j job) draw(w vectorWriter, shape *scene.Shape) {
	switch shape.Kind() {
	case scene.KindBox:
		r, radius := centreLine(shape)
		w.box(r, radius, shape.Style())
	case scene.KindPath:
		w.path(j.scene.Path(shape), shape.Style())
	case scene.KindText:
		w.text(j.scene.Text(shape))
	}
}

// centreLine is where a box's border runs. The scene has it inside the box;
// SVG and PDF centre it on the outline.
func centreLine(box *scene.Shape) (r scene.Rect, radius float32) {
	var inset float32
	if box.Style().Stroked() {
		inset = min(box.Style().Width, box.Rect().Width(), box.Rect().Height()) / 2
	}
	return box.Rect().Grow(-inset), max(0, box.Radius()-inset)
}

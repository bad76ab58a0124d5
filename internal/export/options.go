package export

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"werkbaum/internal/scene"
)

// Paper is the size of a sheet.
type Paper string

// The papers.
const (
	OnePage Paper = "" // as large as the diagram
	A4      Paper = "a4"
	A3      Paper = "a3"
	Letter  Paper = "letter"
	Slide   Paper = "slide" // 16:9
)

// Papers lists those that have a size.
func Papers() []Paper { return []Paper{A4, A3, Letter, Slide} }

// Size is a sheet's in scene units, upright unless it is a slide.
func (p Paper) Size() scene.Point {
	return scene.Point{X: float32(paperSizes[p].Wd / PointsPerPixel), Y: float32(paperSizes[p].Ht / PointsPerPixel)}
}

// The range of Options.Scale.
const (
	MinScale = 0.01
	MaxScale = 16
)

// Options say how to write a picture.
type Options struct {
	Scale float64 // of a picture; zero means 1
	Paper Paper   // that a PDF is tiled over
	Title string  // for the metadata of SVG and PDF, and the foot of a tile; by default the root's label

	// Progress, if set, is told the share done, from 0 to 1, on the exporting goroutine.
	Progress func(done float64)
}

// Result tells how a picture came out.
type Result struct {
	Scale   float64
	Reduced bool // the picture was too large for its format at the scale asked for
	Pages   int  // of a PDF
	// Points is the size of a label on a sheet that a plan was fitted to; else zero.
	Points float64
}

// Errors for options that make no sense.
var (
	ErrPaper = errors.New("unknown paper: use a4, a3, letter or slide")
	ErrScale = fmt.Errorf("the scale must be between %v and %v", MinScale, MaxScale)
)

// TooLargeError refuses a picture that would be unreadable if it were scaled
// to fit its format, or that would take too many pages.
type TooLargeError struct {
	Format        string // "PNG" or "PDF"
	Paper         Paper
	Width, Height int     // of the diagram at 100 %, in pixels
	Fits          float64 // a scale at which it can be had nonetheless; zero if there is none
}

func (e *TooLargeError) Error() string {
	limit := "for a readable " + e.Format
	if e.Paper != OnePage {
		limit = fmt.Sprintf("for %d pages", maxPages)
	}
	advice := "fold some branches, try another layout, or export it as SVG"
	if e.Fits > 0 {
		advice = fmt.Sprintf("fold some branches, try another layout, export it as SVG, or choose a scale of %v or less", e.Fits)
	}
	return fmt.Sprintf("the diagram of %d x %d pixels is too large %s: %s", e.Width, e.Height, limit, advice)
}

// Validate reports options that make no sense, before any work is done.
func (o Options) Validate() error {
	switch {
	case o.Paper != OnePage && !slices.Contains(Papers(), o.Paper):
		return ErrPaper
	case !(MinScale <= o.scale() && o.scale() <= MaxScale):
		return ErrScale
	}
	return nil
}

func (o Options) scale() float64 { return cmp.Or(o.Scale, 1) }

// Package handout makes the picture of a plan that is meant for other people:
// a view without hints for editing, with a title, a date and a legend, and on
// request fitted to one sheet.
package handout

import (
	"cmp"
	"math"

	"werkbaum/internal/export"
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/view"
)

// Readable is the smallest size of a label, in points, that can be read on paper.
const Readable = 6

// RoundPoints rounds a size down to a tenth, so that one just below Readable is not told as that.
func RoundPoints(points float64) float64 { return max(math.Floor(points*10)/10, 0.1) }

// Options say what a handout shows. The zero value is the diagram with heading and legend.
type Options struct {
	view.Options
	Title               string // by default the plan's
	NoHeading, NoLegend bool
	Numbers             bool // outline numbers before the labels
	Transparent         bool
	NoLinks             bool // a click on a node leads nowhere

	// Sheets, if there are any, are the sizes that the handout may have. It takes
	// the one, and the layout, that make its text largest.
	Sheets []scene.Point
	// Margin stays blank around a sheet.
	Margin float32
	// KeepLayout allows only the layout of the options, wrapped if it can be.
	KeepLayout bool
}

// FitTo makes the handout one sheet of a paper, turned whichever way is better.
func (o *Options) FitTo(paper export.Paper) {
	const tenMillimetres = 38 // which printers leave blank
	size := paper.Size()
	o.Sheets, o.Margin = []scene.Point{size}, tenMillimetres
	if paper != export.Slide {
		o.Sheets = append(o.Sheets, scene.Point{X: size.Y, Y: size.X})
	}
}

// Handout is a finished picture.
type Handout struct {
	Scene *scene.Scene
	// Picture is the view in it, and Place where that is.
	Picture *view.Picture
	Place   scene.Placement
}

// Points is the size of a label on paper.
func (h Handout) Points() float64 {
	size := float32(layout.LabelSize)
	if h.Picture.Page {
		size = view.RowTextSize
	}
	return float64(size*h.Place.Scale) * export.PointsPerPixel
}

// Draw makes the handout of a plan.
func Draw(p *plan.Plan, o Options) Handout {
	o.Title, o.Width, o.ForOthers = cmp.Or(o.Title, p.Tree.Title()), 0, true
	shown := p
	if o.Numbers {
		shown = numbered(p)
	}
	picture := view.Build(shown, o.Options)
	f := newFrame(picture, o)
	if len(o.Sheets) > 0 {
		return fit(picture, f, o)
	}
	size := picture.Bounds.Max
	width := max(size.X, f.leastWidth())
	top, bottom := f.heights(width)
	return f.around(picture, scene.Point{X: width, Y: top + size.Y + bottom}, scene.Placement{Offset: scene.Point{Y: top}, Scale: 1})
}

// addSpots lets each node lead to its link and tell its description.
func addSpots(b *scene.Builder, picture *view.Picture, place scene.Placement, links bool) {
	for shown := range picture.Nodes {
		spot := scene.Spot{Box: place.Rect(picture.LabelBox(shown)), Tip: picture.Source(shown).Description}
		if links {
			spot.URL = picture.Source(shown).URL
		}
		if spot.URL != "" || spot.Tip != "" {
			b.Spot(spot)
		}
	}
}

package handout

import (
	"werkbaum/internal/layout"
	"werkbaum/internal/phrase"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/view"
)

var (
	titleFont  = scene.Font{Face: scene.Bold, Size: 22}
	noteFont   = scene.Font{Size: 13}
	legendFont = scene.Font{Size: 13}
)

const (
	headingHeight = 30
	legendRow     = 24
	legendGap     = 14 // between entries
	sampleGap     = 4  // between a mark and its text
	noteGap       = 24 // at least, after the title
	// sheetLegend scales the legend on a sheet, where room is dear, to 7 points.
	sheetLegend = 0.73
)

// frame is what stands above and below the picture.
type frame struct {
	title, note        string // both empty without a heading
	legend             layout.Legend
	colors             *layout.Palette
	transparent, links bool

	inset       float32 // from the edges to heading and legend
	trim        float32 // the blank edge that the picture has itself
	gap         float32 // from heading and legend to the picture
	legendScale float32
}

func newFrame(picture *view.Picture, o Options) *frame {
	f := &frame{colors: layout.Colors(o.Dark), transparent: o.Transparent, links: !o.NoLinks, inset: 28, trim: 14, legendScale: 1}
	if picture.Page {
		f.inset, f.trim = 12, 4
	}
	if !o.NoHeading {
		f.title, f.note = typeset.Printable(o.Title), phrase.Date(o.Day(), 0)
		if len(o.Filter) > 0 {
			filter, _ := typeset.Ellipsis(typeset.Printable(phrase.FilterName(o.Filter, picture.Plan.Tree)), noteFont, 320)
			f.note = filter + " · " + f.note
		}
	}
	if !o.NoLegend {
		f.legend = picture.Legend()
	}
	return f
}

func (f *frame) onSheet(margin float32) { f.inset, f.gap, f.legendScale = margin, 10, sheetLegend }

// leastWidth keeps the heading and the legend of a narrow picture readable.
func (f *frame) leastWidth() (width float32) {
	if f.note != "" {
		_, title := typeset.Ellipsis(f.title, titleFont, 900)
		width = title + noteGap + typeset.Width(f.note, noteFont) + 2*f.inset
	}
	if len(f.legend) > 0 {
		width = max(width, 420)
	}
	return float32(int(width + 0.99))
}

// heights are what the frame takes above and below, at a width.
func (f *frame) heights(width float32) (top, bottom float32) {
	if f.note != "" {
		top = f.inset + headingHeight + f.gap
	}
	if len(f.legend) > 0 {
		bottom = f.gap + f.drawLegend(width).Bounds().Height()*f.legendScale + f.inset
	}
	return top, bottom
}

// room is what is left of a sheet for the picture.
func (f *frame) room(sheet scene.Point) scene.Rect {
	top, bottom := f.heights(sheet.X)
	return scene.Rect{Min: scene.Point{X: f.inset, Y: max(top, f.inset)}, Max: scene.Point{X: sheet.X - f.inset, Y: sheet.Y - max(bottom, f.inset)}}
}

func (f *frame) around(picture *view.Picture, size scene.Point, place scene.Placement) Handout {
	const spare = 256 // for heading and legend
	drawn := picture.Whole().Scene
	b := scene.NewBuilder(drawn.Len()+spare, 0, 0)
	if f.note != "" {
		f.drawHeading(b, size.X)
	}
	b.Insert(drawn, place)
	addSpots(b, picture, place, f.links)
	if len(f.legend) > 0 {
		legend := f.drawLegend(size.X)
		corner := scene.Point{X: f.inset, Y: size.Y - f.inset - legend.Bounds().Height()*f.legendScale}
		b.Insert(legend, scene.Placement{Offset: corner, Scale: f.legendScale})
	}
	background := f.colors.Background
	if f.transparent {
		background = scene.Color{}
	}
	return Handout{b.Scene(scene.Rect{Max: size}, background), picture, place}
}

// drawHeading keeps the date near the title in a picture that is wider than a screen.
func (f *frame) drawHeading(b *scene.Builder, width float32) {
	const wide = 2400
	note := scene.Text{String: f.note, Width: typeset.Width(f.note, noteFont), Font: noteFont, Color: f.colors.Faint}
	title := scene.Text{At: scene.Point{X: f.inset, Y: f.inset + titleFont.Size}, Font: titleFont, Color: f.colors.Text}
	title.String, title.Width = typeset.Ellipsis(f.title, titleFont, width-2*f.inset-note.Width-noteGap)
	if note.At = (scene.Point{X: width - f.inset - note.Width, Y: title.At.Y}); width > wide {
		note.At.X = f.inset + title.Width + noteGap
	}
	b.Text(title)
	b.Text(note)
}

// drawLegend breaks the entries into rows, below a line.
func (f *frame) drawLegend(width float32) *scene.Scene {
	var b scene.Builder
	room, at := (width-2*f.inset)/f.legendScale, scene.Point{Y: 8 + legendRow/2}
	b.Box(scene.XYWH(0, 0, room, 1), 0, scene.Style{Fill: f.colors.Pale(f.colors.Choice, 0.7)})
	for _, mark := range f.legend {
		text := scene.Text{String: mark.Text, Width: typeset.Width(mark.Text, legendFont), Font: legendFont, Color: f.colors.Faint}
		taken := layout.SampleWidth + sampleGap + text.Width
		if at.X > 0 && at.X+taken > room {
			at = scene.Point{Y: at.Y + legendRow}
		}
		mark.Draw(&b, scene.Point{X: at.X + layout.SampleWidth/2, Y: at.Y})
		text.At = scene.Point{X: at.X + layout.SampleWidth + sampleGap, Y: at.Y + 5}
		b.Text(text)
		at.X = float32(int(at.X + taken + legendGap))
	}
	return b.Scene(scene.XYWH(0, 0, room, at.Y+legendRow/2), scene.Color{})
}

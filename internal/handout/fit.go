package handout

import (
	"math"
	"slices"

	"werkbaum/internal/layout"
	"werkbaum/internal/scene"
	"werkbaum/internal/view"
)

// largest keeps a plan of three nodes from becoming a poster.
const largest = 1.5

// fit puts the picture, arranged anew if that helps, on the best of the sheets.
func fit(picture *view.Picture, f *frame, o Options) Handout {
	f.onSheet(o.Margin)
	var sheet scene.Point
	var best float32
	consider := func(size scene.Point, worth float32) (better bool) {
		for _, candidate := range o.Sheets {
			room := f.room(candidate)
			if score := worth * scaleInto(room, size, f.trim); score > best {
				best, sheet, better = score, candidate, true
			}
		}
		return better
	}
	if natural := picture; !natural.Stretches {
		consider(natural.Bounds.Max, 1)
	} else {
		for _, candidate := range o.Sheets {
			room, options := f.room(candidate), natural.Options
			options.Width = room.Width() / min(max(room.Height(), 1)/natural.Bounds.Height(), 1)
			if stretched := view.Build(natural.Plan, options); consider(stretched.Bounds.Max, 1) {
				picture = stretched
			}
		}
	}
	if !picture.Page && len(picture.Nodes) > 1 {
		chosen, changed := picture.Options, false
		for _, options := range arrangements(picture, f, o) {
			if consider(layout.Build(picture.Plan, options).Bounds.Max, worth(options)) {
				chosen.Options, changed = options, true
			}
		}
		if changed {
			picture = view.Build(picture.Plan, chosen)
		}
	}
	room, size := f.room(sheet), picture.Bounds.Max
	scale := scaleInto(room, size, f.trim)
	corner := scene.Point{X: room.Center().X - size.X*scale/2, Y: room.Min.Y - f.trim*scale}
	return f.around(picture, sheet, scene.Placement{Offset: corner, Scale: scale})
}

// scaleInto lets a picture's own blank edge, which is trim wide, hang over.
func scaleInto(room scene.Rect, size scene.Point, trim float32) float32 {
	return min(room.Width()/max(size.X-2*trim, 1), max(room.Height(), 1)/max(size.Y-2*trim, 1), largest)
}

// worth prefers the layout that was asked for, and whole branches, unless the text gains clearly.
func worth(options layout.Options) float32 {
	if options.Wrap.Split {
		return 0.85
	}
	return 0.97
}

// arrangements lists the layouts, and the numbers of columns near that which gives a sheet's shape.
func arrangements(picture *view.Picture, f *frame, o Options) (all []layout.Options) {
	options := picture.Options.Options
	asked := options.Kind
	for _, options.Kind = range layout.Kinds() {
		if options.Kind != asked && !o.KeepLayout {
			all = append(all, options)
		}
	}
	if o.KeepLayout && asked != layout.Columns && asked != layout.Compact {
		return all
	}
	options.Kind = layout.Compact
	stack := layout.Build(picture.Plan, options).Bounds.Max
	var counts []int
	for _, sheet := range o.Sheets {
		room := f.room(sheet)
		ideal := int(math.Sqrt(float64(stack.Y / stack.X * room.Width() / max(room.Height(), 1))))
		counts = append(counts, max(ideal, 2), ideal+1, ideal+2, ideal+ideal/4)
	}
	slices.Sort(counts)
	for _, count := range slices.Compact(counts) {
		for _, split := range []bool{false, true} {
			if options.Wrap = (layout.Wrap{Columns: count, Split: split}); count > 1 {
				all = append(all, options)
			}
		}
	}
	return all
}

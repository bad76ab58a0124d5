package view

import (
	"slices"

	"werkbaum/internal/change"
	"werkbaum/internal/layout"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// marked is a box with what has happened to its node.
type marked struct {
	box   scene.Rect
	group phrase.Group
}

// buildCompared draws a plan with its changes marked. A tree also has the removed nodes, as ghosts.
func buildCompared(p *plan.Plan, options Options) *Picture {
	d := change.Compare(options.Since, p.Tree)
	groups := map[int]phrase.Group{} // the one that matters most
	for _, c := range d.Changes {
		if group, known := groups[c.Node]; c.Node != None && (!known || phrase.GroupOf(d, c) < group) {
			groups[c.Node] = phrase.GroupOf(d, c)
		}
	}
	unmarked := options
	unmarked.Since = nil
	var picture *Picture
	var marks []marked
	if v, _ := Named(options.View); v.Name == Diagram {
		picture, marks = buildWithGhosts(p, unmarked, d, groups)
	} else {
		picture = Build(p, unmarked)
	}
	hidesChanges := map[int]bool{}
	for node := range groups {
		hidesChanges[picture.StandIn(node)] = true
	}
	for shown, node := range picture.Nodes {
		if group, changed := groups[node.Index]; changed {
			marks = append(marks, marked{node.Box, group})
		} else if hidesChanges[shown] {
			marks = append(marks, marked{node.Box, phrase.OtherChanges})
		}
	}
	draw := picture.Draw
	picture.Options, picture.relabel = options, nil // a new label is a change
	picture.Draw = func(area scene.Rect) Drawing {
		drawing := draw(area)
		inSight := slices.DeleteFunc(slices.Clone(marks), func(m marked) bool { return !m.box.Grow(glowReach).Overlaps(area) })
		drawing.Scene = picture.withMarks(drawing.Scene, inSight)
		return drawing
	}
	return picture
}

// withMarks gives each mark a colour and, for those who cannot tell colours apart, a sign.
func (p *Picture) withMarks(drawn *scene.Scene, marks []marked) *scene.Scene {
	const radius = 6.5
	colors := layout.Colors(p.Options.Dark)
	look := func(group phrase.Group) (scene.Color, []scene.Point) {
		switch group {
		case phrase.Finished:
			return colors.Arrived, []scene.Point{{X: -3}, {X: -1, Y: 2.5}, {X: 3, Y: -2.5}}
		case phrase.Added:
			return colors.Dependency, []scene.Point{{X: -3}, {X: 3}, {}, {Y: -3}, {Y: 3}}
		case phrase.Dropped:
			return colors.Late, []scene.Point{{X: -3}, {X: 3}}
		}
		return colors.Warning, []scene.Point{{X: -3.5, Y: 1}, {X: -1.5, Y: -1.3}, {X: 1.5, Y: 1.3}, {X: 3.5, Y: -1}}
	}
	b := scene.NewBuilder(drawn.Len()+3*len(marks), 0, 0)
	for _, mark := range marks {
		if color, _ := look(mark.group); !p.Page {
			b.Box(mark.box.Grow(5), nodeRadius+5, tint(color, 0x50))
		}
	}
	b.Insert(drawn, scene.Placement{Scale: 1})
	for _, mark := range marks {
		color, sign := look(mark.group)
		at := scene.Placement{Offset: scene.Point{X: mark.box.Min.X + 24, Y: mark.box.Min.Y - 2}, Scale: 1}
		if p.Page {
			b.Box(mark.box, 4, tint(color, 0x20))
			at.Offset = scene.Point{X: markCentre, Y: mark.box.Center().Y}
		}
		b.Circle(at.Offset, radius, scene.Style{Fill: color})
		b.MoveTo(at.Point(sign[0]))
		for _, point := range sign[1:] {
			b.LineTo(at.Point(point))
		}
		b.Path(scene.Style{Stroke: colors.OnAccent, Width: 1.5})
	}
	return b.Scene(drawn.Bounds(), drawn.Background())
}

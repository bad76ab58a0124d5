package diagram

import (
	"image"
	"slices"

	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// picture is an edition, laid out.
type picture struct {
	*layout.Diagram
	edition  *edition
	document int
	overview *image.RGBA // for the minimap
	focused  []int       // the nodes marked "!!!"
	change   change      // since the picture before
}

// blankPicture is what the pane shows before its first plan.
func blankPicture() *picture {
	nothing := plan.Analyze(notation.Parse(""))
	d := layout.Build(nothing, layout.Options{})
	return &picture{Diagram: d, edition: &edition{plan: nothing}, document: -1, overview: paintOverview(d)}
}

// rebuild lays the latest edition out on another goroutine, one at a time.
func (v *View) rebuild() {
	if v.outdated = v.building; v.building || v.latest == nil {
		return
	}
	v.building = true
	next := &picture{edition: v.latest, document: v.document}
	p, before, options, post := v.latest.plan, v.shown.Plan.Tree, v.Options(), v.Post
	go func() {
		next.Diagram = layout.Build(p, options)
		next.overview, next.focused, next.change = paintOverview(next.Diagram), focusedNodes(p.Tree), compare(before, p.Tree)
		post(func() { v.built(next) })
	}()
}

func focusedNodes(tree *notation.Tree) (nodes []int) {
	for i := range tree.Nodes {
		if tree.Nodes[i].Focus {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

func (v *View) built(next *picture) {
	v.building = false
	if next.document == v.document {
		v.show(next)
	}
	if v.outdated {
		v.rebuild()
	}
}

// show puts a new picture in place of the old one, so that the eye need not move.
func (v *View) show(next *picture) {
	old, wasCurrent := v.shown, v.current
	anchor, wasBlank, wasWhole := v.anchorFor(next), v.blank(), v.showsAll(v.goal)
	v.setPointed(none)
	v.shown, v.highlights.Glows = next, nil
	v.inMenu = next.successor(old, v.inMenu)
	v.followCaret()
	v.markGlows()
	v.people.update()
	switch {
	case next.document != old.document:
		v.beforeLens = nil
		if v.goHome(); v.highlights.Selected > 0 { // the first view has the root, at any size that the pane is yet to get
			v.jumpTo(v.revealing(v.camera, v.highlights.Selected))
		}
	case next.Options().Lens != old.Options().Lens:
		v.frameLens(old)
	case next.Options().Kind != old.Options().Kind || anchor.to == none:
		v.goHome()
		v.jumpTo(v.revealing(v.camera, v.highlights.Selected))
	default:
		v.keepInPlace(old.Nodes[anchor.from].Box, next.Nodes[anchor.to].Box)
		if v.blank() && !wasBlank { // all in sight was folded away or deleted
			v.jumpTo(v.centring(v.camera, next.Nodes[anchor.to].Box.Center()))
		}
		v.revealWhatMoved(old, wasCurrent)
		if wasWhole && v.held == none {
			v.keepWhole()
		}
	}
	if !v.outdated {
		v.held = none
	}
	v.followPressed(old)
	v.card.update()
	v.minimap.update()
	v.arrange()
	v.surface.Refresh()
}

// revealWhatMoved scrolls to a "!!!" that is new, else to the caret's node if
// that is another one or has changed. Somebody else's edit so moves nothing.
func (v *View) revealWhatMoved(old *picture, wasCurrent int) {
	change := v.shown.change
	// An edit in two places, such as Replace All, leaves the nodes between them known by their labels only.
	nodes, labels := map[int]bool{}, map[string]bool{}
	for _, node := range old.focused {
		if now := change.follow(node); now != none {
			nodes[now] = true
		} else {
			labels[old.Plan.Tree.Nodes[node].Label] = true
		}
	}
	for _, node := range v.shown.focused {
		if !nodes[node] && !labels[v.shown.Plan.Tree.Nodes[node].Label] {
			v.reveal(v.shown.StandIn(node))
			return
		}
	}
	if change.unchanged(wasCurrent) != v.current {
		v.reveal(v.highlights.Selected)
	}
}

// followCaret selects the caret's node, and reports whether that is another one.
func (v *View) followCaret() bool {
	was := v.current
	v.current, _ = v.shown.Plan.Tree.NodeAt(v.shown.edition.caretLine)
	if selected := v.shown.StandIn(v.current); selected != v.highlights.Selected {
		v.highlights.Selected = selected
		v.surface.Refresh()
	}
	return v.current != was
}

// markGlows gathers the reasons for which each shown node stands out.
func (v *View) markGlows() {
	shown := v.shown
	glows := make([]layout.Glow, len(shown.Nodes))
	mark := func(node int, glow layout.Glow) {
		if node < len(shown.Plan.Facts) && shown.StandIn(node) != none {
			glows[shown.StandIn(node)] |= glow
		}
	}
	for _, node := range shown.focused {
		mark(node, layout.GlowFocus)
	}
	for _, node := range shown.edition.fresh {
		mark(node, layout.GlowFresh)
	}
	for _, line := range shown.edition.found {
		node, _ := shown.Plan.Tree.NodeAt(line)
		mark(node, layout.GlowFound)
	}
	// A person or a status can be seen on the node. What these lenses found cannot.
	if kind := shown.Options().Lens.Kind; kind == layout.KeywordLens || kind == layout.SearchLens {
		for i := range shown.Nodes {
			if shown.Nodes[i].Match {
				glows[i] |= layout.GlowFound
			}
		}
	}
	if !slices.Equal(glows, v.highlights.Glows) {
		v.highlights.Glows = glows
		v.surface.Refresh()
	}
}

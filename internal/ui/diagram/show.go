package diagram

import "math"

// show puts a new picture in place of the old one, so that the eye need not move.
func (p *Pane) show(next *picture) {
	v, old, wasCurrent := p.viewport, p.shown, p.selection.current
	anchor, wasBlank, wasWhole := p.anchorFor(next), v.blank(), v.wholeIn(v.goal)
	p.shown, v.shown = next, next.Picture
	p.selection.show(next)
	p.selectWhatWasEdited()
	if now := next.since.follow(p.card.node); now != none {
		p.card.node = now
	}
	p.arrangeBars()
	before, after := old.Options, next.Options
	switch selected := p.selection.Selected; {
	case next.edition.document != old.edition.document:
		v.beforeFilter = nil
		if v.goHome(); selected > 0 { // the first view has the root, at any size that the pane is yet to get
			v.jumpTo(v.revealing(v.camera, selected))
		}
	case next.narrowing.choice != old.narrowing.choice:
		v.frameFilter(before.Narrows(), after.Narrows())
	case after.View != before.View || after.Kind != before.Kind || anchor.to == none:
		v.beforeFilter = nil
		v.goHome()
		v.jumpTo(v.revealing(v.camera, selected))
	case after.Grouping != before.Grouping || after.SortBy != before.SortBy || after.Descending != before.Descending:
		v.goHome()
	case next.Page: // its rows move, and the page stays
		v.jumpTo(v.camera)
		p.revealWhatMoved(old, wasCurrent)
	default:
		v.keepInPlace(old.Nodes[anchor.from].Box, next.Nodes[anchor.to].Box)
		if v.blank() && !wasBlank { // all in sight was folded away or deleted
			v.jumpTo(v.centring(v.camera, next.Nodes[anchor.to].Box.Center()))
		}
		p.revealWhatMoved(old, wasCurrent)
		if p.builder.folds.toggled == none {
			v.keepWhole(wasWhole)
		}
	}
	p.gestures.followMouse(old)
	p.Planning.follow()
	p.card.update()
	p.minimap.show(next.overview)
	p.arrange()
	p.repaint()
}

// selectWhatWasEdited marks the nodes that were just moved or pasted, once the picture has them.
func (p *Pane) selectWhatWasEdited() {
	last := p.editor.last
	if last.tree == nil {
		return
	}
	if last.tree.Text() == p.shown.edition.text {
		var shown []int
		for _, node := range last.nodes {
			shown = append(shown, p.shown.Showing(node))
		}
		p.selection.mark(shown)
	} else if p.Text() != p.shown.edition.text {
		return // it may be yet to come
	}
	p.editor.last = target{}
}

// revealWhatMoved scrolls to a "!!!" that is new, else to the caret's node if
// that is another one, or has changed or moved. Somebody else's edit so moves nothing.
func (p *Pane) revealWhatMoved(old *picture, wasCurrent int) {
	since := p.shown.since
	known := map[int]bool{}
	for _, node := range old.focused {
		known[since.follow(node)] = true
	}
	for _, node := range p.shown.focused {
		if !known[node] {
			p.viewport.reveal(p.shown.StandIn(node))
			return
		}
	}
	if now := p.selection.current; since.unchanged(wasCurrent) != now || since.unmoved(wasCurrent) != now {
		p.viewport.reveal(p.selection.Selected)
	}
}

// anchor is a shown node of the old picture, and the same in the new one.
type anchor struct{ from, to int }

// anchorFor picks the node that stays where it is: the one that was folded, else
// the selected one if it is in sight, else the one nearest to the middle.
func (p *Pane) anchorFor(next *picture) anchor {
	old, visible := p.shown, p.viewport.visible()
	now := func(from int) int { return next.Showing(next.since.unmoved(old.Nodes[from].Index)) }
	toggled := none
	if old.Plan.Tree == next.Plan.Tree {
		toggled = old.StandIn(p.builder.folds.toggled)
	}
	for _, from := range []int{toggled, p.selection.Selected} {
		if from != none && now(from) != none && old.Nodes[from].Box.Overlaps(visible) {
			return anchor{from, now(from)}
		}
	}
	best, least := anchor{none, none}, float32(math.Inf(1))
	for from := range old.Nodes {
		if away := old.Nodes[from].Box.Distance(visible.Center()); away < least && now(from) != none {
			best, least = anchor{from, now(from)}, away
		}
	}
	return best
}

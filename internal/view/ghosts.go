package view

import (
	"werkbaum/internal/change"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// buildWithGhosts lays out the removed nodes with the others. The picture then
// forgets them, so that they are only drawn, and nothing can select or edit one.
func buildWithGhosts(p *plan.Plan, options Options, d *change.Difference, groups map[int]phrase.Group) (picture *Picture, ghosts []marked) {
	slots, slotOf := ghostSlots(d)
	// A copy, since the original goes on drawing by its own numbers.
	picture = new(*Build(p.WithGhosts(slots), optionsForSlots(options, slots, slotOf, groups)))
	all, draw := picture.Nodes, picture.Draw
	hidesGhosts := map[int]bool{}
	for i, slot := range slots {
		if slot.Ghost != nil {
			hidesGhosts[picture.StandIn(i)] = true
		}
	}
	// before[i] counts the real ones among the first i shown nodes, which is where the next one ends up.
	before := make([]int, len(all)+1)
	isGhost := func(shown int) bool { return slots[all[shown].Index].Ghost != nil }
	for shown := range all {
		if before[shown+1] = before[shown]; !isGhost(shown) {
			before[shown+1]++
		}
	}
	emphasis := ghostEmphasis{emphasis: picture.emphasis}
	picture.Nodes = nil
	for shown, node := range all {
		if isGhost(shown) {
			ghosts = append(ghosts, marked{node.Box, phrase.Dropped})
			continue
		}
		node.Index, node.Up, node.Below = slots[node.Index].Node, before[shown]-before[shown-node.Up], before[shown+node.Below+1]-before[shown+1]
		if _, known := groups[node.Index]; hidesGhosts[shown] && !known {
			groups[node.Index] = phrase.OtherChanges
		}
		picture.Nodes, emphasis.drawnAs = append(picture.Nodes, node), append(emphasis.drawnAs, shown)
	}
	picture.Draw = func(area scene.Rect) Drawing {
		drawn := draw(area)
		drawing := Drawing{Scene: drawn.Scene}
		for _, part := range drawn.Parts {
			if !isGhost(part.Node) && (part.Name != FoldPart || picture.CanFold(before[part.Node])) {
				part.Node = before[part.Node]
				drawing.Parts = append(drawing.Parts, part)
			}
		}
		return drawing
	}
	stations, standIns := make([]int, len(picture.Stations)), make([]int32, len(slotOf))
	for i, station := range picture.Stations {
		stations[i] = before[station]
	}
	for node, slot := range slotOf {
		if standIns[node] = None; picture.StandIn(slot) != None {
			standIns[node] = int32(before[picture.StandIn(slot)])
		}
	}
	picture.Plan, picture.Stations, picture.standIns, picture.emphasis = p, stations, standIns, emphasis
	return picture, ghosts
}

// optionsForSlots renumbers the nodes that options name, and shows what was dropped.
func optionsForSlots(options Options, slots []notation.Slot, slotOf []int, groups map[int]phrase.Group) Options {
	o := options
	o.Folds, o.Kept, o.Dropped = map[int]bool{}, nil, map[int]bool{}
	for node, slot := range slotOf {
		if folded, overridden := options.Folds[node]; overridden {
			o.Folds[slot] = folded
		}
	}
	for _, node := range options.Kept {
		if node < len(slotOf) {
			o.Kept = append(o.Kept, slotOf[node])
		}
	}
	for i, slot := range slots {
		if _, changed := groups[slot.Node]; changed || slot.Ghost != nil {
			o.Dropped[i] = true
		}
	}
	return o
}

// ghostEmphasis passes the highlights on by the numbers that the layout, which counts the ghosts, has for them.
type ghostEmphasis struct {
	emphasis
	drawnAs []int
}

func (e ghostEmphasis) renumbered(h Highlights) Highlights {
	drawn := Highlights{Selected: h.Selected, Pointed: h.Pointed}
	for _, shown := range []*int{&drawn.Selected, &drawn.Pointed} {
		if *shown != None {
			*shown = e.drawnAs[*shown]
		}
	}
	return drawn
}

func (e ghostEmphasis) behind(b *scene.Builder, h Highlights) { e.emphasis.behind(b, e.renumbered(h)) }
func (e ghostEmphasis) inFront(b *scene.Builder, h Highlights) {
	e.emphasis.inFront(b, e.renumbered(h))
}

// ghostSlots lists the nodes of the new tree, and among them the removed ones,
// each after the last of its old siblings that is still in place.
func ghostSlots(d *change.Difference) (slots []notation.Slot, slotOf []int) {
	old, nodes := d.Before.Nodes, d.After.Nodes
	first, after := map[int][]int{}, map[int][]int{} // by a new parent, and by a new sibling
	place := func(siblings []int, parent int) {
		lists, key := first, parent
		for _, sibling := range siblings {
			if now := d.Pairs.After(sibling); now == None {
				lists[key] = append(lists[key], sibling)
			} else if nodes[now].Parent == parent {
				lists, key = after, now
			}
		}
	}
	place(d.Before.Roots, None)
	for node := range old {
		if now := d.Pairs.After(node); now != None {
			place(old[node].Children, now)
		}
	}
	slotOf, ghostOf := make([]int, len(nodes)), make([]int, len(old))
	slotOrNone := func(node int) int {
		if node == None {
			return None
		}
		return slotOf[node]
	}
	addGhosts := func(tops []int, parent int) {
		for _, top := range tops {
			for node := top; node < old[top].End; node++ {
				if d.Pairs.After(node) != None { // it has moved out in time
					node = old[node].End - 1
					continue
				}
				slot := notation.Slot{Parent: slotOrNone(parent), Node: None, Ghost: &old[node]}
				if node != top {
					slot.Parent = ghostOf[old[node].Parent]
				}
				ghostOf[node], slots = len(slots), append(slots, slot)
			}
		}
	}
	addGhosts(first[None], None)
	for node := range nodes {
		slotOf[node], slots = len(slots), append(slots, notation.Slot{Parent: slotOrNone(nodes[node].Parent), Node: node})
		addGhosts(first[node], node)
		for ended := node; ended != None && nodes[ended].End == node+1; ended = nodes[ended].Parent {
			addGhosts(after[ended], nodes[ended].Parent)
		}
	}
	return slots, slotOf
}

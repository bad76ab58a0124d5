package change

import (
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/linediff"
	"werkbaum/internal/notation"
)

// Kind tells what happened to a node.
type Kind string

// The kinds of change. From Renamed on, each names a field of the node.
const (
	Added        Kind = "added"
	Removed      Kind = "removed"
	Moved        Kind = "moved"     // to another parent
	Reordered    Kind = "reordered" // among its siblings
	Renamed      Kind = "renamed"
	Status       Kind = "status"
	Size         Kind = "size"
	People       Kind = "people"
	Keywords     Kind = "keywords"
	Dependencies Kind = "dependencies"
	Description  Kind = "description"
	Link         Kind = "link"
	Gate         Kind = "gate"
	ID           Kind = "id"
)

// Change is one thing that happened to one node.
type Change struct {
	Kind    Kind   `json:"kind"`
	Label   string `json:"label"`
	Line    int    `json:"line"`    // in the new text; 0 for a removed node
	OldLine int    `json:"oldLine"` // in the old text; 0 for an added node
	// From and To are the field's values, with lists joined by ", ". For a node
	// that was added, removed or moved they are its parent's label, and for a
	// reordered one its place among its siblings, from 1.
	From string `json:"from"`
	To   string `json:"to"`

	Node    int `json:"-"` // in the new tree, or notation.None
	OldNode int `json:"-"` // in the old tree, or notation.None
}

// Difference is what happened between two texts of a plan. Fold marks, spacing,
// line ends, comments and the width of indentation are no part of it.
type Difference struct {
	Before, After *notation.Tree
	Pairs         Pairs
	// Changes are in the order of the new text, followed by the removed nodes.
	Changes []Change
}

// Compare lists the changes from one tree to another.
func Compare(before, after *notation.Tree) *Difference {
	d := &Difference{Before: before, After: after, Pairs: Match(before, after), Changes: []Change{}}
	reordered := map[int][2]int{}
	d.findReordered(before.Roots, after.Roots, reordered)
	for node := range after.Nodes {
		old := d.Pairs.Before(node)
		if old == none {
			d.add(Added, old, node, "", parentLabel(after, node))
			continue
		}
		was, is := &before.Nodes[old], &after.Nodes[node]
		if places, ok := reordered[node]; ok {
			d.add(Reordered, old, node, ordinal(places[0]), ordinal(places[1]))
		} else if (was.Parent == none) != (is.Parent == none) || d.Pairs.After(was.Parent) != is.Parent {
			d.add(Moved, old, node, parentLabel(before, old), parentLabel(after, node))
		}
		d.compareFields(old, node)
		d.findReordered(was.Children, is.Children, reordered)
	}
	for old := range before.Nodes {
		if d.Pairs.After(old) == none {
			d.add(Removed, old, none, parentLabel(before, old), "")
		}
	}
	return d
}

// FollowsID reports whether a change only gives dependencies the new ids of the
// nodes that they named before.
func (d *Difference) FollowsID(c Change) bool {
	if c.Kind != Dependencies {
		return false
	}
	return slices.EqualFunc(d.Before.Nodes[c.OldNode].Targets, d.After.Nodes[c.Node].Targets, func(was, is int) bool {
		return is != none && d.Pairs.After(was) == is
	})
}

// Nodes lists the nodes of the new tree that changed, each once, in text order.
func (d *Difference) Nodes() (nodes []int) {
	for _, c := range d.Changes {
		if c.Node != none {
			nodes = append(nodes, c.Node)
		}
	}
	return slices.Compact(nodes)
}

func (d *Difference) add(kind Kind, old, node int, from, to string) {
	c := Change{Kind: kind, From: from, To: to, Node: node, OldNode: old}
	if old != none {
		c.Label, c.OldLine = d.Before.Nodes[old].Label, d.Before.Nodes[old].Line
	}
	if node != none {
		c.Label, c.Line = d.After.Nodes[node].Label, d.After.Nodes[node].Line
	}
	d.Changes = append(d.Changes, c)
}

func (d *Difference) compareFields(old, node int) {
	was, is := &d.Before.Nodes[old], &d.After.Nodes[node]
	value := func(kind Kind, from, to string) {
		if from != to {
			d.add(kind, old, node, from, to)
		}
	}
	list := func(kind Kind, from, to []string) {
		if !slices.Equal(from, to) && setOf(from) != setOf(to) {
			d.add(kind, old, node, strings.Join(from, ", "), strings.Join(to, ", "))
		}
	}
	if was.Label != is.Label && ownLabel(was) != ownLabel(is) {
		value(Renamed, was.Label, is.Label)
	}
	value(Status, was.Status.String(), is.Status.String())
	value(Size, was.Size.String(), is.Size.String())
	list(People, was.People, is.People)
	list(Keywords, was.Keywords, is.Keywords)
	list(Dependencies, was.Deps, is.Deps)
	value(Description, was.Description, is.Description)
	value(Link, was.URL, is.URL)
	// A line without a sign is required, like one with "-".
	value(Gate, max(was.Sign, notation.SignAll).String(), max(is.Sign, notation.SignAll).String())
	value(ID, was.ID, is.ID)
}

// findReordered notes the old and new places of the fewest siblings that must
// have moved for the new order to come about.
func (d *Difference) findReordered(was, is []int, reordered map[int][2]int) {
	if len(is) < 2 {
		return
	}
	var places, oldPlaces []int
	for place, node := range is {
		if oldPlace, stayed := slices.BinarySearch(was, d.Pairs.Before(node)); stayed {
			places, oldPlaces = append(places, place), append(oldPlaces, oldPlace)
		}
	}
	kept := linediff.Rising(oldPlaces)
	for i, place := range places {
		if len(kept) > 0 && kept[0] == i {
			kept = kept[1:]
		} else {
			reordered[is[place]] = [2]int{oldPlaces[i], place}
		}
	}
}

func ordinal(place int) string { return strconv.Itoa(place + 1) }

func parentLabel(tree *notation.Tree, node int) string {
	if parent := tree.Nodes[node].Parent; parent != none {
		return tree.Nodes[parent].Label
	}
	return ""
}

// ownLabel is empty for a node whose id stands in for its label.
func ownLabel(node *notation.Node) string {
	if node.ID != "" && node.BareLabel == "#"+node.ID {
		return ""
	}
	return node.BareLabel
}

// setOf is equal for lists that have the same names in any order.
func setOf(names []string) string { return strings.Join(slices.Sorted(slices.Values(names)), " ") }

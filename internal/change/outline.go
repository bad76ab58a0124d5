package change

import (
	"hash/maphash"
	"strings"

	"werkbaum/internal/notation"
)

// none stands for "no item" wherever an index is expected.
const none = notation.None

// role tells what an item is. Only items of one role are ever matched.
type role uint8

const (
	roleTop       role = iota // the parent of the roots; it has no text
	roleNode                  // a node, or an item that has no label yet
	roleComment               // a line of its own that belongs to no node
	roleBlank                 // an empty line
	roleSeparator             // the "---", which is the parent of all below it
	roleBlock                 // the line that starts a run of text in the description part
)

// loose reports whether lines of this role mean the same wherever they stand.
func (r role) loose() bool { return r == roleComment || r == roleBlank }

// An item is a line with what travels with it.
type item struct {
	role        role
	parent, end int // end is one past its last descendant
	label, id   string
	node        *notation.Node // nil unless the parser sees a node here

	line, offset int    // where it starts; the line is 1-based
	indent       string // of its first line
	body         string // the rest of that line and its continuation, with the line end
	notes        string // its `"` lines, or the text of a block
	dangles      bool   // its backslash would take in a line that is put after it
}

// empty reports whether somebody has begun an item and not yet named it.
func (it *item) empty() bool { return it.role == roleNode && it.label == "" }

// describes reports whether the item is the description block of an id.
func (it *item) describes() bool { return it.role == roleBlock && strings.HasPrefix(it.label, "#") }

// title is what a person calls the item.
func (it *item) title() string {
	if it.node != nil {
		return it.node.Label
	}
	return it.label
}

// An outline is a text as a tree of items in text order, with the top at 0.
// Unlike the parser's tree it holds every line, and an empty item can have
// children: a label that is being retyped does not hand them to a neighbour.
type outline struct {
	items  []item
	hashes []uint64 // of each subtree, 0 until it is asked for
}

// outlineOfTree has only the nodes, and no text. Node n is item n+1.
func outlineOfTree(tree *notation.Tree) *outline {
	items := make([]item, len(tree.Nodes)+1)
	items[0] = item{parent: none, end: len(items)}
	for i := range tree.Nodes {
		node := &tree.Nodes[i]
		it := &items[i+1]
		it.role, it.parent, it.end, it.label, it.id, it.node = roleNode, node.Parent+1, node.End+1, node.BareLabel, node.ID, node
	}
	return &outline{items: items}
}

func (o *outline) children(parent int) []int {
	count := 0
	for i := parent + 1; i < o.items[parent].end; i = o.items[i].end {
		count++
	}
	children := make([]int, 0, count)
	for i := parent + 1; i < o.items[parent].end; i = o.items[i].end {
		children = append(children, i)
	}
	return children
}

func (o *outline) hasChildren(i int) bool { return o.items[i].end > i+1 }

var seed = maphash.MakeSeed()

func mix(hash, more uint64) uint64 { return (hash^more)*0x9e3779b97f4a7c15 + hash>>29 }

// hash is equal for subtrees that say the same.
func (o *outline) hash(i int) uint64 {
	if o.hashes == nil {
		o.hashes = make([]uint64, len(o.items))
	}
	if o.hashes[i] != 0 {
		return o.hashes[i]
	}
	it := &o.items[i]
	hash := mix(o.hashBelow(i), uint64(it.role))
	add := func(texts ...string) {
		for _, text := range texts {
			hash = mix(hash, maphash.String(seed, text))
		}
	}
	if n := it.node; n != nil {
		add(n.Label, n.ID, n.URL, n.Description, n.Sign.Mark(), n.Status.Box(), n.Size.String())
		add(n.People...)
		add(n.Keywords...)
		add(n.Deps...)
		_, comment, _ := strings.Cut(it.body, notation.CommentMark)
		add(strings.TrimSpace(comment))
	} else {
		add(strings.TrimSpace(it.body), it.notes)
	}
	o.hashes[i] = hash | 1
	return o.hashes[i]
}

// hashBelow is equal for items whose children say the same.
func (o *outline) hashBelow(parent int) (hash uint64) {
	for i := parent + 1; i < o.items[parent].end; i = o.items[i].end {
		hash = mix(hash, o.hash(i))
	}
	return hash
}

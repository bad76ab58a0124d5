package buffer

import (
	"slices"
	"strings"
	"sync/atomic"
)

const (
	leafBytes = 1024
	fanOut    = 16
)

// node is a piece of an immutable rope. An edit copies one path from the root
// and shares the rest, which is what makes snapshots free.
//
// A leaf never ends inside a character or between CR and LF, so line ends and
// columns can be counted leaf by leaf and added up.
type node struct {
	text     string  // of a leaf
	children []*node // of any other node
	size     int
	breaks   int
	// measured is the width in columns plus one, or 0 until somebody asks.
	measured atomic.Int32
}

func newRope(text string) *node { return rootOf(leaves(text)) }

func leaves(text string) []*node {
	var all []*node
	for text != "" {
		cut := leafEnd(text)
		all = append(all, &node{text: text[:cut], size: cut, breaks: countBreaks(text[:cut])})
		text = text[cut:]
	}
	return all
}

// leafEnd leaves at least half a leaf over, so that typing makes no crumbs.
func leafEnd(text string) int {
	if len(text) <= leafBytes {
		return len(text)
	}
	return clusterStart(text, min(leafBytes, len(text)/2))
}

func countBreaks(text string) int {
	breaks := strings.Count(text, "\n")
	if strings.IndexByte(text, '\r') >= 0 {
		breaks += strings.Count(text, "\r") - strings.Count(text, "\r\n")
	}
	return breaks
}

// parents groups nodes of one height evenly under as few parents as will do.
func parents(nodes []*node) []*node {
	var all []*node
	for groups := (len(nodes) + fanOut - 1) / fanOut; groups > 0; groups-- {
		count := len(nodes) / groups
		parent := &node{children: slices.Clone(nodes[:count])}
		for _, child := range parent.children {
			parent.size += child.size
			parent.breaks += child.breaks
		}
		all, nodes = append(all, parent), nodes[count:]
	}
	return all
}

func rootOf(nodes []*node) *node {
	if len(nodes) == 0 {
		return &node{}
	}
	for len(nodes) > 1 {
		nodes = parents(nodes)
	}
	root := nodes[0]
	for len(root.children) == 1 {
		root = root.children[0]
	}
	return root
}

// replace returns the rope with text in place of the bytes from start to end.
func (n *node) replace(start, end int, text string) *node {
	// The neighbouring bytes are cut anew too: the text may join up with them.
	_, from := n.leafAt(max(start-1, 0))
	last, lastStart := n.leafAt(end)
	to := lastStart + last.size
	return rootOf(n.splice(from, to, leaves(n.slice(from, start)+text+n.slice(end, to))))
}

// splice puts fresh leaves in place of the whole leaves from start to end. It
// returns the nodes, of n's height, that take n's place.
func (n *node) splice(start, end int, fresh []*node) []*node {
	if n.children == nil {
		return fresh
	}
	children := make([]*node, 0, len(n.children)+1)
	for _, child := range n.children {
		if start >= child.size || end <= 0 {
			children = append(children, child)
		} else {
			children = append(children, child.splice(start, end, fresh)...)
			fresh = nil
		}
		start, end = start-child.size, end-child.size
	}
	return parents(children)
}

// leafAt returns the leaf that holds the byte at offset, or else the last one,
// and where it starts.
func (n *node) leafAt(offset int) (leaf *node, start int) {
	for n.children != nil {
		i := 0
		for ; i < len(n.children)-1 && offset >= start+n.children[i].size; i++ {
			start += n.children[i].size
		}
		n = n.children[i]
	}
	return n, start
}

func (n *node) slice(start, end int) string {
	if leaf, at := n.leafAt(start); end <= at+leaf.size {
		return leaf.text[start-at : end-at]
	}
	var text strings.Builder
	text.Grow(end - start)
	n.write(&text, start, end)
	return text.String()
}

func (n *node) write(to *strings.Builder, start, end int) {
	if n.children == nil {
		to.WriteString(n.text[max(start, 0):min(end, n.size)])
	}
	for _, child := range n.children {
		if start < child.size && end > 0 {
			child.write(to, start, end)
		}
		start, end = start-child.size, end-child.size
	}
}

// breaksBefore counts the line ends that are complete before offset.
func (n *node) breaksBefore(offset int) int {
	breaks := 0
	for n.children != nil {
		i := 0
		for ; i < len(n.children)-1 && offset >= n.children[i].size; i++ {
			offset -= n.children[i].size
			breaks += n.children[i].breaks
		}
		n = n.children[i]
	}
	if splitsCRLF(n.text, offset) {
		offset--
	}
	return breaks + countBreaks(n.text[:offset])
}

// afterBreak returns the offset behind the count-th line end, from 1.
func (n *node) afterBreak(count int) int {
	offset := 0
	for n.children != nil {
		i := 0
		for ; count > n.children[i].breaks; i++ {
			count -= n.children[i].breaks
			offset += n.children[i].size
		}
		n = n.children[i]
	}
	within := 0
	for range count {
		within += len(firstLine(n.text[within:]))
	}
	return offset + within
}

// firstLine returns text up to and including its first line end.
func firstLine(text string) string {
	for i := range len(text) {
		if isBreak(text[i]) && !splitsCRLF(text, i+1) {
			return text[:i+1]
		}
	}
	return text
}

func isBreak(c byte) bool { return c == '\n' || c == '\r' }

func endsLine(text string) bool { return text != "" && isBreak(text[len(text)-1]) }

func splitsCRLF(text string, offset int) bool {
	return offset > 0 && offset < len(text) && text[offset-1] == '\r' && text[offset] == '\n'
}

// Package notation reads and edits the text of a plan. It is the only package
// that knows the line format: the parser, the highlighter and the line edits
// all stand on one scanner, so they cannot disagree.
//
// Parsing never fails. An odd line gives a warning.
package notation

// None stands for "no node" wherever an index into Tree.Nodes is expected.
const None = -1

// Tree is a parsed plan. It is immutable, and so safe to share between
// goroutines. Its strings point into the text it was parsed from.
type Tree struct {
	// Nodes holds every node in text order, so a parent comes before its
	// children and a subtree is one run.
	Nodes []Node
	// Roots are the nodes without a parent.
	Roots []int
	// Warnings are those that the text alone gives, sorted by line and code.
	Warnings []Warning
	// SeparatorLine is the line of the "---" that starts the description
	// part, or 0 if there is none.
	SeparatorLine int
	// Settings are what the "%%!" lines say.
	Settings Settings

	text    string
	holders map[string]int // id -> its first holder
	owners  []int32        // line-1 -> the node it belongs to, or None
}

// Node is one item of a plan. Its names, label and description are in NFC.
type Node struct {
	Parent   int   // index into Tree.Nodes, or None
	Children []int // in text order
	End      int   // one past the index of the last descendant
	Depth    int   // 0 for a root

	Line     int // 1-based
	LastLine int // the last line of its continuation, else Line
	Offset   int // where Line starts in the text, in bytes

	Sign   Sign
	Status Status
	Size   Size
	Fold   Fold
	Focus  bool // marked "!!!"

	// Label is what a reader sees, with an id that is part of the sentence, as
	// in "Fix issue #412". It is never empty: "#id" stands in for a missing one.
	Label string
	// BareLabel is the label as the web editor has it, always without the id.
	BareLabel string

	ID          string // without "#"
	URL         string
	Description string // lines joined by "\n", paragraphs by "\n\n"

	People   []string // without "@"; each once, like Keywords and Deps
	Keywords []string // without "&"
	Deps     []string // ids, without "#"
	Targets  []int    // for each of Deps the node it names, or None
}

// Text is the text that the tree was parsed from.
func (t *Tree) Text() string { return t.text }

// Title is the label of the first root, or "" if there is no node.
func (t *Tree) Title() string {
	if len(t.Nodes) == 0 {
		return ""
	}
	return t.Nodes[0].Label
}

// Lookup finds the first holder of an id, which is given in NFC and without "#".
func (t *Tree) Lookup(id string) (node int, ok bool) {
	if node, ok = t.holders[id]; !ok {
		return None, false
	}
	return node, true
}

// NodeAt finds the node that a 1-based line belongs to: the node's own line, a
// continuation, one of its `"` lines, or a line of its description block.
func (t *Tree) NodeAt(line int) (node int, ok bool) {
	if line < 1 || line > len(t.owners) {
		return None, false
	}
	node = int(t.owners[line-1])
	return node, node != None
}

package notation

import (
	"strings"

	"werkbaum/internal/plain"
)

// Parse reads a plan, in time and memory linear in its length.
func Parse(text string) *Tree {
	treeEnd := TreeEnd(text)
	nodes := countItems(text[:treeEnd])
	p := parser{tree: &Tree{
		text:    text,
		Nodes:   make([]Node, 0, nodes),
		holders: make(map[string]int, min(nodes, strings.Count(text[:treeEnd], "#"))),
		owners:  make([]int32, 0, plain.CountLines(text)+1),
	}}
	p.readTree(text[:treeEnd])
	if treeEnd < len(text) {
		p.tree.SeparatorLine = p.lineNumber()
		p.readBlocks(text[treeEnd:])
	}
	p.descriptions.finish(p.tree.Nodes)
	p.linkChildren()
	p.linkDependencies()
	p.checkSchedules(text)
	p.readSettings(text)
	p.checkTabs(text[:treeEnd])
	SortWarnings(p.tree.Warnings)
	p.tree.Locate(p.tree.Warnings)
	return p.tree
}

type parser struct {
	tree         *Tree
	items        itemReader
	descriptions descriptions
	open         []openNode // the latest node and its ancestors, outermost first
}

type openNode struct{ index, indent int }

// countItems bounds the number of nodes. They are large, and growing their
// slice would cost more than this extra pass.
func countItems(tree string) (count int) {
	for at := 0; at < len(tree); _, at = LineEnd(tree, at) {
		at = skipSpace(tree, at)
		if rest := tree[at:]; rest != "" && !isQuote(rest) && !strings.HasPrefix(rest, CommentMark) {
			count++
		}
	}
	return count
}

// lineNumber is that of the line being read.
func (p *parser) lineNumber() int { return len(p.tree.owners) + 1 }

// finishLine records the node that the line being read belongs to.
func (p *parser) finishLine(owner int) { p.tree.owners = append(p.tree.owners, int32(owner)) }

func (p *parser) warn(code Code, subject string) {
	warning := Warning{Line: p.lineNumber(), Code: code, Subject: subject}
	if code == DescStray && len(p.tree.Nodes) == 0 {
		warning.OtherLine = p.tree.SeparatorLine
	}
	p.tree.Warnings = append(p.tree.Warnings, warning)
}

func (p *parser) readTree(tree string) {
	line := Line{text: tree, Next: LineStart(tree, 0)}
	for line.Advance() {
		owner := None
		switch line.Kind {
		case LineItem:
			owner = p.readItem(&line)
		case LineQuote:
			owner = p.readQuote(&line)
		case LineConflict:
			p.warn(ConflictMarker, "")
		}
		p.checkContinuation(&line)
		for range 1 + len(line.joints) {
			p.finishLine(owner)
		}
	}
	p.closeNodes(0)
}

func (p *parser) readItem(line *Line) (owner int) {
	var node Node
	unknownBox := p.items.read(line.content, &node)
	if node.Label == "" {
		return None
	}
	index := len(p.tree.Nodes)
	p.closeNodes(line.Indent)
	node.Parent, node.Depth = None, len(p.open)
	if node.Depth > 0 {
		node.Parent = p.open[node.Depth-1].index
	}
	node.Line, node.LastLine, node.Offset = p.lineNumber(), p.lineNumber()+len(line.joints), line.Start
	p.tree.Nodes = append(p.tree.Nodes, node)
	p.open = append(p.open, openNode{index, line.Indent})
	if unknownBox != "" {
		p.warn(UnknownStatus, unknownBox)
	}
	if node.ID != "" {
		p.claim(node.ID, index)
	}
	return index
}

// closeNodes ends the subtrees that a node of this indentation is not part of.
func (p *parser) closeNodes(indent int) {
	for last := len(p.open) - 1; last >= 0 && p.open[last].indent >= indent; last-- {
		p.tree.Nodes[p.open[last].index].End = len(p.tree.Nodes)
		p.open = p.open[:last]
	}
}

func (p *parser) claim(id string, node int) {
	first, taken := p.tree.holders[id]
	if !taken {
		p.tree.holders[id] = node
		return
	}
	p.tree.Warnings = append(p.tree.Warnings,
		Warning{Line: p.lineNumber(), Code: DuplicateID, Subject: id, OtherLine: p.tree.Nodes[first].Line})
}

func (p *parser) readQuote(line *Line) (owner int) {
	if len(p.tree.Nodes) == 0 {
		p.warn(DescStray, "")
		return None
	}
	owner = len(p.tree.Nodes) - 1
	p.descriptions.add(p.tree.Nodes, owner, line.Quoted())
	return owner
}

// linkChildren cuts all lists of children, and that of the roots, from one slice.
func (p *parser) linkChildren() {
	nodes := p.tree.Nodes
	free := make([]int, 0, len(nodes))
	siblings := func(first, end int) []int {
		for i := first; i < end; i = nodes[i].End {
			free = append(free, i)
		}
		list := free[:len(free):len(free)]
		free = free[len(free):]
		return list
	}
	p.tree.Roots = siblings(0, len(nodes))
	for i := range nodes {
		if nodes[i].End > i+1 {
			nodes[i].Children = siblings(i+1, nodes[i].End)
		}
	}
}

func (p *parser) linkDependencies() {
	var targets []int
	for i := range p.tree.Nodes {
		node := &p.tree.Nodes[i]
		if len(node.Deps) == 0 {
			continue
		}
		first := len(targets)
		for _, id := range node.Deps {
			target, known := p.tree.Lookup(id)
			if !known {
				p.tree.Warnings = append(p.tree.Warnings, Warning{Line: node.Line, Code: UnknownDep, Subject: id})
			}
			targets = append(targets, target)
		}
		node.Targets = targets[first:len(targets):len(targets)]
	}
}

package notation

import (
	"fmt"
	"strings"
)

// This file finds text that is valid, but hardly means what it says.

// IsConflictMarker reports whether a physical line, given without its line end,
// is one of those that git puts around the sides of a conflict.
func IsConflictMarker(line string) bool {
	const length = 7 // git makes them longer on request, and in a merge of merges
	if len(line) < length || line[0] != line[length-1] || strings.IndexByte("<=>|", line[0]) < 0 {
		return false
	}
	rest := strings.TrimLeft(line, line[:1])
	if line[0] == '=' { // other lengths underline a heading
		return len(line)-len(rest) == length && strings.TrimSpace(rest) == ""
	}
	return len(line)-len(rest) >= length && (rest == "" || rest[0] == ' ')
}

// checkContinuation warns of the markers that a backslash has drawn into a line.
func (p *parser) checkContinuation(line *Line) {
	for i, joint := range line.joints {
		end, _ := LineEnd(line.text, joint.inText)
		if IsConflictMarker(line.text[LineStart(line.text, joint.inText):end]) {
			p.tree.Warnings = append(p.tree.Warnings, Warning{Line: p.lineNumber() + 1 + i, Code: ConflictMarker})
		}
	}
}

// checkTabs warns of the nodes that seem to have another parent in an editor
// with tab stops every four or eight columns.
func (p *parser) checkTabs(text string) {
	if !strings.Contains(text, "\t") {
		return
	}
	widths := [...]int{4, 8}
	var open [len(widths)][]openNode
	for i := range p.tree.Nodes {
		node := &p.tree.Nodes[i]
		indentation, differs := text[node.Offset:skipSpace(text, node.Offset)], false
		for w, width := range widths {
			column, above := shownColumn(indentation, width), open[w]
			for len(above) > 0 && above[len(above)-1].indent >= column {
				above = above[:len(above)-1]
			}
			parent := None
			if len(above) > 0 {
				parent = above[len(above)-1].index
			}
			differs = differs || parent != node.Parent
			above = append(above, openNode{i, column})
			open[w] = above
		}
		if differs {
			p.tree.Warnings = append(p.tree.Warnings, Warning{Line: node.Line, Code: MixedIndent, Subject: node.Label})
		}
	}
}

func shownColumn(indentation string, tabWidth int) (column int) {
	for _, r := range indentation {
		if column++; r == '\t' {
			column += (tabWidth - column%tabWidth) % tabWidth
		}
	}
	return column
}

// NoTreeError says that a "---" stands above the first node, as front matter
// does. All that follows it is then read as descriptions.
type NoTreeError struct{ Line int }

func (e *NoTreeError) Error() string {
	return fmt.Sprintf(`the plan has no nodes: the --- on line %d ends the tree; remove it, along with any front matter`, e.Line)
}

// CheckTree returns a *NoTreeError if the plan is empty only because of its "---".
func (t *Tree) CheckTree() error {
	if len(t.Nodes) == 0 && t.SeparatorLine > 0 {
		return &NoTreeError{t.SeparatorLine}
	}
	return nil
}

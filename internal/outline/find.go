package outline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/notation"
)

// mostCandidates is how many nodes a FindError lists.
const mostCandidates = 10

// FindError says that a reference names no node, or several.
type FindError struct {
	Reference string
	// Matches is 0 or at least 2.
	Matches int
	// Candidates are the first of the matches. Without any, they are nodes with a similar label.
	Candidates []Match
}

// Match is a node that a reference may have meant.
type Match struct {
	Line int
	Path string // its label after its parent's
}

// References spells the candidates, each in two ways that Find reads.
func (e *FindError) References() (list []string) {
	for _, match := range e.Candidates {
		list = append(list, fmt.Sprintf("line:%d %q", match.Line, match.Path))
	}
	return list
}

func (e *FindError) Error() string {
	list := e.References()
	if more := e.Matches - len(e.Candidates); more > 0 {
		list = append(list, fmt.Sprintf("and %d more", more))
	}
	switch {
	case e.Matches > 0:
		return fmt.Sprintf("%q is ambiguous; name one of: %s", e.Reference, strings.Join(list, ", "))
	case list != nil:
		return fmt.Sprintf("there is no node %q; similar: %s", e.Reference, strings.Join(list, ", "))
	}
	return fmt.Sprintf("there is no node %q", e.Reference)
}

// Find finds the one node that a reference names: "#id", a line as "12" or
// "line:12", or a label, with "Parent/Label" to tell equal ones apart and
// "/Label" for a root. The "#" may be left out. Case and quotes count only
// where they tell nodes apart. The error is a *FindError.
func Find(tree *notation.Tree, reference string) (int, error) {
	wanted := notation.Normal(strings.Join(strings.Fields(reference), " "))
	matches := matching(tree, wanted, func(s string) string { return s })
	number, onlyLine := strings.CutPrefix(wanted, "line:")
	if line, err := strconv.Atoi(number); err == nil {
		if node, ok := tree.NodeAt(line); ok && onlyLine {
			return node, nil
		} else if ok && !slices.Contains(matches, node) {
			matches = append(matches, node)
		}
	}
	if matches == nil && !strings.HasPrefix(wanted, "#") {
		matches = matching(tree, loosely(wanted), loosely)
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	failure := &FindError{Reference: reference, Matches: len(matches)}
	if matches == nil {
		matches = similar(tree, loosely(strings.TrimPrefix(wanted, "#")))
	}
	for _, node := range matches[:min(len(matches), mostCandidates)] {
		failure.Candidates = append(failure.Candidates, Match{tree.Nodes[node].Line, shortPath(tree, node)})
	}
	return notation.None, failure
}

// FindAll is Find for several references.
func FindAll(tree *notation.Tree, references ...string) (nodes []int, err error) {
	nodes = make([]int, len(references))
	for i, reference := range references {
		if nodes[i], err = Find(tree, reference); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// OnLines lists the nodes that some 1-based lines belong to, each once, in text order.
func OnLines(tree *notation.Tree, lines ...int) (nodes []int) {
	for _, line := range lines {
		if node, ok := tree.NodeAt(line); ok {
			nodes = append(nodes, node)
		}
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

func loosely(text string) string { return strings.ToLower(strings.ReplaceAll(text, `"`, "")) }

func matching(tree *notation.Tree, path string, form func(string) string) (matches []int) {
	for i := range tree.Nodes {
		if id := tree.Nodes[i].ID; id != "" && id == path || endsPath(tree, i, path, form) {
			matches = append(matches, i)
		}
	}
	return matches
}

// endsPath reads the path from its end, since a label may hold a "/" itself.
func endsPath(tree *notation.Tree, node int, path string, form func(string) string) bool {
	for node != notation.None {
		n := &tree.Nodes[node]
		rest, ok := cutStep(path, form(n.Label))
		if !ok && n.ID != "" {
			rest, ok = cutStep(path, "#"+n.ID)
		}
		if !ok && n.BareLabel != n.Label {
			rest, ok = cutStep(path, form(n.BareLabel))
		}
		if !ok || rest == "" || rest == "/" {
			return ok && (rest == "" || n.Parent == notation.None)
		}
		node, path = n.Parent, rest[:len(rest)-len("/")]
	}
	return false
}

func cutStep(path, step string) (rest string, ok bool) {
	rest, ok = strings.CutSuffix(path, step)
	return rest, ok && step != "" && (rest == "" || strings.HasSuffix(rest, "/"))
}

func similar(tree *notation.Tree, part string) (nodes []int) {
	part = part[strings.LastIndexByte(part, '/')+1:]
	for i := 0; i < len(tree.Nodes) && len(nodes) < mostCandidates && len(part) > 2; i++ {
		if node := &tree.Nodes[i]; containsFold(node.Label, part) || containsFold(node.ID, part) {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

func shortPath(tree *notation.Tree, node int) string {
	clip := func(label string) string { return fmt.Sprintf("%.80s", label) }
	n := &tree.Nodes[node]
	if n.Parent == notation.None {
		return "/" + clip(n.Label)
	}
	return clip(tree.Nodes[n.Parent].Label) + "/" + clip(n.Label)
}

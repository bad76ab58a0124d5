package plan

import (
	"errors"
	"fmt"
	"slices"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// ErrInexpressible says that no fold marks describe a state, as when it hides
// a node marked "!!!". The diagram then keeps the state in memory.
var ErrInexpressible = errors.New("fold marks cannot express this state")

// Preset is a way to fold a whole plan at once.
type Preset uint8

// The presets.
const (
	FoldNothing Preset = iota
	FoldSmall          // M and smaller, by the written or assumed size
	FoldOffPath        // all that neither is needed nor holds a needed node
	FoldAll
)

// Collapsed returns a new slice that tells for each node whether the marks fold it.
func (p *Plan) Collapsed() []bool {
	collapsed := make([]bool, len(p.Facts))
	for i := range collapsed {
		collapsed[i] = p.Facts[i].Collapsed
	}
	return collapsed
}

// CollapsedBy tells for each node whether a preset folds it.
func (p *Plan) CollapsedBy(preset Preset) []bool {
	collapsed := make([]bool, len(p.Facts))
	nextNeeded := len(p.Facts) // the first needed node from i on
	for i := len(p.Facts) - 1; i >= 0; i-- {
		if p.Facts[i].Needed {
			nextNeeded = i
		}
		node := &p.Tree.Nodes[i]
		collapsed[i] = len(node.Children) > 0 && (preset == FoldAll ||
			preset == FoldSmall && p.Facts[i].Size <= notation.SizeM ||
			preset == FoldOffPath && nextNeeded >= node.End)
	}
	return collapsed
}

// FoldEdits returns the edits of text, which the plan was parsed from, that
// fold exactly the wanted nodes. It touches only the lines of the nodes that
// change while the other marks still describe the state; otherwise it writes
// all marks anew, without "<". Leaves in want are ignored. The only error is
// ErrInexpressible.
func (p *Plan) FoldEdits(text string, want []bool) ([]plain.Edit, error) {
	want = slices.Clone(want)
	fewest, afresh := writtenFolds(p.Tree), make([]notation.Fold, len(want))
	for i := range want {
		if want[i] = want[i] && len(p.Tree.Nodes[i].Children) > 0; want[i] {
			afresh[i] = notation.FoldClosed
		}
		if want[i] != p.Facts[i].Collapsed {
			fewest[i] = afresh[i]
		}
	}
	for _, marks := range [][]notation.Fold{fewest, afresh} {
		if slices.Equal(collapsedBy(p, marks), want) {
			return p.writeFolds(text, marks)
		}
	}
	return nil, ErrInexpressible
}

func (p *Plan) writeFolds(text string, marks []notation.Fold) ([]plain.Edit, error) {
	var all []plain.Edit
	for i, mark := range marks {
		node := &p.Tree.Nodes[i]
		if mark == node.Fold {
			continue
		}
		line := notation.LineAt(text, node.Offset)
		edits, err := line.SetFold(mark)
		if err != nil {
			return nil, fmt.Errorf("%w: line %d: %w", ErrInexpressible, node.Line, err)
		}
		all = append(all, edits...)
	}
	return all, nil
}

func writtenFolds(tree *notation.Tree) []notation.Fold {
	marks := make([]notation.Fold, len(tree.Nodes))
	for i := range marks {
		marks[i] = tree.Nodes[i].Fold
	}
	return marks
}

// collapsedBy tells which nodes would be folded if they had these marks.
func collapsedBy(p *Plan, marks []notation.Fold) []bool {
	nodes := p.Tree.Nodes
	inView := func(i int) bool {
		return (marks[i] == notation.FoldOpen || nodes[i].Focus) && !p.Facts[i].Discarded
	}
	onTheWay := make([]bool, len(nodes)) // to a node in view, or one itself
	for i := range nodes {
		if inView(i) {
			for up := i; up != notation.None && !onTheWay[up]; up = nodes[up].Parent {
				onTheWay[up] = true
			}
		}
	}
	collapsed := make([]bool, len(nodes))
	handsDown := make([]bool, len(nodes)) // must stay open, so its children fold in its place
	for i := range nodes {
		parent := nodes[i].Parent
		closed := marks[i] == notation.FoldClosed || parent != notation.None && handsDown[parent]
		collapsed[i] = closed && !onTheWay[i] && len(nodes[i].Children) > 0
		handsDown[i] = closed && onTheWay[i] && !inView(i)
	}
	return collapsed
}

package diagram

import (
	"maps"

	"werkbaum/internal/change"
	"werkbaum/internal/plan"
)

// Memory keeps a document's folded nodes from one time it is open to the next.
// Nil bookmarks stand for "whatever the marks in the text say".
type Memory interface {
	// Load is called off the UI thread.
	Load() *change.Bookmarks
	// Save must not wait. It calls folded, on any goroutine, for what to keep.
	Save(folded func() *change.Bookmarks)
}

// recordFolds takes the folds that differ from a plan's marks.
func recordFolds(p *plan.Plan, own map[int]bool) *change.Bookmarks {
	if len(own) == 0 {
		return nil
	}
	var nodes []int
	for node := range p.Facts {
		if folded, chosen := own[node]; folded || !chosen && p.Facts[node].Collapsed {
			nodes = append(nodes, node)
		}
	}
	return new(change.Bookmark(p.Tree, nodes))
}

// recallFolds is the reverse of recordFolds, for a plan that may have changed
// since. A branch that is new follows its mark.
func recallFolds(record *change.Bookmarks, p *plan.Plan) map[int]bool {
	if record == nil {
		return nil
	}
	own := record.In(p.Tree)
	maps.DeleteFunc(own, func(node int, folded bool) bool {
		return folded == p.Facts[node].Collapsed || len(p.Tree.Nodes[node].Children) == 0
	})
	return own
}

package diagram

import (
	"encoding/json"

	"werkbaum/internal/change"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// Memory keeps a document's folds from one time it is open to the next.
type Memory interface {
	// Load returns the last record, or "". It is called off the UI thread.
	Load() string
	// Save must not wait. It calls record, on any goroutine, for what to keep.
	Save(record func() string)
}

// foldRecord has enough of a plan to know its branches again after any edits:
// all that have children, each with its first child.
type foldRecord struct {
	Outline string `json:"outline"`
	Folded  []int  `json:"folded"` // nodes of the outline
}

// recordFolds writes down which nodes are folded; nothing if that is what the marks say.
func recordFolds(p *plan.Plan, own map[int]bool) string {
	if len(own) == 0 {
		return ""
	}
	var record foldRecord
	var roots []*notation.Item
	items, count := make([]*notation.Item, len(p.Facts)), 0
	for i := range p.Tree.Nodes {
		node := &p.Tree.Nodes[i]
		if len(node.Children) == 0 && (node.Parent == none || node.Parent != i-1) {
			continue
		}
		if items[i] = (&notation.Item{Label: node.Label, ID: node.ID}); node.Parent == none {
			roots = append(roots, items[i])
		} else {
			items[node.Parent].Children = append(items[node.Parent].Children, items[i])
		}
		if folded, chosen := own[i]; folded || !chosen && p.Facts[i].Collapsed {
			record.Folded = append(record.Folded, count)
		}
		count++
	}
	var err error
	if record.Outline, err = notation.Print(roots); err != nil {
		return ""
	}
	text, _ := json.Marshal(record) // a string and numbers cannot fail
	return string(text)
}

// recallFolds is the reverse of recordFolds, for a plan that may have changed
// since. A branch that the record does not know follows its mark.
func recallFolds(text string, p *plan.Plan) map[int]bool {
	var record foldRecord
	if json.Unmarshal([]byte(text), &record) != nil {
		return nil
	}
	then := notation.Parse(record.Outline)
	folded, own, pairs := map[int]bool{}, map[int]bool{}, change.Match(then, p.Tree)
	for _, node := range record.Folded {
		folded[node] = true
	}
	for node := range then.Nodes {
		now := pairs.After(node)
		if now != none && len(then.Nodes[node].Children) > 0 && len(p.Tree.Nodes[now].Children) > 0 && folded[node] != p.Facts[now].Collapsed {
			own[now] = folded[node]
		}
	}
	return own
}

package library

import (
	"encoding/json"
	"hash/fnv"
	"slices"

	"werkbaum/internal/change"
	"werkbaum/internal/notation"
)

// Seen is a plan as it was when it was last marked as seen. It is immutable.
type Seen struct {
	tree *notation.Tree
	// unseen are nodes that were in production in that tree, and count as news all the same.
	unseen []int
}

// storedSeen is the form in the profile.
type storedSeen struct {
	Text   string `json:"text"`
	Unseen []int  `json:"unseen,omitempty"`
}

// NewInProduction returns the indices of the nodes that are in production and
// were not then, in text order. Without a baseline there are none.
func (s *Seen) NewInProduction(tree *notation.Tree) (nodes []int) {
	inProduction := func(node notation.Node) bool { return node.Status == notation.StatusProduction }
	if s == nil || !slices.ContainsFunc(tree.Nodes, inProduction) {
		return nil
	}
	pairs := change.Match(s.tree, tree)
	for i := range tree.Nodes {
		if tree.Nodes[i].Status != notation.StatusProduction {
			continue
		}
		then := pairs.Before(i)
		if _, unseen := slices.BinarySearch(s.unseen, then); unseen || then == notation.None || !inProduction(s.tree.Nodes[then]) {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

// MarkSeen makes a text the baseline. It fails with ErrNoSource unless Can().MarkSeen.
func (d *Document) MarkSeen(text string) (*Seen, error) {
	if !d.Can().MarkSeen {
		return nil, ErrNoSource
	}
	return d.storeSeen(storedSeen{Text: text})
}

// Seen reads the baseline. If there is none yet, the given text becomes it.
func (d *Document) Seen(first string) (*Seen, error) {
	data, err := d.profile.Settings.Seen(d.ID)
	if err != nil {
		return nil, err
	}
	var stored storedSeen
	if json.Unmarshal([]byte(data), &stored) == nil {
		return &Seen{notation.Parse(stored.Text), stored.Unseen}, nil
	}
	var marks []uint64
	if stored = (storedSeen{Text: first}); json.Unmarshal([]byte(data), &marks) == nil {
		stored.Unseen = unmarked(notation.Parse(first), marks)
	}
	return d.storeSeen(stored)
}

func (d *Document) storeSeen(stored storedSeen) (*Seen, error) {
	data, err := json.Marshal(stored)
	if err == nil {
		err = d.profile.Settings.SetSeen(d.ID, string(data))
	}
	return &Seen{notation.Parse(stored.Text), stored.Unseen}, err
}

// unmarked reads the baseline's first form, which was sorted hashes of the nodes
// in production: of each one's label with its parent's, and of its id.
func unmarked(tree *notation.Tree, marks []uint64) (nodes []int) {
	hash := func(text string) uint64 {
		sum := fnv.New64a()
		sum.Write([]byte(text))
		return sum.Sum64()
	}
	for i := range tree.Nodes {
		node := &tree.Nodes[i]
		mark := hash(node.BareLabel)
		if node.Parent != notation.None {
			mark += 31 * hash(tree.Nodes[node.Parent].BareLabel)
		}
		_, byLabel := slices.BinarySearch(marks, mark)
		_, byID := slices.BinarySearch(marks, hash("\n"+node.ID))
		if node.Status == notation.StatusProduction && !byLabel && !byID {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

package workspace

import (
	"encoding/json"
	"hash/fnv"
	"slices"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
)

// Seen is the nodes that were in production when a plan was last marked as
// seen. It is immutable, so any goroutine may use it.
type Seen struct {
	marks []uint64 // sorted
}

// SeenIn takes the baseline of a plan.
func SeenIn(tree *notation.Tree) *Seen {
	seen := &Seen{marks: []uint64{}}
	eachInProduction(tree, func(_ int, marks []uint64) { seen.marks = append(seen.marks, marks...) })
	slices.Sort(seen.marks)
	return seen
}

// NewInProduction returns the indices of the nodes that are in production and
// were not then, in text order. Without a baseline there are none.
func (s *Seen) NewInProduction(tree *notation.Tree) (nodes []int) {
	if s == nil {
		return nil
	}
	eachInProduction(tree, func(node int, marks []uint64) {
		if !slices.ContainsFunc(marks, s.has) {
			nodes = append(nodes, node)
		}
	})
	return nodes
}

func (s *Seen) has(mark uint64) bool {
	_, found := slices.BinarySearch(s.marks, mark)
	return found
}

// eachInProduction gives the marks by which a node is known again: its label
// with its parent's, and its id. So one with an id may be moved or reworded.
func eachInProduction(tree *notation.Tree, visit func(node int, marks []uint64)) {
	labels := make([]uint64, len(tree.Nodes))
	for i := range tree.Nodes {
		node := &tree.Nodes[i]
		if labels[i] = hashOf(node.Label); node.Status != notation.StatusProduction {
			continue
		}
		marks := []uint64{labels[i]}
		if node.Parent != notation.None {
			marks[0] += 31 * labels[node.Parent]
		}
		if node.ID != "" {
			marks = append(marks, hashOf("\n"+node.ID))
		}
		visit(i, marks)
	}
}

func hashOf(text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
}

// MarkSeen makes the present text the baseline of State.Seen. It fails with
// ErrNoSource unless the document is shipped or from a URL.
func (w *Workspace) MarkSeen(done func(error)) {
	d, v, text := w.front, w.front.visit, w.front.buffer.Snapshot()
	done = w.reply(done)
	switch d.kind.(type) {
	case *shippedKind, *urlKind:
	default:
		done(ErrNoSource)
		return
	}
	get(w, &w.settings.lane, func() (*Seen, error) { return d.storeSeen(text) }, func(seen *Seen, err error) {
		if err == nil {
			v.seen = seen
		}
		done(err)
	})
}

// loadSeen reads the baseline. If there is none yet, first becomes it, unless that is nil.
func (d *document) loadSeen(v *visit, first *buffer.Snapshot) {
	read := func() (*Seen, error) {
		stored, err := d.w.profile.Seen(d.id)
		if err != nil {
			return nil, err
		}
		seen := &Seen{}
		if json.Unmarshal([]byte(stored), &seen.marks) == nil {
			return seen, nil
		}
		if first == nil {
			return nil, nil
		}
		return d.storeSeen(first)
	}
	get(d.w, &d.w.settings.lane, read, func(seen *Seen, err error) {
		if d.w.noteProfileError(err); err == nil {
			v.seen = seen
		}
	})
}

// storeSeen runs on the lane of the settings.
func (d *document) storeSeen(text *buffer.Snapshot) (*Seen, error) {
	seen := SeenIn(notation.Parse(text.String()))
	marks, err := json.Marshal(seen.marks)
	if err != nil {
		return nil, err
	}
	return seen, d.w.profile.SetSeen(d.id, string(marks))
}

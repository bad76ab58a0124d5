package outline

import (
	"maps"
	"slices"
	"sync"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Set gives each of the nodes the fields, and changes nothing else.
func (d *Draft) Set(nodes []int, fields ...Field) error {
	if err := d.checkNodes(nodes...); err != nil {
		return err
	}
	w := d.newRewrite()
	for _, f := range fields {
		if f.err != nil {
			return f.err
		}
		ids, err := w.idsOf(f, nodes)
		if err != nil {
			return err
		}
		for _, node := range nodes {
			f.set(w.node(node), ids)
		}
	}
	if err := w.commit(); err != nil {
		return err
	}
	d.putCaretAt(nodes[0])
	return nil
}

// rewrite holds what some nodes are to say, until all of it is written at once.
type rewrite struct {
	*Draft
	want    []notation.Node
	touched map[int]bool
	ids     *notation.IDs // made when first needed
	step    func() string // by which the plan indents
}

func (d *Draft) newRewrite() *rewrite {
	step := sync.OnceValue(func() string { return level(d.text, 0) })
	return &rewrite{Draft: d, want: slices.Clone(d.tree.Nodes), touched: map[int]bool{}, step: step}
}

// node is the node to change. Its lists are shared, so they must be replaced whole.
func (w *rewrite) node(index int) *notation.Node {
	w.touched[index] = true
	return &w.want[index]
}

// idsOf gives the targets of a field ids that name them: one that has none, or
// only that of an earlier node, gets a new one.
func (w *rewrite) idsOf(f Field, nodes []int) (ids []string, err error) {
	if len(f.targets) == 0 {
		return nil, nil
	}
	if err := w.checkNodes(f.targets...); err != nil {
		return nil, err
	}
	changed := map[int]bool{}
	for _, node := range nodes {
		changed[node] = true
	}
	for _, target := range f.targets {
		holder, held := w.tree.Lookup(w.want[target].ID)
		switch {
		case f.drops:
		case changed[target]:
			return nil, ErrOwnDependency
		case w.want[target].ID == "" || held && holder != target:
			if w.ids == nil {
				w.ids = usedIDs("", w.tree)
			}
			w.node(target).ID = w.ids.New(w.want[target].Label)
		}
		ids = append(ids, w.want[target].ID)
	}
	return ids, nil
}

func (w *rewrite) commit() error {
	blocks := lazyBlocks(w.Draft)
	edits, err := w.followIDs(blocks)
	if err != nil {
		return err
	}
	var emptied []block
	for _, index := range slices.Sorted(maps.Keys(w.touched)) {
		have, want, line := &w.tree.Nodes[index], &w.want[index], w.line(index)
		inLine, got, err := line.Set(*want)
		if err != nil {
			return err
		}
		edits = append(edits, inLine...)
		got.Depth, got.Description = have.Depth, have.Description
		if want.Description != have.Description {
			var rewritten []plain.Edit
			rewritten, got.Description = w.describe(line, blocks()[have.ID].ownedBy(index), want.Description)
			edits = append(edits, rewritten...)
			if got.Description == "" {
				emptied = append(emptied, blocks()[have.ID].ownedBy(index)...)
			}
		} else if want.ID != have.ID && blocks()[want.ID] != nil { // it takes over a block that named no node
			got.Description = w.descriptionAfter(index, inLine)
		}
		*want = got
	}
	return w.Draft.commit(w.withoutBlocks(edits, emptied), w.want)
}

// descriptionAfter is a node's description once some edits are made.
func (d *Draft) descriptionAfter(node int, edits []plain.Edit) string {
	if nodes := notation.Parse(plain.Apply(d.text, edits)).Nodes; node < len(nodes) {
		return nodes[node].Description
	}
	return ""
}

// followIDs makes the dependencies and the heads of blocks follow the ids that
// change. It returns the edits for the heads.
func (w *rewrite) followIDs(blocks func() map[string]blockList) (edits []plain.Edit, err error) {
	renamed, given := map[string]string{}, map[string]bool{}
	for index := range w.touched {
		have, want := &w.tree.Nodes[index], &w.want[index]
		if have.ID == want.ID {
			continue
		}
		if _, taken := w.tree.Lookup(want.ID); taken || given[want.ID] && want.ID != "" {
			return nil, ErrIDTaken
		}
		if given[want.ID] = true; want.ID == "" && want.Label == "#"+have.ID {
			return nil, ErrNoLabel
		}
		if holder, _ := w.tree.Lookup(have.ID); holder != index {
			continue
		}
		renamed[have.ID] = want.ID
		for _, b := range blocks()[have.ID] {
			if want.ID == "" && want.Description != "" {
				return nil, ErrIDInUse
			}
			if want.ID != "" {
				edits = append(edits, plain.Edit{Start: b.start + len("#"), End: b.idEnd, Text: want.ID})
			}
		}
	}
	for index := 0; index < len(w.want) && len(renamed) > 0; index++ {
		deps := slices.Clone(w.want[index].Deps)
		for i, id := range deps {
			to, follows := renamed[id]
			if follows && to == "" {
				return nil, ErrIDInUse
			}
			if follows {
				w.node(index).Deps, deps[i] = deps, to
			}
		}
	}
	return edits, nil
}

package diagram

import (
	"maps"

	"werkbaum/internal/i18n"
	"werkbaum/internal/plan"
)

// folds say of some plan nodes whether they are folded, whatever the marks in
// the text say. The maps are never changed, so the builder's goroutine may read them.
type folds struct {
	plain    map[int]bool
	narrowed map[int]bool // these end with the filter
	toggled  int          // the node that the next picture keeps in place
}

func noFolds() folds { return folds{toggled: none} }

func (f folds) inUse(narrowed bool) map[int]bool {
	if narrowed {
		return f.narrowed
	}
	return f.plain
}

// with returns the folds after some nodes of a plan were folded or unfolded.
func (f folds) with(p *plan.Plan, narrowed bool, changed map[int]bool) folds {
	next := map[int]bool{}
	maps.Copy(next, f.inUse(narrowed))
	maps.Copy(next, changed)
	if narrowed {
		f.narrowed = next
		return f
	}
	maps.DeleteFunc(next, func(node int, folded bool) bool { return folded == p.Facts[node].Collapsed })
	f.plain = next
	return f
}

// carried moves the folds to the next plan. Marks that change leave the picture
// as it is, so that nobody folds a branch under somebody else. Only a mark typed
// on the caret's node counts, and a "!!!" unfolds the way to itself.
func (f folds) carried(c succession, caret int) folds {
	if c.before == nil || c.sameNodes() {
		return f
	}
	typed := c.follow(caret) != none && c.before.Tree.Nodes[caret].Fold != c.after.Tree.Nodes[c.follow(caret)].Fold
	next := folds{plain: map[int]bool{}, narrowed: map[int]bool{}, toggled: c.follow(f.toggled)}
	hadFocus := map[int]bool{}
	for node := range c.before.Facts {
		now := c.follow(node)
		if now == none {
			continue
		}
		was, marked := c.before.Facts[node].Collapsed, c.after.Facts[now].Collapsed
		folded, chosen := f.plain[node]
		if !chosen {
			folded = was
		}
		// A node that only now gets children, or has lost them, follows its mark.
		hasChildren := len(c.before.Tree.Nodes[node].Children) > 0 && len(c.after.Tree.Nodes[now].Children) > 0
		if folded != marked && hasChildren && (!typed || was == marked) {
			next.plain[now] = folded
		}
		if folded, chosen := f.narrowed[node]; chosen {
			next.narrowed[now] = folded
		}
		if c.before.Tree.Nodes[node].Focus {
			hadFocus[now] = true
		}
	}
	opened := map[int]bool{}
	for _, node := range focusedNodes(c.after.Tree) {
		for up := node; up != none && !hadFocus[node] && !opened[up]; up = c.after.Tree.Nodes[up].Parent {
			opened[up] = true
			delete(next.plain, up)
		}
	}
	return next
}

// Folding folds and unfolds what the pane shows. That changes no text, unless it is written there.
type Folding struct {
	builder   *builder
	selection *selection
	editor    *editor
}

// Toggle folds or unfolds the selected node.
func (f *Folding) Toggle() {
	if shown := f.selection.Selected; shown != none {
		f.toggle(shown)
	}
}

// CanToggle reports whether the selected node has anything to fold or unfold.
func (f *Folding) CanToggle() bool {
	return f.selection.Selected != none && f.builder.last.CanFold(f.selection.Selected)
}

func (f *Folding) toggle(shown int) {
	if last := f.builder.last; last.CanFold(shown) {
		node := last.Nodes[shown].Index
		f.builder.folds.toggled = node
		f.set(map[int]bool{node: last.IsOpen(shown)})
	}
}

// By folds the whole plan by a preset.
func (f *Folding) By(preset plan.Preset) { f.Exactly(f.builder.last.Plan.CollapsedBy(preset)) }

// AsMarked folds what the marks in the text say.
func (f *Folding) AsMarked() { f.Exactly(f.builder.last.Plan.Collapsed()) }

// Exactly takes for each node of the shown plan whether it is to be folded.
func (f *Folding) Exactly(folded []bool) {
	changed := map[int]bool{}
	for node, fold := range folded {
		if len(f.builder.last.Plan.Tree.Nodes[node].Children) > 0 {
			changed[node] = fold
		}
	}
	f.set(changed)
}

func (f *Folding) set(changed map[int]bool) {
	if b := f.builder; b.last.edition.document == b.document {
		b.folds = b.folds.with(b.last.Plan, b.narrowing.active(), changed)
		b.remember()
		b.rebuild()
	}
}

// Differs reports whether anything is folded otherwise than the text's marks say.
func (f *Folding) Differs() bool { return len(f.builder.folds.plain) > 0 }

// Write puts the folds into the text as marks, so that others first see the plan like this.
func (f *Folding) Write() {
	last := f.builder.last
	want := last.Plan.Collapsed()
	for node, folded := range f.builder.folds.plain {
		want[node] = folded
	}
	edits, err := last.Plan.FoldEdits(last.edition.text, want)
	if err != nil {
		f.editor.host.OnRefused(i18n.T("card.focusInFold"))
		return
	}
	_ = f.editor.send(Edit{Base: last.edition.text, Edits: edits, Caret: KeepCaret}) // which tells the user of an error
}

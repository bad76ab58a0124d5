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
	if c.before == nil || c.sameTree() {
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
		if folded != marked && hasChildren && !(typed && was != marked) {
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

// ToggleFold folds or unfolds the selected node.
func (p *Pane) ToggleFold() {
	if p.HasSelection() {
		p.toggleFold(p.selection.Selected)
	}
}

func (p *Pane) toggleFold(shown int) {
	if p.shown.CanFold(shown) {
		node := p.shown.Nodes[shown].Index
		p.builder.folds.toggled = node
		p.setFolds(map[int]bool{node: p.shown.IsOpen(shown)})
	}
}

// Fold folds the whole plan by a preset.
func (p *Pane) Fold(preset plan.Preset) { p.FoldExactly(p.shown.Plan.CollapsedBy(preset)) }

// FoldExactly takes for each node of the shown plan whether it is to be folded.
func (p *Pane) FoldExactly(folded []bool) {
	changed := map[int]bool{}
	for node, fold := range folded {
		if len(p.shown.Plan.Tree.Nodes[node].Children) > 0 {
			changed[node] = fold
		}
	}
	p.setFolds(changed)
}

func (p *Pane) setFolds(changed map[int]bool) {
	if b := p.builder; p.shown.edition.document == b.document {
		b.folds = b.folds.with(p.shown.Plan, b.narrowing.active(), changed)
		b.rebuild()
	}
}

// HasOwnFolds reports whether anything is folded otherwise than the text's marks say.
func (p *Pane) HasOwnFolds() bool { return len(p.builder.folds.plain) > 0 }

// WriteFolds puts the folds into the text as marks, so that others first see the plan like this.
func (p *Pane) WriteFolds() {
	want := p.shown.Plan.Collapsed()
	for node, folded := range p.builder.folds.plain {
		want[node] = folded
	}
	text := p.shown.edition.text
	edits, err := p.shown.Plan.FoldEdits(text, want)
	if err != nil {
		p.OnRefused(i18n.T("diagram.misread"))
		return
	}
	p.editor.send(Edit{Base: text, Edits: edits, Caret: KeepCaret})
}

package diagram

import (
	"werkbaum/internal/plan"
)

// ToggleFold folds or unfolds the selected node.
func (v *View) ToggleFold() {
	if v.HasSelection() {
		v.toggleFold(v.highlights.Selected)
	}
}

func (v *View) canFold(shown int) bool {
	return v.shown.IsOpen(shown) || v.shown.Nodes[shown].Hidden > 0
}

func (v *View) toggleFold(shown int) {
	if !v.Settled() || !v.canFold(shown) {
		return
	}
	node, fold := v.shown.Nodes[shown].Index, v.shown.IsOpen(shown)
	v.held = node
	want := v.latest.plan.Collapsed()
	want[node] = fold
	folds := v.activeFolds()
	if *folds == nil {
		*folds = make(map[int]bool)
	}
	// This stands until the text says the same, or for good if it cannot.
	(*folds)[node] = fold
	if !v.options.Lens.Active() && v.latest.plan.Facts[node].Collapsed == fold {
		delete(*folds, node)
	}
	v.rebuild()
	v.writeFolds(want)
}

// Fold folds the whole plan by a preset.
func (v *View) Fold(preset plan.Preset) {
	if !v.Settled() {
		return
	}
	p := v.latest.plan
	want, folds := p.CollapsedBy(preset), make(map[int]bool)
	for node, fold := range want {
		if len(p.Tree.Nodes[node].Children) > 0 && (v.options.Lens.Active() || fold != p.Facts[node].Collapsed) {
			folds[node] = fold
		}
	}
	*v.activeFolds() = folds
	v.rebuild()
	v.writeFolds(want)
}

func (v *View) activeFolds() *map[int]bool {
	if v.options.Lens.Active() {
		return &v.lensFolds
	}
	return &v.folds
}

// writeFolds puts a state into the text's marks, if it may and they can express
// it. Otherwise the folds simply stay in memory.
func (v *View) writeFolds(want []bool) {
	if !v.editable || v.options.Lens.Active() {
		return
	}
	text := v.latest.text
	if edits, err := v.latest.plan.FoldEdits(text, want); err == nil && len(edits) > 0 {
		v.OnEdit(Edit{Base: text, Edits: edits, Caret: KeepCaret})
	}
}

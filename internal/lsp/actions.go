package lsp

import (
	"slices"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
)

const actionKind = "refactor.rewrite"

// actions offers what would change something. Editors ask whenever the caret
// moves, so these edits read only the lines around it.
func (d *document) actions(p *params) (any, error) {
	actions := []object{}
	start, end := d.offsets(p.Range)
	lines := d.selectedNodes(start, end)
	wanted := func(kind string) bool { return kind == actionKind || kind == "refactor" }
	if lines == nil || p.Context.Only != nil && !slices.ContainsFunc(p.Context.Only, wanted) {
		return actions, nil
	}
	offer := func(title string, edits []plain.Edit, err error) {
		if err == nil && len(edits) > 0 {
			actions = append(actions, object{"title": title, "kind": actionKind, "edit": d.workspaceEdit(edits)})
		}
	}
	offerForAll := func(title string, edit func(*notation.Line) ([]plain.Edit, error)) {
		var all []plain.Edit
		for i := range lines {
			edits, err := edit(&lines[i])
			if err != nil {
				return
			}
			all = append(all, edits...)
		}
		offer(title, all, nil)
	}
	for status := notation.StatusIdea; status <= notation.StatusDiscarded; status++ {
		offerForAll(status.Box()+" "+phrase.StatusName(status), func(l *notation.Line) ([]plain.Edit, error) { return l.SetStatus(status) })
	}
	for size := notation.SizeXS; size <= notation.SizeXXL; size++ {
		offerForAll(i18n.T("text.size", "Size", size), func(l *notation.Line) ([]plain.Edit, error) { return l.SetSize(size) })
	}
	selection := outline.Selection{Anchor: start, Caret: end}
	if len(lines) == 1 { // it moves with its subtree, also if its whole line is selected
		selection = outline.At(lines[0].IndentEnd)
	}
	for _, move := range []struct {
		title string
		edit  func(string, outline.Selection) (outline.Change, error)
	}{
		{i18n.T("command.moveUp"), outline.MoveUp}, {i18n.T("command.moveDown"), outline.MoveDown},
		{i18n.T("command.indent"), outline.Indent}, {i18n.T("command.outdent"), outline.Outdent},
	} {
		change, err := move.edit(d.text, selection)
		offer(move.title, change.Edits, err)
	}
	return actions, nil
}

// selectedNodes leaves out a last line of which nothing is selected, and offers
// nothing for a selection so large that the answer would hold up the editor.
func (d *document) selectedNodes(start, end int) (lines []notation.Line) {
	const most = 500
	first, last := d.position(start).Line+1, d.position(max(start, end-1)).Line+1
	var numbers []int
	for number := first; number <= last && (d.tree.SeparatorLine == 0 || number < d.tree.SeparatorLine); number++ {
		numbers = append(numbers, number)
	}
	if len(numbers) > most {
		return nil
	}
	for _, node := range outline.OnLines(d.tree, numbers...) {
		lines = append(lines, notation.LineAt(d.text, d.tree.Nodes[node].Offset))
	}
	return lines
}

package ui

import (
	"werkbaum/internal/buffer"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/diagram"
)

// This file has the part of panes that lets the diagram edit the text.

func (p *panes) connectEditing(menus func() command.List) {
	d := p.diagram
	d.Text = func() string { return p.front.text().String() }
	d.SelectedLines = p.selectedLines
	d.OnEdit = p.editFromDiagram
	d.OnUndo = p.editor.Undo
	d.MenuRows = func(place command.Place) (rows command.List) {
		for _, menu := range menus() {
			rows = append(append(rows, menu.Items.For(place)...), separator)
		}
		return rows
	}
}

// selectedLines are 1-based. There are none while the caret stands on a line only by chance.
func (p *panes) selectedLines() (first, last int) {
	text := p.front.space.Buffer()
	if text.Adrift() {
		return 0, 0
	}
	start, end := text.Selection().Range()
	return text.Snapshot().LineAt(start) + 1, text.Snapshot().LineAt(max(start, end-1)) + 1
}

func (p *panes) editFromDiagram(edit diagram.Edit) bool {
	text := p.front.space.Buffer()
	if text.String() != edit.Base {
		return false
	}
	if edit.Caret == diagram.KeepCaret {
		return text.ApplyInPlace(edit.Edits) == nil
	}
	if text.Apply(edit.Edits, buffer.At(edit.Caret)) != nil {
		return false
	}
	p.editor.RevealCaret()
	if edit.Typing {
		p.showText()
	}
	return true
}

// forSeveral makes a command that the text pane does for the caret's node, and
// the diagram where it has several selected.
func (p *panes) forSeveral(one, several func()) func() {
	return func() {
		if p.diagram.Select.HasSeveral() {
			several()
		} else {
			one()
		}
	}
}

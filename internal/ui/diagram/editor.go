package diagram

import (
	"errors"

	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
	"werkbaum/internal/plain"
)

// Edit asks for a change of the text, as one undo step.
type Edit struct {
	Base  string // the text that the offsets refer to
	Edits []plain.Edit
	// Caret is where the caret goes, as an offset in the changed text, or KeepCaret.
	Caret int
	// Typing says that the user has to type there next, so the text pane takes the keyboard.
	Typing bool
}

// KeepCaret leaves the caret where it is.
const KeepCaret = -1

// nodeEdit is a change of a text to the node at a line.
type nodeEdit func(text string, line int) (outline.Change, error)

// afterEdit says what becomes of the caret.
type afterEdit uint8

const (
	caretStays afterEdit = iota
	caretFollows
	userTypes
)

// editor asks the host for changes of the text, or tells the user why there is none.
type editor struct {
	host    *Host
	allowed bool
}

func (e *editor) edit(in *edition, node int, after afterEdit, do nodeEdit) (done bool) {
	change, err := do(in.text, in.plan.Tree.Nodes[node].Line)
	edit := Edit{Base: in.text, Edits: change.Edits, Caret: change.Selection.Caret, Typing: after == userTypes}
	if after == caretStays {
		edit.Caret = KeepCaret
	}
	switch {
	case errors.Is(err, outline.ErrOwnSubtree):
		e.host.OnRefused(i18n.T("diagram.ownSubtree"))
	case err != nil:
		e.host.OnRefused(i18n.T("diagram.misread"))
	default:
		return e.send(edit)
	}
	return false
}

func (e *editor) send(edit Edit) (done bool) {
	switch {
	case !e.allowed:
		e.host.OnRefused(i18n.T("diagram.viewOnly"))
	case len(edit.Edits) == 0 || e.host.OnEdit(edit):
		return true
	default:
		e.host.OnRefused(i18n.T("diagram.textMovedOn"))
	}
	return false
}

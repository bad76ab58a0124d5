package editor

import (
	"strings"

	"werkbaum/internal/buffer"
	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
)

// structural is an edit of the outliner.
type structural func(text string, selection outline.Selection) (outline.Change, error)

func infallible(edit func(string, outline.Selection) outline.Change) structural {
	return func(text string, selection outline.Selection) (outline.Change, error) {
		return edit(text, selection), nil
	}
}

func (e *Editor) apply(edit structural) error {
	b := e.area.buffer
	if b.Adrift() {
		return b.Land()
	}
	change, err := edit(b.String(), outline.Selection(b.Selection()))
	if err != nil || len(change.Edits) == 0 {
		return err
	}
	return b.Apply(change.Edits, buffer.Selection(change.Selection))
}

// restructure makes an edit in which the caret stays with its node.
func (e *Editor) restructure(edit structural) {
	e.command(func() error {
		err := e.apply(edit)
		if e.typedIn != nowhere {
			e.noteTyping()
		}
		return err
	})
}

func (e *Editor) enter() { e.command(func() error { return e.apply(infallible(outline.Enter)) }) }

// Indent indents the caret's node with its subtree, or the selected lines.
func (e *Editor) Indent() { e.restructure(outline.Indent) }

// Outdent is the opposite of Indent.
func (e *Editor) Outdent() { e.restructure(outline.Outdent) }

// MoveUp swaps the caret's node with the sibling above.
func (e *Editor) MoveUp() { e.restructure(outline.MoveUp) }

// MoveDown swaps the caret's node with the sibling below.
func (e *Editor) MoveDown() { e.restructure(outline.MoveDown) }

// ToggleComment turns the selected lines into comments, or back.
func (e *Editor) ToggleComment() { e.restructure(infallible(outline.ToggleComment)) }

// StepStatus gives each selected node the next (1) or the previous (-1) status.
func (e *Editor) StepStatus(direction outline.Direction) {
	e.restructure(func(text string, selection outline.Selection) (outline.Change, error) {
		return outline.StepStatus(text, selection, direction)
	})
}

// StepSize gives each selected node the next (1) or the previous (-1) size.
func (e *Editor) StepSize(direction outline.Direction) {
	e.restructure(func(text string, selection outline.Selection) (outline.Change, error) {
		return outline.StepSize(text, selection, direction)
	})
}

// ToggleDone ticks the selected nodes as done, or takes the ticks back.
func (e *Editor) ToggleDone() { e.restructure(outline.ToggleDone) }

// AddChild starts a last child of the caret's node.
func (e *Editor) AddChild() { e.add(outline.AddChild) }

// AddSibling starts a node after the subtree of the caret's node.
func (e *Editor) AddSibling() { e.add(outline.AddSibling) }

func (e *Editor) add(edit func(text string, line int) (outline.Change, error)) {
	e.command(func() error {
		return e.apply(func(text string, _ outline.Selection) (outline.Change, error) { return edit(text, e.Caret().Line) })
	})
}

// IDAtCaret returns the id, without its "#", that RenameID would rename.
func (e *Editor) IDAtCaret() (id string, ok bool) {
	return outline.IDAt(e.area.buffer.String(), e.area.caret())
}

// CheckID returns the reason for which RenameID would refuse a name, if any.
func (e *Editor) CheckID(name string) error {
	_, err := outline.RenameID(e.area.buffer.String(), outline.Selection(e.area.buffer.Selection()), name)
	return err
}

// RenameID renames the id at the caret and all its uses.
func (e *Editor) RenameID(name string) {
	e.restructure(func(text string, selection outline.Selection) (outline.Change, error) {
		return outline.RenameID(text, selection, name)
	})
}

var errNoDependency error = noDependency{}

// noDependency is about the caret, which only the editor knows, so it words itself.
type noDependency struct{}

func (noDependency) Error() string { return i18n.T("editor.no_dependency") }

// GoToDependency goes to the node that the dependency at the caret names.
func (e *Editor) GoToDependency() {
	e.command(func() error {
		if !e.jumpToDependency() {
			return errNoDependency
		}
		return nil
	})
}

func (e *Editor) followLink() { e.jumpToDependency() }

func (e *Editor) jumpToDependency() bool {
	if e.tree == nil {
		return false
	}
	node, ok := outline.DependencyAt(e.area.buffer.String(), e.area.caret(), e.tree)
	if ok {
		e.jumpToLine(e.tree.Nodes[node].Line - 1)
	}
	return ok
}

func (e *Editor) noteTyping() {
	text := e.area.text()
	e.typedIn = text.LineStart(text.LineAt(e.area.caret()))
}

// mayHoldShortID spares nearly every key from putting the whole text together.
func (e *Editor) mayHoldShortID(offset int) bool {
	text := e.area.text()
	line := text.LineAt(offset)
	return strings.Contains(lineHead(text, text.LineStart(line), text.LineEnd(line)), "#.")
}

func (e *Editor) expandAtColon() error {
	if !e.mayHoldShortID(e.area.caret()) {
		return nil
	}
	return e.apply(infallible(outline.ExpandAtColon))
}

func (e *Editor) typeOverSign() error {
	text := e.area.text()
	line := text.LineAt(e.area.caret())
	// Only so short a line is worth putting the whole text together for.
	if len(strings.TrimSpace(lineHead(text, text.LineStart(line), text.LineEnd(line)))) != len("- |") {
		return nil
	}
	return e.apply(infallible(outline.TypeOverSign))
}

// leaveTypedLine expands the short id of a line that was typed in, once the caret has left it.
func (e *Editor) leaveTypedLine() error {
	text, typedIn := e.area.text(), e.typedIn
	if typedIn == nowhere || text.LineAt(typedIn) == text.LineAt(e.area.caret()) {
		return nil
	}
	if e.typedIn = nowhere; e.area.locked || !e.mayHoldShortID(typedIn) {
		return nil
	}
	return e.apply(func(text string, selection outline.Selection) (outline.Change, error) {
		return outline.ExpandLine(text, selection, typedIn), nil
	})
}

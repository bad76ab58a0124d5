package editor

import (
	"strings"

	"werkbaum/internal/buffer"
	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
)

// Outliner has the commands of the text pane that act on nodes.
type Outliner struct{ editor *Editor }

// structural is an edit of the outliner.
type structural func(text string, selection outline.Selection) (outline.Change, error)

func infallible(edit func(string, outline.Selection) outline.Change) structural {
	return func(text string, selection outline.Selection) (outline.Change, error) {
		return edit(text, selection), nil
	}
}

func (o *Outliner) apply(edit structural) error {
	b := o.editor.area.buffer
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
func (o *Outliner) restructure(edit structural) {
	o.editor.command(func() error {
		err := o.apply(edit)
		if o.editor.typedIn != nowhere {
			o.noteTyping()
		}
		return err
	})
}

func (o *Outliner) enter() {
	o.editor.command(func() error { return o.apply(infallible(outline.Enter)) })
}

// Indent indents the caret's node with its subtree, or the selected lines.
func (o *Outliner) Indent() { o.restructure(outline.Indent) }

// Outdent is the opposite of Indent.
func (o *Outliner) Outdent() { o.restructure(outline.Outdent) }

// MoveUp swaps the caret's node with the sibling above.
func (o *Outliner) MoveUp() { o.restructure(outline.MoveUp) }

// MoveDown swaps the caret's node with the sibling below.
func (o *Outliner) MoveDown() { o.restructure(outline.MoveDown) }

// ToggleComment turns the selected lines into comments, or back.
func (o *Outliner) ToggleComment() { o.restructure(infallible(outline.ToggleComment)) }

// StepStatus gives each selected node the next (1) or the previous (-1) status.
func (o *Outliner) StepStatus(direction outline.Direction) {
	o.restructure(func(text string, selection outline.Selection) (outline.Change, error) {
		return outline.StepStatus(text, selection, direction)
	})
}

// StepSize gives each selected node the next (1) or the previous (-1) size.
func (o *Outliner) StepSize(direction outline.Direction) {
	o.restructure(func(text string, selection outline.Selection) (outline.Change, error) {
		return outline.StepSize(text, selection, direction)
	})
}

// ToggleDone ticks the selected nodes as done, or takes the ticks back.
func (o *Outliner) ToggleDone() { o.restructure(outline.ToggleDone) }

// AddChild starts a last child of the caret's node.
func (o *Outliner) AddChild() { o.add(outline.AddChild) }

// AddSibling starts a node after the subtree of the caret's node.
func (o *Outliner) AddSibling() { o.add(outline.AddSibling) }

func (o *Outliner) add(edit func(text string, line int) (outline.Change, error)) {
	o.editor.command(func() error {
		return o.apply(func(text string, _ outline.Selection) (outline.Change, error) {
			return edit(text, o.editor.Caret().Line)
		})
	})
}

// IDAtCaret returns the id, without its "#", that RenameID would rename.
func (o *Outliner) IDAtCaret() (id string, ok bool) {
	return outline.IDAt(o.editor.area.buffer.String(), o.editor.area.caret())
}

// CheckID returns the reason for which RenameID would refuse a name, if any.
func (o *Outliner) CheckID(name string) error {
	_, err := outline.RenameID(o.editor.area.buffer.String(), outline.Selection(o.editor.area.buffer.Selection()), name)
	return err
}

// RenameID renames the id at the caret and all its uses.
func (o *Outliner) RenameID(name string) {
	o.restructure(func(text string, selection outline.Selection) (outline.Change, error) {
		return outline.RenameID(text, selection, name)
	})
}

var errNoDependency error = noDependency{}

// noDependency is about the caret, which only the editor knows, so it words itself.
type noDependency struct{}

func (noDependency) Error() string { return i18n.T("editor.no_dependency") }

// GoToDependency goes to the node that the dependency at the caret names.
func (o *Outliner) GoToDependency() {
	o.editor.command(func() error {
		if !o.jumpToDependency() {
			return errNoDependency
		}
		return nil
	})
}

func (e *Editor) followLink() { e.Outline.jumpToDependency() }

func (o *Outliner) jumpToDependency() bool {
	if o.editor.tree == nil {
		return false
	}
	node, ok := outline.DependencyAt(o.editor.area.buffer.String(), o.editor.area.caret(), o.editor.tree)
	if ok {
		o.editor.jumpToLine(o.editor.tree.Nodes[node].Line - 1)
	}
	return ok
}

func (o *Outliner) noteTyping() {
	text := o.editor.area.text()
	o.editor.typedIn = text.LineStart(text.LineAt(o.editor.area.caret()))
}

// mayHoldShortID spares nearly every key from putting the whole text together.
func (o *Outliner) mayHoldShortID(offset int) bool {
	text := o.editor.area.text()
	line := text.LineAt(offset)
	return strings.Contains(lineHead(text, text.LineStart(line), text.LineEnd(line)), "#.")
}

func (o *Outliner) expandAtColon() error {
	if !o.mayHoldShortID(o.editor.area.caret()) {
		return nil
	}
	return o.apply(infallible(outline.ExpandAtColon))
}

func (o *Outliner) typeOverSign() error {
	text := o.editor.area.text()
	line := text.LineAt(o.editor.area.caret())
	// Only so short a line is worth putting the whole text together for.
	if len(strings.TrimSpace(lineHead(text, text.LineStart(line), text.LineEnd(line)))) != len("- |") {
		return nil
	}
	return o.apply(infallible(outline.TypeOverSign))
}

// leaveTypedLine expands the short id of a line that was typed in, once the caret has left it.
func (o *Outliner) leaveTypedLine() error {
	text, typedIn := o.editor.area.text(), o.editor.typedIn
	if typedIn == nowhere || text.LineAt(typedIn) == text.LineAt(o.editor.area.caret()) {
		return nil
	}
	if o.editor.typedIn = nowhere; o.editor.area.locked || !o.mayHoldShortID(typedIn) {
		return nil
	}
	return o.apply(func(text string, selection outline.Selection) (outline.Change, error) {
		return outline.ExpandLine(text, selection, typedIn), nil
	})
}

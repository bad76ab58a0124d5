package diagram

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plain"
	"werkbaum/internal/wording"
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

// target is some nodes of one version of the text. An edit finds them again in
// the text as it is by then.
type target struct {
	document int
	tree     *notation.Tree
	nodes    []int
}

// label is that of the first node.
func (t target) label() string { return t.tree.Nodes[t.nodes[0]].Label }

// draftEdit changes some nodes of a draft, and returns those to select afterwards, or nil.
type draftEdit func(d *outline.Draft, nodes []int) (selected []int, err error)

func setting(fields ...outline.Field) draftEdit {
	return func(d *outline.Draft, nodes []int) ([]int, error) { return nil, d.Set(nodes, fields...) }
}

// Why an edit could not be tried at all.
var (
	errViewOnly = errors.New("the document is only viewed")
	errMovedOn  = errors.New("the text has changed meanwhile")
)

// editor asks the host for changes of the text, or tells the user why there is none.
type editor struct {
	host     *Host
	focused  func() bool // if the keyboard is elsewhere, no edit moves the caret
	allowed  bool
	document int
	// last is what the latest edit wants selected, for the picture that shows its text.
	last target
}

// present finds a target's nodes in the text as it is now.
func (e *editor) present(t target) (target, error) {
	text := e.host.Text()
	switch {
	case t.document != e.document:
		return t, errMovedOn
	case text == t.tree.Text():
		return t, nil
	}
	now := target{t.document, notation.Parse(text), make([]int, len(t.nodes))}
	pairs := change.Match(t.tree, now.tree)
	for i, node := range t.nodes {
		now.nodes[i] = pairs.After(node)
	}
	if slices.Contains(now.nodes, none) {
		return t, errMovedOn
	}
	return now, nil
}

// edit makes one undo step, and returns its nodes in the new text: those that
// it selects, else those it was given. It has told the user of any error.
func (e *editor) edit(t target, do draftEdit) (target, error) {
	t, err := e.present(t)
	if err != nil {
		return t, e.refuse(err)
	}
	d := outline.NewDraft(t.tree)
	selected, err := do(d, t.nodes)
	if err != nil {
		return t, e.refuse(err)
	}
	edit, after := Edit{Base: t.tree.Text(), Edits: d.Change().Edits, Caret: KeepCaret}, target{t.document, d.Tree(), t.nodes}
	if d.Text() != after.tree.Text() { // a draft ends its last line for as long as it works
		after.tree = notation.Parse(d.Text())
	}
	if len(selected) > 0 {
		after.nodes = selected
	}
	if len(selected) > 0 && e.focused() {
		line := notation.LineAt(after.tree.Text(), after.tree.Nodes[selected[0]].Offset)
		edit.Caret, e.last = line.Head().End, after
	}
	return after, e.send(edit)
}

func (e *editor) send(edit Edit) error {
	switch {
	case !e.allowed:
		return e.refuse(errViewOnly)
	case len(edit.Edits) > 0 && !e.host.OnEdit(edit):
		return e.refuse(errMovedOn)
	}
	return nil
}

// refuse tells the user of an error, and returns it.
func (e *editor) refuse(err error) error {
	switch {
	case errors.Is(err, errViewOnly):
		e.host.OnRefused(i18n.T("diagram.viewOnly"))
	case errors.Is(err, errMovedOn):
		e.host.OnRefused(i18n.T("diagram.textMovedOn"))
	default:
		e.host.OnRefused(wording.Error(err))
	}
	return err
}

// writer makes the Write of a field from a function that reads what was typed. The target follows each write.
func (e *editor) writer(t *target, read func(typed string) (draftEdit, error)) func(string) bool {
	return func(typed string) bool {
		do, err := read(typed)
		if err != nil {
			e.host.OnRefused(err.Error())
			return false
		}
		after, err := e.edit(*t, do)
		if err == nil {
			*t = after
		}
		return err == nil || e.rescue(typed, err)
	}
}

// undo takes back the edit that has given a target, unless anything has happened since.
func (e *editor) undo(after target) (undone bool) {
	untouched := e.allowed && e.focused() && after.document == e.document && e.host.Text() == after.tree.Text()
	if untouched {
		e.host.OnUndo()
	}
	return untouched
}

// labelKeeper makes the Keep of a label. It stores all that is typed as text,
// since half a mark, such as "@be", must not count. Nothing that fails is told.
func (e *editor) labelKeeper(t *target) func(string) func() {
	relabel := func(t target, label string) (after target, changed bool) {
		d := outline.NewDraft(t.tree)
		if !e.allowed || d.Set(t.nodes, outline.Label(label)) != nil || d.Text() == t.tree.Text() {
			return t, false
		}
		after, err := e.edit(t, setting(outline.Label(label)))
		return after, err == nil
	}
	return func(typed string) func() {
		before, err := e.present(*t)
		if err != nil {
			return nil
		}
		kept, changed := relabel(before, typed)
		if !changed {
			return nil
		}
		return func() {
			if e.undo(kept) {
				return
			}
			if now, err := e.present(kept); err == nil && now.label() == kept.label() {
				relabel(now, before.label())
			}
		}
	}
}

// rescue puts typed text that has nowhere to go on the clipboard, and reports
// whether that was the trouble. With any other, the user can correct the text.
func (e *editor) rescue(typed string, err error) bool {
	lost := errors.Is(err, errMovedOn) || errors.Is(err, errViewOnly)
	if lost && typed != "" {
		fyne.CurrentApp().Clipboard().SetContent(typed)
		e.host.OnRefused(i18n.T("card.rescued"))
	}
	return lost
}

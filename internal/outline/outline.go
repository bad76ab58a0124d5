// Package outline holds the edits that an outliner makes, each as a pure
// function from a text to a list of edits. It knows the line format only
// through package notation.
//
// An edit keeps every byte that it need not change. Those bound to keys read
// only the lines around the caret, so they cost little in a plan of any size.
//
// The text pane names a place by a Selection. Everything else edits by node,
// through a Draft.
package outline

import (
	"errors"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// The reasons for which an edit is refused.
var (
	ErrNoNode     = notation.ErrNoNode
	ErrMisread    = notation.ErrMisread
	ErrNoSibling  = errors.New("the node has no sibling on that side")
	ErrTopLevel   = errors.New("already at the top level")
	ErrOwnSubtree = errors.New("a node cannot move into its own subtree")
	ErrNoID       = errors.New("there is no id to rename")
	ErrInvalidID  = errors.New(`an id consists of letters, digits, ".", "_" and "-", and does not end in "."`)
	ErrIDTaken    = errors.New("another node has that id")

	ErrIDInUse       = errors.New("a dependency or a description block still names that id")
	ErrNoLabel       = errors.New("a node needs a label")
	ErrInvalidLink   = errors.New("a link starts with http:// or https://")
	ErrInvalidName   = errors.New(`a person or keyword needs a letter or digit, and days and dates are no keywords`)
	ErrInvalidDays   = errors.New("days are a number from 0 to 10,000")
	ErrOwnDependency = errors.New("a node cannot depend on itself")
)

// Selection is a range of the text in bytes. It is empty if both ends are equal.
type Selection struct {
	Anchor, Caret int
}

// At is the empty selection at an offset.
func At(offset int) Selection { return Selection{offset, offset} }

func (s Selection) start() int { return min(s.Anchor, s.Caret) }
func (s Selection) end() int   { return max(s.Anchor, s.Caret) }

// Change is one undo step. It has no edits if there is nothing to change.
type Change struct {
	Edits     []plain.Edit
	Selection Selection // in the text after the edits
}

// carrying is the change that leaves the selection with the text it was on.
func carrying(selection Selection, edits []plain.Edit) Change {
	return Change{edits, Selection{plain.MapOffset(selection.Anchor, edits), plain.MapOffset(selection.Caret, edits)}}
}

// typing is the change that replaces a range and leaves the caret after the new text.
func typing(start, end int, text string) Change {
	return Change{[]plain.Edit{{Start: start, End: end, Text: text}}, At(start + len(text))}
}

func insertion(at int, text string) plain.Edit { return plain.Edit{Start: at, End: at, Text: text} }

package change

import (
	"slices"
	"strings"
	"sync"

	"werkbaum/internal/plain"
)

// Side is one of the two texts that a merge joins.
type Side uint8

// The sides. Where both added lines at one place, theirs come first.
const (
	Ours Side = iota
	Theirs
	base // the text that both started from
)

func (s Side) other() Side { return 1 - s }

// Cause tells why a conflict is one.
type Cause uint8

// The causes.
const (
	BothChanged     Cause = iota // a field, in two ways
	BothMoved                    // to two parents; fields may differ too
	Circle                       // each side moved one node below the other
	RemovedByOurs                // and changed or given children by theirs
	RemovedByTheirs              // and changed or given children by ours
)

// Conflict is a node on which the sides disagree.
type Conflict struct {
	Cause Cause
	Label string
	// Sides is the node as each Side has it.
	Sides [2]Version
}

// Version is what one side made of a node.
type Version struct {
	Line   int    // in that side's text; 0 if the side does not have the node
	Text   string // its lines, and for a branch those that the other side would lose
	Parent string // the label of its parent; empty for a root
}

// Merged is the outcome of a merge. It is immutable.
type Merged struct {
	// Conflicts are in text order. Everything else has been merged.
	Conflicts []Conflict

	ours   string
	plain  string  // the result, if there was nothing to join
	merger *merger // nil in that case
}

// Merge joins the changes that two texts made to base, by node and by field.
// What both did alike counts once, except that two new empty items stay two.
func Merge(base, ours, theirs string) *Merged { return merge(base, ours, theirs, saved) }

// MergeTyping is Merge for texts that two people are typing in right now. Their
// new lines stay apart even while they read the same, as "- a" and "- a" do on
// the way to "- anna" and "- alice".
func MergeTyping(base, ours, theirs string) *Merged { return merge(base, ours, theirs, typing) }

// mode tells how the three texts of a merge came about.
type mode uint8

const (
	saved    mode = iota
	typing        // new lines are never the same line
	baseless      // nobody knows the base, so each difference is a conflict
)

func merge(baseText, ours, theirs string, mode mode) *Merged {
	switch {
	case theirs == baseText:
		return &Merged{ours: ours, plain: ours}
	case ours == baseText && mode != baseless:
		return &Merged{ours: ours, plain: theirs}
	}
	m := newMerger([3]string{Ours: ours, Theirs: theirs, base: baseText}, mode)
	return &Merged{Conflicts: m.conflicts, ours: ours, merger: m}
}

// Text is the merged text in which one side wins every conflict.
func (m *Merged) Text(winner Side) string { return m.Resolve(m.All(winner)) }

// All is the choice of one side for every conflict.
func (m *Merged) All(winner Side) []Side { return slices.Repeat([]Side{winner}, len(m.Conflicts)) }

// Resolve is the merged text in which choices[i] wins Conflicts[i].
func (m *Merged) Resolve(choices []Side) string {
	if m.merger == nil {
		return m.plain
	}
	return m.merger.textOf(m.merger.write(choices))
}

// Trail leads from our text to what Resolve gives. Unlike [Follow] it knows
// which of two new lines that read the same is ours.
func (m *Merged) Trail(choices []Side) *Trail {
	if m.merger == nil {
		return Follow(m.ours, m.plain)
	}
	pieces := m.merger.write(choices)
	text := m.merger.textOf(pieces)
	ours, merged := m.merger.sides[Ours], readOutline(text)
	to, line := slices.Repeat([]int{none}, len(ours.items)), 1
	for _, p := range pieces {
		if i := m.merger.entries[p.entry].at[Ours]; i != none {
			to[i] = merged.itemAt(line)
		}
		line += plain.CountLines(p.text)
	}
	return newTrail(m.ours, text, ours, merged, to)
}

func (m *merger) textOf(pieces []piece) string {
	size := 0
	for _, p := range pieces {
		size += len(p.indent) + len(p.text)
	}
	var text strings.Builder
	text.Grow(size)
	writePieces(&text, pieces)
	return m.form.apply(text.String())
}

// An entry is one item in all the texts that have it.
type entry struct {
	at     [3]int // its index in the outline of each Side and of the base, or none
	role   role
	parent [2]int // the entry that it belongs under if a Side wins its place; none for none
	// text is its lines as they are if a Side wins its fields.
	text [2]wording
	// notesAt is the entry that has its notes instead, unless that is left out, or none.
	notesAt int

	// The conflicts that decide on its fields, its place and its removal, or none.
	fields, place, removal int
}

func (e *entry) in(s Side) bool { return e.at[s] != none }

// merger holds all that is known about a merge before anybody has chosen.
type merger struct {
	mode      mode
	form      form
	sides     [3]*outline
	entries   []entry  // the top is 0
	entryOf   [3][]int // for each item of each outline
	conflicts []Conflict
}

func newMerger(texts [3]string, mode mode) *merger {
	m := &merger{mode: mode}
	m.form, texts = commonForm(texts)
	matches := m.read(texts)
	if mode != baseless && followRenames(&texts, matches) {
		matches = m.read(texts)
	}
	m.makeEntries(matches)
	for e := 1; e < len(m.entries); e++ {
		m.mergePlace(e)
		m.mergeText(e)
	}
	m.findSharedNotes()
	m.findRemovalConflicts()
	m.findCircles()
	m.sortConflicts()
	return m
}

// read reads the three texts, and matches the base with each Side.
func (m *merger) read(texts [3]string) (matches [2]*matcher) {
	var work sync.WaitGroup
	for s, text := range texts {
		work.Go(func() { m.sides[s] = readOutline(text) })
	}
	work.Wait()
	for s := range matches {
		// Each gets a base of its own, since an outline remembers its hashes.
		work.Go(func() { matches[s] = match(&outline{items: m.sides[base].items}, m.sides[s]) })
	}
	work.Wait()
	return matches
}

// item returns an entry's item on a side that has it.
func (m *merger) item(e int, s Side) *item { return &m.sides[s].items[m.entries[e].at[s]] }

// parentOn returns the entry that is an entry's parent on a side, or none.
func (m *merger) parentOn(e int, s Side) int {
	if e == 0 || !m.entries[e].in(s) {
		return none
	}
	return m.entryOf[s][m.item(e, s).parent]
}

// holder returns a side that has the entry, the preferred one if it does.
func (m *merger) holder(e int, preferred Side) Side {
	switch en := &m.entries[e]; {
	case en.in(preferred):
		return preferred
	case en.in(preferred.other()):
		return preferred.other()
	}
	return base
}

// pick is the rule of every three-way merge: the side that changed a value has
// its way. It returns which side's value holds if each Side wins a conflict.
func pick[T comparable](was, ours, theirs T, baseKnown bool) (from [2]Side) {
	switch {
	case ours == theirs, baseKnown && theirs == was:
		return [2]Side{Ours, Ours}
	case baseKnown && ours == was:
		return [2]Side{Theirs, Theirs}
	}
	return [2]Side{Ours, Theirs}
}

func (m *merger) mergePlace(e int) {
	en := &m.entries[e]
	parents := [2]int{m.parentOn(e, m.holder(e, Ours)), m.parentOn(e, m.holder(e, Theirs))}
	from := pick(m.parentOn(e, base), parents[Ours], parents[Theirs], m.mode != baseless)
	en.parent = [2]int{parents[from[Ours]], parents[from[Theirs]]}
	switch {
	case from[Ours] == from[Theirs]:
	case en.role.loose():
		en.parent[Theirs] = en.parent[Ours]
	default:
		en.place = m.addConflict(BothMoved, e)
	}
}

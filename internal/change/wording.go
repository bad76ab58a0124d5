package change

import (
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/linediff"
	"werkbaum/internal/notation"
)

// wording is an item's lines. Those after the first are indented for an item
// at indent.
type wording struct {
	indent, body, notes string
	dangles             bool
}

// at returns the wording as it is for an item at another indentation.
func (w wording) at(indent string) wording {
	if indent != w.indent {
		_, second := notation.LineEnd(w.body, 0)
		w.body = w.body[:second] + shift(w.body[second:], w.indent, indent)
		w.indent, w.notes = indent, shift(w.notes, w.indent, indent)
	}
	return w
}

func shift(lines, from, to string) string {
	var shifted strings.Builder
	for _, line := range linediff.Split(lines) {
		if rest, ok := strings.CutPrefix(line, from); ok && strings.TrimSpace(line) != "" {
			line = to + rest
		}
		shifted.WriteString(line)
	}
	return shifted.String()
}

func (it *item) wording() wording { return wording{it.indent, it.body, it.notes, it.dangles} }

// mergeText merges an entry's line and its notes.
func (m *merger) mergeText(e int) {
	en := &m.entries[e]
	if !en.in(Ours) || !en.in(Theirs) {
		w := m.item(e, m.holder(e, Ours)).wording()
		en.text = [2]wording{w, w}
		return
	}
	ours := m.item(e, Ours).wording()
	theirs, was := m.item(e, Theirs).wording().at(ours.indent), wording{}
	if en.in(base) {
		was = m.item(e, base).wording().at(ours.indent)
	}
	known := m.mode != baseless
	if from := pick(was, ours, theirs, known); from[Ours] == from[Theirs] {
		w := m.item(e, from[Ours]).wording()
		en.text = [2]wording{w, w}
		return
	}
	bodies, notes := mergeBodies(en.role, was.body, ours.body, theirs.body, known), mergeNotes(was.notes, ours.notes, theirs.notes, known)
	for s := range en.text {
		en.text[s] = wording{ours.indent, bodies[s], notes[s], (ours.dangles || theirs.dangles) && dangles(bodies[s]+notes[s])}
	}
	switch {
	case en.text[Ours] == en.text[Theirs]:
	case en.place != none:
		en.fields = en.place
	default:
		en.fields = m.addConflict(BothChanged, e)
	}
}

// dangles reports whether the last of some lines would take in a further one.
func dangles(lines string) bool {
	last := notation.LineAt(lines, len(lines))
	return last.Start < len(lines)
}

// mergeBodies returns an item's line as it is if each Side wins.
func mergeBodies(role role, was, ours, theirs string, baseKnown bool) [2]string {
	bodies := [2]string{ours, theirs}
	from := pick(was, ours, theirs, baseKnown)
	if from[Ours] != from[Theirs] {
		from = pick(strings.TrimSpace(was), strings.TrimSpace(ours), strings.TrimSpace(theirs), baseKnown)
	}
	if from[Ours] != from[Theirs] && role == roleNode {
		return mergeFields(was, ours, theirs, baseKnown)
	}
	return [2]string{bodies[from[Ours]], bodies[from[Theirs]]}
}

// mergeNotes merges by lines, and returns them as they are if each Side wins.
// What both added at one place is a conflict, since it is one description.
func mergeNotes(was, ours, theirs string, baseKnown bool) [2]string {
	texts := [3]string{Ours: ours, Theirs: theirs, base: was}
	var lines, keys [3][]string
	for s, text := range texts {
		lines[s] = linediff.Split(text)
		for _, line := range lines[s] {
			keys[s] = append(keys[s], strings.TrimSpace(line))
		}
	}
	if !baseKnown {
		if slices.Equal(keys[Ours], keys[Theirs]) {
			theirs = ours
		}
		return [2]string{ours, theirs}
	}
	var merged [2]strings.Builder
	var done [3]int
	// take merges the lines from done up to these.
	take := func(ends [3]int) {
		part := func(of [3][]string, s Side) string {
			return strings.Join(of[s][done[s]:ends[s]], "\n") + strconv.Itoa(ends[s]-done[s])
		}
		from := pick(part(lines, base), part(lines, Ours), part(lines, Theirs), true)
		if from[Ours] != from[Theirs] {
			from = pick(part(keys, base), part(keys, Ours), part(keys, Theirs), true)
		}
		for winner, s := range from {
			merged[winner].WriteString(strings.Join(lines[s][done[s]:ends[s]], ""))
		}
		done = ends
	}
	// A place between two lines of the base is safe to cut at if each side has
	// kept a line next to it.
	kept := [2][]int{linediff.Kept(keys[base], keys[Ours]), linediff.Kept(keys[base], keys[Theirs])}
	for i := 0; i <= len(keys[base]); i++ {
		oursEarly, oursLate := placesAt(kept[Ours], i, len(keys[Ours]))
		theirsEarly, theirsLate := placesAt(kept[Theirs], i, len(keys[Theirs]))
		if oursEarly != none && theirsEarly != none {
			take([3]int{Ours: oursEarly, Theirs: theirsEarly, base: i})
			take([3]int{Ours: oursLate, Theirs: theirsLate, base: i})
		}
	}
	return [2]string{merged[Ours].String(), merged[Theirs].String()}
}

// placesAt finds the place before line i of the base in a side that has count
// lines. There are two if the side added lines there, and none inside a change.
func placesAt(kept []int, i, count int) (early, late int) {
	early, late = 0, count
	if i > 0 {
		if early = kept[i-1]; early != none {
			early++
		}
	}
	if i < len(kept) {
		late = kept[i]
	}
	if early == none || late == none {
		return max(early, late), max(early, late)
	}
	return early, late
}

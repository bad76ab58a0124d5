package change

import (
	"strings"

	"werkbaum/internal/linediff"
	"werkbaum/internal/notation"
)

// MarkerSize is the usual length of git's conflict markers.
const MarkerSize = 7

// Marked is the merged text with git's markers of this size around the nodes in
// conflict. Keeping the upper half of each gives Text(Ours), and the lower half
// Text(Theirs). A node that was moved to two parents is marked in both places.
func (m *Merged) Marked(oursName, theirsName string, size int) string {
	if len(m.Conflicts) == 0 {
		return m.Text(Ours)
	}
	var pieces [2][]piece
	for s := range pieces {
		pieces[s] = m.merger.write(m.All(Side(s)))
	}
	// A contested piece must not count as common, or its neighbours would be
	// shown as moving around it.
	for i := range pieces[Theirs] {
		if pieces[Theirs][i].contested {
			pieces[Theirs][i].entry = none
		}
	}
	var text strings.Builder
	write := func(pieces []piece) { writePieces(&text, pieces) }
	form := m.merger.form
	marker := func(sign, name string) {
		text.WriteString(strings.TrimSpace(strings.Repeat(sign, size)+" "+name) + form.lineEnd)
	}
	done := 0
	for _, hunk := range linediff.Hunks(pieces[Ours], pieces[Theirs]) {
		write(pieces[Ours][done:hunk.AStart])
		marker("<", oursName)
		write(pieces[Ours][hunk.AStart:hunk.AEnd])
		marker("=", "")
		write(pieces[Theirs][hunk.BStart:hunk.BEnd])
		marker(">", theirsName)
		done = hunk.AEnd
	}
	write(pieces[Ours][done:])
	return form.apply(text.String())
}

// Unmarked is a text with git's conflict markers, read back into choices.
type Unmarked struct {
	*Merged
	// Names are what the markers call each Side, such as "HEAD".
	Names [2]string
	// LacksBase tells that the markers did not hold the text that both sides started from.
	LacksBase bool

	ours, theirs string
}

// Since asks only about real conflicts, given the text that both sides started from.
func (u *Unmarked) Since(base string) *Unmarked {
	return &Unmarked{Merged: Merge(base, u.ours, u.theirs), Names: u.Names, ours: u.ours, theirs: u.theirs}
}

// ReadMarkers turns a text with git's conflict markers into a choice for each
// node that differs between their halves. If the markers hold the base too, as
// with git's style diff3, only real conflicts are left, and maybe none. It
// returns nil for a text without markers.
func ReadMarkers(text string) *Unmarked {
	halves, ok := splitMarked(text)
	if !ok {
		return nil
	}
	u := &Unmarked{Names: halves.names, LacksBase: true, ours: halves.texts[Ours].String(), theirs: halves.texts[Theirs].String()}
	if halves.baseKnown {
		return u.Since(halves.texts[base].String())
	}
	u.Merged = merge(u.ours, u.ours, u.theirs, baseless)
	return u
}

// halves are the whole texts that a marked text stands for.
type halves struct {
	texts     [3]strings.Builder
	names     [2]string
	baseKnown bool
}

func splitMarked(text string) (h *halves, ok bool) {
	if !strings.Contains(text, strings.Repeat("<", MarkerSize)) {
		return nil, false
	}
	h = &halves{baseKnown: true}
	common := func(lines ...string) {
		for _, line := range lines {
			for s := range h.texts {
				h.texts[s].WriteString(line)
			}
		}
	}
	if rest, marked := strings.CutPrefix(text, byteOrderMark); marked {
		common(byteOrderMark)
		text = rest
	}
	lines := linediff.Split(text)
	done, opening, baseLine, middle := 0, none, none, none
	for i, line := range lines {
		switch sign, name := markerOf(line); {
		case sign == '<':
			opening, baseLine, middle = i, none, none
		case sign == '|' && opening != none && middle == none:
			baseLine = i
		case sign == '=' && opening != none && middle == none:
			middle = i
		case sign == '>' && middle != none:
			common(lines[done:opening]...)
			if baseLine == none {
				baseLine, h.baseKnown = middle, false
			}
			h.texts[Ours].WriteString(strings.Join(lines[opening+1:baseLine], ""))
			h.texts[base].WriteString(strings.Join(lines[min(baseLine+1, middle):middle], ""))
			h.texts[Theirs].WriteString(strings.Join(lines[middle+1:i], ""))
			_, h.names[Ours] = markerOf(lines[opening])
			h.names[Theirs] = name
			done, opening, middle, ok = i+1, none, none, true
		}
	}
	common(lines[done:]...)
	return h, ok
}

// markerOf returns the character that a marker line repeats, else 0, and its name.
func markerOf(line string) (sign byte, name string) {
	if !notation.IsConflictMarker(withoutLineEnd(line)) {
		return 0, ""
	}
	return line[0], strings.TrimSpace(strings.TrimLeft(line, line[:1]))
}

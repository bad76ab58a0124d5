package live

// This file notices when the server's text loses what this writer had sent. The
// web editor's "Keep Mine" does that: it sends a whole text, made before that work came.

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"werkbaum/internal/linediff"
)

// Setback is a loss of text that the server had. The editor's text from before is rescued.
type Setback int

// The setbacks, the worse one last.
const (
	NoSetback Setback = iota
	TakenBack         // somebody's patch has removed or reverted lines that this writer sent
	WentBack          // the server has gone back to a backup
)

// TakeSetback returns the worst since it was last called.
func (m *Machine) TakeSetback() Setback {
	setback := m.setback
	m.setback = NoSetback
	return setback
}

// Written is what a writer's recent patches have done, as marks of lines joined
// by spaces, the newest last. It is a string so that states can be compared.
type Written struct {
	Added    string `json:"added,omitempty"`
	Replaced string `json:"replaced,omitempty"`
	At       int64  `json:"at,omitempty"` // of the latest patch, in Unix seconds
}

const (
	// mostMarks keeps the record small. A patch that takes back more takes back these too.
	mostMarks = 1000
	// workingPause is the pause after which earlier lines count as everybody's.
	workingPause = 24 * time.Hour
)

// changedLines returns the marks of the lines that leave and come in each place.
// Blank lines and indentation do not count.
func changedLines(before, after string) (left, came [][]string) {
	marks := func(lines []string) (marks []string) {
		for _, line := range lines {
			if line = strings.TrimSpace(line); line != "" {
				hash := fnv.New32a()
				hash.Write([]byte(line))
				marks = append(marks, fmt.Sprintf("%08x", hash.Sum32()))
			}
		}
		return marks
	}
	a, b := Lines(before), Lines(after)
	for _, hunk := range linediff.Hunks(a, b) {
		left, came = append(left, marks(a[hunk.AStart:hunk.AEnd])), append(came, marks(b[hunk.BStart:hunk.BEnd]))
	}
	return left, came
}

func counted(marks ...[]string) map[string]int {
	counts := map[string]int{}
	for _, mark := range slices.Concat(marks...) {
		counts[mark]++
	}
	return counts
}

// with adds a patch that led from one text to another. Its time is zero if it is not known.
func (w Written) with(before, after string, at time.Time) Written {
	if !at.IsZero() {
		if w.At != 0 && at.Sub(time.Unix(w.At, 0)) > workingPause {
			w = Written{}
		}
		w.At = at.Unix()
	}
	left, came := changedLines(before, after)
	gone, here := counted(left...), counted(came...)
	// A line that both left and came was only moved.
	added := slices.DeleteFunc(slices.Concat(came...), func(mark string) bool { return here[mark] <= gone[mark] })
	replaced := slices.DeleteFunc(slices.Concat(left...), func(mark string) bool { return gone[mark] <= here[mark] })
	still := slices.DeleteFunc(strings.Fields(w.Added), func(mark string) bool { return gone[mark] > here[mark] })
	newest := func(marks []string) string { return strings.Join(marks[max(0, len(marks)-mostMarks):], " ") }
	w.Added, w.Replaced = newest(append(still, added...)), newest(append(strings.Fields(w.Replaced), replaced...))
	return w
}

// takenBack reports whether somebody else's change loses added lines. One that
// is moved, or made into a new line, is only being worked on.
func (w Written) takenBack(before, after string) bool {
	if w.Added == "" || before == after {
		return false
	}
	left, came := changedLines(before, after)
	gone, here := counted(left...), counted(came...)
	added, replaced := counted(strings.Fields(w.Added)), counted(strings.Fields(w.Replaced))
	lost := 0
	for place := range left {
		lostHere := 0
		for _, mark := range left[place] {
			if added[mark] > 0 && gone[mark] > here[mark] {
				lostHere++
			}
		}
		for _, mark := range came[place] {
			if replaced[mark] == 0 && here[mark] > gone[mark] {
				lostHere--
			}
		}
		lost += max(0, lostHere)
	}
	return lost > 0
}

// watchOwnLines is called before the server's text takes the place of one that it had.
func (m *Machine) watchOwnLines(before, after string) {
	s := &m.state
	if !s.Written.takenBack(before, after) {
		return
	}
	if m.setback = max(m.setback, TakenBack); s.Text != m.rescued {
		m.rescue(s.Text, LostConflict)
	}
}

package live

import (
	"slices"
	"strings"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/plain"
)

// Merging is a merge that a [Machine] wants done. It takes a while in a large
// plan, so it is work like a request: call Do on any goroutine, and hand it to
// [Machine.Merged].
type Merging struct {
	texts  texts
	merged *change.Merged
	trail  *change.Trail // to the result, unless there are conflicts
}

// texts are the three of a merge.
type texts struct{ base, mine, theirs string }

// Do merges.
func (g *Merging) Do() {
	g.merged = change.MergeTyping(g.texts.base, plain.WithLF(g.texts.mine), g.texts.theirs)
	if len(g.merged.Conflicts) == 0 {
		g.trail = g.merged.Trail(nil)
	}
}

// toMerge returns the texts of a state that has a Fork.
func (s State) toMerge() texts {
	if s.Theirs != nil {
		return texts{*s.Fork, s.Text, *s.Theirs}
	}
	return texts{*s.Fork, s.Text, s.Shadow}
}

// advance makes a version of the server's the shadow. Both it and the editor's text came from base.
func (m *Machine) advance(base string, version int64, text string) {
	m.watchOwnLines(base, plain.WithLF(text))
	m.moveShadow(version, text)
	m.reconcile(base, nil)
}

func (m *Machine) moveShadow(version int64, text string) {
	s := &m.state
	m.authors = slices.DeleteFunc(m.authors, func(e Event) bool { return e.Version <= s.Version })
	s.Version, s.Shadow = version, plain.WithLF(text)
}

// reconcile brings the changes that theirs made to base into the editor's text:
// at once if only one of them has any, else by asking for a merge. Without
// theirs, it is the shadow.
func (m *Machine) reconcile(base string, theirs *string) {
	s := &m.state
	s.Fork, s.Theirs, m.conflict = &base, theirs, nil
	switch texts := s.toMerge(); base {
	case texts.theirs:
		s.Fork, s.Theirs = nil, nil
	case texts.mine:
		s.Text, s.Fork, s.Theirs = texts.theirs, nil, nil
	}
}

// nextMerging looks again at an open conflict when the user pauses, who may
// have settled it by hand.
func (m *Machine) nextMerging(now time.Time) *Merging {
	s := &m.state
	if s.Fork == nil || m.merging || m.conflict != nil && (m.conflict.texts == s.toMerge() || now.Before(m.sendAt)) {
		return nil
	}
	m.merging, m.heldSince = true, time.Time{}
	return &Merging{texts: s.toMerge()}
}

// Merged takes a merge that was done. It changes the editor's text or opens a
// conflict, unless the user has typed meanwhile; then it is done again.
func (m *Machine) Merged(g *Merging) {
	s := &m.state
	switch m.merging = false; {
	case s.Fork == nil || g.texts != s.toMerge():
	case g.trail == nil:
		m.conflict = g
	default:
		s.Text, s.Fork, s.Theirs, m.conflict, m.trail = g.trail.After, nil, nil, nil, g.trail
	}
}

// Resolve ends a conflict, with one choice for each of those in Status.Merged.
// A text that loses any of them is rescued.
func (m *Machine) Resolve(choices []change.Side, now time.Time) {
	conflict := m.conflict
	if conflict == nil || len(choices) != len(conflict.merged.Conflicts) {
		return
	}
	if slices.Contains(choices, change.Ours) {
		m.rescue(conflict.texts.theirs, LostConflict)
	}
	if slices.Contains(choices, change.Theirs) {
		m.rescue(m.state.Text, LostConflict)
	}
	// What was typed since the question was put is merged with the answer.
	m.reconcile(conflict.texts.mine, new(conflict.merged.Resolve(choices)))
	m.unsentSince = now
	m.Flush(now)
}

// Trail leads to the editor's text. After a merge it starts from the text
// before that, and tells where each node went.
func (m *Machine) Trail() *change.Trail {
	if m.trail == nil || m.trail.After != m.state.Text {
		m.trail = &change.Trail{After: m.state.Text}
	}
	return m.trail
}

// by names the others who wrote what came in last, as far as the feed has told.
func (m *Machine) by() string {
	var names []string
	for _, event := range m.authors {
		if event.Version <= m.state.Version && !slices.Contains(names, event.DisplayName) {
			names = append(names, event.DisplayName)
		}
	}
	return strings.Join(names, ", ")
}

// seemsToHold guesses whether the change from base to sent went into current:
// it did if at least half of the lines that it added are there.
func seemsToHold(base, sent, current string) bool {
	before, now := tally(base), tally(current)
	var found, missing int
	for line, count := range tally(sent) {
		switch {
		case count <= before[line] || strings.TrimSpace(line) == "":
		case now[line] > before[line]:
			found++
		default:
			missing++
		}
	}
	return found > 0 && found >= missing
}

func tally(text string) map[string]int {
	counts := map[string]int{}
	for line := range strings.SplitSeq(text, "\n") {
		counts[line]++
	}
	return counts
}

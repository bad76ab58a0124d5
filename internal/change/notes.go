package change

import "strings"

// findSharedNotes finds the `"` lines that both sides have cut off from their
// node, each by putting a new node above them. They stay one description, of
// our new node, which comes last.
func (m *merger) findSharedNotes() {
	words := func(e int, s Side) string { return strings.Join(strings.Fields(m.item(e, s).notes), " ") }
	bare := func(e int, s Side) bool { return !m.entries[e].in(s) || m.item(e, s).notes == "" }
	takers := map[string][]int{}
	cutOff := map[string]int{}
	// The base's entries come first, then those that only ours has, then theirs.
	for e := 1; e < len(m.entries); e++ {
		switch en := &m.entries[e]; {
		case en.role != roleNode:
		case en.in(base):
			if !bare(e, base) && bare(e, Ours) && bare(e, Theirs) {
				cutOff[words(e, base)]++
			}
		case !en.in(Theirs) && !bare(e, Ours):
			if notes := words(e, Ours); len(takers[notes]) < cutOff[notes] {
				takers[notes] = append(takers[notes], e)
			}
		case !en.in(Ours) && !bare(e, Theirs):
			if notes := words(e, Theirs); len(takers[notes]) > 0 {
				en.notesAt, takers[notes] = takers[notes][0], takers[notes][1:]
			}
		}
	}
}

package live

import (
	"slices"
	"strings"
)

// Side is whose lines stand where two changes collide.
type Side int

// The sides of a conflict.
const (
	Mine Side = iota
	Theirs
)

// Collision is a run of lines that both sides changed, each in its own way.
type Collision struct {
	Line         int // where Mine starts in the editor's text, from 0
	Mine, Theirs []string
}

// merge joins two texts that both came from base. Every change that collides
// with none is in the result; for the rest the winner's lines are.
func merge(base, mine, theirs string, winner Side) (string, []Collision) {
	switch {
	case theirs == base:
		return mine, nil
	case mine == base:
		return theirs, nil
	}
	lines := Lines(base)
	own, foreign := fineDiff(lines, Lines(mine)), fineDiff(lines, Lines(theirs))
	var merged Ops
	var collisions []Collision
	shift := 0 // from base to mine
	for len(own) > 0 || len(foreign) > 0 {
		var c cluster
		c, own, foreign = nextCluster(own, foreign)
		my, their := c.result(lines, c.own), c.result(lines, c.foreign)
		op := Op{Index: c.start, Count: c.end - c.start, Lines: my}
		if len(c.own) == 0 || len(c.foreign) > 0 && winner == Theirs {
			op.Lines = their
		}
		if len(c.own) > 0 && len(c.foreign) > 0 && !slices.Equal(my, their) {
			collisions = append(collisions, Collision{c.start + shift, my, their})
		}
		shift += len(my) - op.Count
		merged = append(merged, op)
	}
	return Join(splice(lines, merged)), collisions
}

// A cluster is one op, with all that collide with it directly or through others.
type cluster struct {
	start, end   int
	own, foreign Ops
}

func nextCluster(own, foreign Ops) (c cluster, restOwn, restForeign Ops) {
	take := func(from, into *Ops) {
		op := (*from)[0]
		*from, *into, c.end = (*from)[1:], append(*into, op), max(c.end, op.end())
	}
	if len(own) == 0 || len(foreign) > 0 && foreignFirst(own[0], foreign[0]) {
		c.start = foreign[0].Index
		take(&foreign, &c.foreign)
	} else {
		c.start = own[0].Index
		take(&own, &c.own)
	}
	for {
		switch {
		case len(own) > 0 && own[0].Index < c.end:
			take(&own, &c.own)
		case len(foreign) > 0 && foreign[0].Index < c.end:
			take(&foreign, &c.foreign)
		default:
			return c, own, foreign
		}
	}
}

// foreignFirst orders as the server does: at one index an insert precedes a
// range, and a foreign insert an own one.
func foreignFirst(own, foreign Op) bool {
	if own.Index != foreign.Index {
		return foreign.Index < own.Index
	}
	return foreign.Count == 0 || own.Count > 0
}

// result is what one side's ops make of the cluster's lines.
func (c cluster) result(base []string, ops Ops) []string {
	local := slices.Clone(ops)
	for i := range local {
		local[i].Index -= c.start
	}
	return splice(base[c.start:c.end], local)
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

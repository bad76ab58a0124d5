package change

import (
	"sort"

	"werkbaum/internal/plain"
)

// Trail tells where the lines of one text are in another. It is immutable.
type Trail struct {
	Before, After string
	steps         []Step // in the order of Before
}

// Step says that the lines of a node, a comment or a description block became
// others. Lines count from 0, and the ends are not included.
type Step struct{ From, FromEnd, To, ToEnd int }

// Follow matches two texts with all their lines, also empty items and comments.
func Follow(before, after string) *Trail {
	a, b := readOutline(before), readOutline(after)
	return newTrail(before, after, a, b, match(a, b).to)
}

// Line returns the step that holds a line of Before, unless what it held is gone.
func (t *Trail) Line(line int) (step Step, found bool) {
	i := sort.Search(len(t.steps), func(i int) bool { return t.steps[i].FromEnd > line })
	if i == len(t.steps) || t.steps[i].From > line {
		return Step{}, false
	}
	return t.steps[i], true
}

func newTrail(before, after string, a, b *outline, to []int) *Trail {
	t := &Trail{Before: before, After: after, steps: make([]Step, 0, len(a.items))}
	for i := 1; i < len(a.items); i++ {
		j := to[i]
		if j <= 0 {
			continue
		}
		// Two people cannot tell their empty items apart. If somebody has typed
		// into this one, the next empty one takes its part.
		if a.items[i].empty() && !b.items[j].empty() {
			j = b.emptyBeside(j)
		}
		step := Step{}
		step.From, step.FromEnd = a.items[i].lines()
		step.To, step.ToEnd = b.items[j].lines()
		t.steps = append(t.steps, step)
	}
	return t
}

func (it *item) lines() (first, end int) {
	return it.line - 1, it.line - 1 + max(1, plain.CountLines(it.body)) + plain.CountLines(it.notes)
}

// emptyBeside finds an empty item among the nearest siblings of item i, else returns i.
func (o *outline) emptyBeside(i int) int {
	for _, near := range []int{i + 1, i - 1, i + 2, i - 2} {
		if near > 0 && near < len(o.items) && o.items[near].empty() && o.items[near].parent == o.items[i].parent {
			return near
		}
	}
	return i
}

// itemAt finds the item that holds a 1-based line.
func (o *outline) itemAt(line int) int {
	return sort.Search(len(o.items), func(i int) bool { return o.items[i].line > line }) - 1
}

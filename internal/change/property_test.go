package change_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/change"
	"werkbaum/internal/notation"
)

var seeds = flag.Uint64("seeds", 1500, "how many random merges the property tests try")

// A task is a node of a random plan. Its number is written as a keyword, which
// the match uses only as it would any other field, so that the test can tell
// what became of it.
type task struct {
	number, parent     int
	label, box, person string
	id, continued      bool
	note, block, above string // a `"` line, a description block, a comment line
}

// A draft is a random plan, in which siblings keep their order.
type draft struct {
	*rand.Rand
	tasks []task
	next  int
}

var common = []string{"Tests", "Docs", "Review"}

func (d *draft) word() (word string) {
	for range 12 {
		word += string(rune('a' + d.IntN(26)))
	}
	return word
}

func (d *draft) add() {
	d.next++
	t := task{number: d.next, box: "[ ]", id: d.IntN(5) == 0, continued: d.IntN(8) == 0}
	t.label = d.word()
	if len(d.tasks) > 0 && d.IntN(10) > 0 {
		t.parent = d.tasks[d.IntN(len(d.tasks))].number
	}
	if d.IntN(4) == 0 && d.next < 100 {
		t.label = common[d.IntN(len(common))]
	}
	for i, text := range []*string{&t.note, &t.above, &t.block} {
		if d.IntN(5) == 0 && (i < 2 || t.id) {
			*text = d.word()
		}
	}
	d.tasks = slices.Insert(d.tasks, d.IntN(len(d.tasks)+1), t)
}

func (d *draft) find(number int) *task {
	if i := slices.IndexFunc(d.tasks, func(t task) bool { return t.number == number }); i >= 0 {
		return &d.tasks[i]
	}
	return nil
}

func (d *draft) within(number, branch int) bool {
	for ; number != 0; number = d.find(number).parent {
		if number == branch {
			return true
		}
	}
	return false
}

func (d *draft) edit() {
	if len(d.tasks) == 0 {
		return
	}
	i := d.IntN(len(d.tasks))
	t := &d.tasks[i]
	// Moving or rewording one of several equal nodes can leave no evidence of which it was.
	known := t.id || !slices.Contains(common, t.label)
	switch action := d.IntN(9); {
	case action == 0:
		t.box = []string{"[x]", "[~]"}[d.IntN(2)]
	case action == 1:
		t.person = []string{" @ann", " @bo"}[d.IntN(2)]
	case action == 2 && t.id:
		t.label += " again"
	case action == 3:
		t.note = fmt.Sprint("new words ", d.IntN(99))
	case action == 4:
		var kept []task
		for _, other := range d.tasks {
			if !d.within(other.number, t.number) {
				kept = append(kept, other)
			}
		}
		d.tasks = kept
	case action <= 6 && known:
		moved, target := *t, d.tasks[d.IntN(len(d.tasks))].number
		if !d.within(target, t.number) && action == 5 {
			moved.parent = target
		}
		d.tasks = slices.Insert(slices.Delete(d.tasks, i, i+1), d.IntN(len(d.tasks)), moved)
	default:
		d.add()
	}
}

func (d *draft) text(step, lineEnd string) string {
	var tree, blocks strings.Builder
	var write func(parent int, indent string)
	write = func(parent int, indent string) {
		for _, t := range d.tasks {
			if t.parent != parent {
				continue
			}
			if t.above != "" {
				fmt.Fprintf(&tree, "\n%s%%%% %s\n", indent, t.above)
			}
			fmt.Fprintf(&tree, "%s- %s ", indent, t.box)
			if t.id {
				fmt.Fprintf(&tree, "#n%d: ", t.number)
			}
			if tree.WriteString(t.label); t.continued {
				tree.WriteString(" \\\n" + indent + "   ")
			}
			fmt.Fprintf(&tree, " &%d%s\n", t.number, t.person)
			if t.note != "" {
				fmt.Fprintf(&tree, "%s\" %s\n", indent+step, t.note)
			}
			if t.block != "" {
				fmt.Fprintf(&blocks, "#n%d\n  %s\n\n", t.number, t.block)
			}
			write(t.number, indent+step)
		}
	}
	if write(0, ""); blocks.Len() > 0 {
		tree.WriteString("---\n" + blocks.String())
	}
	return strings.ReplaceAll(tree.String(), "\n", lineEnd)
}

func (d *draft) fork(firstNumber int) *draft {
	side := &draft{d.Rand, slices.Clone(d.tasks), firstNumber}
	for range 1 + d.IntN(5) {
		side.edit()
	}
	return side
}

// unsure reports whether a side did so much to equal labels that the text no
// longer tells which node is which.
func unsure(base, side string) bool {
	before, after := notation.Parse(base), notation.Parse(side)
	pairs := change.Match(before, after)
	return slices.ContainsFunc(after.Nodes, func(node notation.Node) bool {
		at, _ := after.NodeAt(node.Line)
		return pairs.Before(at) != slices.IndexFunc(before.Nodes, func(old notation.Node) bool { return old.Keywords[0] == node.Keywords[0] })
	})
}

func TestNoNodeIsLostDoubledOrGivenAStrangeParent(t *testing.T) {
	var skipped, conflicts uint64
	for seed := range *seeds {
		was := &draft{Rand: rand.New(rand.NewPCG(seed, 13))}
		for range 3 + was.IntN(25) {
			was.add()
		}
		sides := [2]*draft{was.fork(100), was.fork(200)}
		steps, end := []string{"  ", "  ", "  ", "    ", "\t"}, []string{"\n", "\r\n"}[seed%2]
		base, ours, theirs := was.text("  ", end), sides[0].text(steps[seed%5], end), sides[1].text("  ", end)
		if unsure(base, ours) || unsure(base, theirs) {
			skipped++
			continue
		}
		merged := change.Merge(base, ours, theirs)
		conflicts += uint64(len(merged.Conflicts))
		mixed := merged.All(change.Ours)
		for i := range mixed {
			mixed[i] = change.Side(was.IntN(2))
		}
		for i, choices := range [][]change.Side{merged.All(change.Ours), merged.All(change.Theirs), mixed} {
			text := merged.Resolve(choices)
			fault := checkMerge(was, sides, text, append([]*draft{sides[0], sides[1]}, nil)[i], len(choices) == 0)
			if strings.Count(text, "\n") != strings.Count(text, end) {
				fault = "a line has another end"
			}
			if fault != "" {
				t.Fatalf("seed %d, choices %v: %s\nbase\n%s\nours\n%s\ntheirs\n%s\nmerged\n%s\n%+v", seed, choices, fault, base, ours, theirs, text, merged.Conflicts)
			}
		}
		if read := change.ReadMarkers(merged.Marked("a", "b", change.MarkerSize)); read != nil {
			for _, side := range []change.Side{change.Ours, change.Theirs} {
				for _, c := range change.Compare(notation.Parse(merged.Text(side)), notation.Parse(read.Text(side))).Changes {
					if c.Kind != change.Reordered {
						t.Fatalf("seed %d: the markers do not read back for side %d: %+v\n%s", seed, side, c, merged.Marked("a", "b", 7))
					}
				}
			}
		}
	}
	if t.Logf("%d skipped, %d conflicts", skipped, conflicts); skipped > *seeds/100 || conflicts < *seeds/10 {
		t.Error("the match is unsure too often, or the sides collide too seldom")
	}
}

// checkMerge returns what is wrong with a merged text. winner won every conflict, unless it is nil.
func checkMerge(was *draft, sides [2]*draft, text string, winner *draft, clean bool) (fault string) {
	tree := notation.Parse(text)
	found := map[int]bool{}
	numberOf := func(node int) (number int) {
		if node != notation.None {
			_, _ = fmt.Sscan(tree.Nodes[node].Keywords[0], &number)
		}
		return number
	}
	for i, node := range tree.Nodes {
		number := numberOf(i)
		if found[number] {
			return fmt.Sprint(number, " is doubled")
		}
		found[number] = true
		old, ours, theirs := was.find(number), sides[0].find(number), sides[1].find(number)
		if old != nil && (ours == nil && theirs == nil || clean && (ours == nil || theirs == nil)) {
			return fmt.Sprint(number, " came back")
		}
		read := task{parent: numberOf(node.Parent), label: node.Label, box: node.Status.Box(), note: node.Description}
		for _, person := range node.People {
			read.person += " @" + person
		}
		if name := wrongField(&read, old, ours, theirs, clean); name != "" {
			return fmt.Sprint(number, " has the wrong ", name)
		}
	}
	return checkNothingLost(was, sides, text, found, winner, clean)
}

func wrongField(read, old, ours, theirs *task, clean bool) string {
	for name, field := range map[string]func(*task) any{
		"parent": func(t *task) any { return t.parent }, "label": func(t *task) any { return t.label },
		"box": func(t *task) any { return t.box }, "person": func(t *task) any { return t.person },
		"description": func(t *task) any { return strings.TrimSpace(t.note + "\n" + t.block) },
	} {
		// A field has a side's value; a changed one, unless a conflict undid that move.
		given, changed := false, false
		for _, t := range []*task{ours, theirs} {
			given = given || t != nil && field(t) == field(read)
			changed = changed || t != nil && old != nil && field(t) != field(old)
		}
		if !given || changed && field(read) == field(old) && (clean || name != "parent") {
			return name
		}
	}
	return ""
}

func checkNothingLost(was *draft, sides [2]*draft, text string, found map[int]bool, winner *draft, clean bool) (fault string) {
	for s, side := range sides {
		for _, t := range side.tasks {
			old, other := was.find(t.number), sides[1-s].find(t.number)
			mustStay := other != nil || old == nil && clean || side == winner && (old == nil || t != *old)
			if mustStay && !found[t.number] {
				return fmt.Sprint(t.number, " is lost")
			}
			if t.above != "" && strings.Count(text, t.above) != 1 && (other != nil || old == nil) {
				return fmt.Sprint("the comment above ", t.number, " is lost or doubled")
			}
		}
	}
	return ""
}

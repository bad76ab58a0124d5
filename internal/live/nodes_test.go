package live_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/live"
	"werkbaum/internal/notation"
	"werkbaum/test/expect"
)

func TestAChildThatTheServerPutUnderTheWrongParentIsMended(t *testing.T) {
	const base, want = "P\n- A\n- B\n- C\n- D", "P\n- B\n- C\n- D\n- A\n  - new"
	const moved, added = "P\n- B\n- C\n- D\n- A", "P\n- A\n  - new\n- B\n- C\n- D"
	for _, texts := range [][2]string{{moved, added}, {added, moved}} {
		r := newRig(t, base)
		r.write(texts[0])
		answer := r.send(texts[1])
		expect.Alike(t, r.document().Content, "P\n  - new\n- B\n- C\n- D\n- A")
		r.Answered(answer, r.clock.Now())
		work := r.Step(r.clock.Now())
		r.Machine, r.out = live.NewMachine(work.Save.State, r.clock.Now()), nil // it crashed while merging
		r.agreesOn(want)
		expect.Alike(t, len(r.sent), 2)
	}
}

func TestAWriterDoesNotMendWhatOthersSent(t *testing.T) {
	r := newRig(t, "P\n- A\n- B")
	r.write("P\n  - new\n- B\n- A")
	r.agreesOn("P\n  - new\n- B\n- A")
	expect.Alike(t, len(r.sent), 0)
}

func TestKeepingMineAfterAMoveDoublesNothing(t *testing.T) {
	r := newRig(t, "P\n- A\n  - [ ] a\n- B\n- C\n- D")
	r.write("P\n- B\n- C\n- D\n  - A\n    - [~] a")
	r.deliver(r.send("P\n- A\n  - [x] a\n- B\n- C\n- D"))
	r.Resolve([]change.Side{change.Ours}, r.clock.Now())
	r.agreesOn("P\n- B\n- C\n- D\n  - A\n    - [x] a")
}

func TestTypingDuringAMergeHasItDoneAgain(t *testing.T) {
	r := newRig(t, "- A\n- B")
	r.write("- [x] A\n- B")
	r.edit("- A\n- B1")
	r.Answered(r.serve(live.Poll), r.clock.Now())
	work := r.Step(r.clock.Now())
	r.Saved(nil, r.clock.Now())
	r.edit("- A\n- B12")
	work.Merging.Do()
	r.Merged(work.Merging)
	expect.Alike(t, r.State().Text, "- A\n- B12")
	r.agreesOn("- [x] A\n- B12")
}

func TestAConflictNamesTheOtherPerson(t *testing.T) {
	r := newRig(t, "- [ ] A")
	other := &rig{backend: r.backend, Machine: live.NewMachine(live.NewState(r.document()), r.clock.Now())}
	other.SetName("Kim")
	other.edit("- [x] A")
	other.settle()
	r.deliver(r.send("- [~] A")) // the refusal of a patch names nobody
	r.settle()
	expect.Alike(t, []any{r.status().Merged != nil, r.status().By}, []any{true, "Kim"})
}

// TestSimulationOfMoves has five users move, indent, add and type. Each node
// must end up once, and under a parent that a user gave it, by an edit or an answer.
func TestSimulationOfMoves(t *testing.T) {
	seen := map[string]int{}
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			s := newSimulation(t, seed, false, seen)
			s.user = (*writer).restructure
			s.run(3 * time.Minute)
			s.calm = true
			s.raw("POST", "/restore", "")
			s.run(9 * time.Minute)
			tree, present := notation.Parse(s.converged()), map[string]bool{}
			for i, node := range tree.Nodes {
				name := nameOf(tree, i)
				if present[name] {
					t.Errorf("%s is doubled", name)
				}
				if parent := nameOf(tree, node.Parent); !s.given[[2]string{name, parent}] {
					t.Errorf("nobody put %s under %s", name, parent)
				}
				present[name] = true
			}
			for name := range s.typed {
				if !present[name] {
					t.Errorf("%s is lost", name)
				}
			}
		})
	}
	if t.Log(seen); seen["rebased"] == 0 || seen["conflict"] == 0 {
		t.Error("the users never got in each other's way")
	}
}

func nameOf(tree *notation.Tree, node int) string {
	if node == notation.None {
		return ""
	}
	return firstWord(tree.Nodes[node].Label)
}

func firstWord(label string) string {
	word, _, _ := strings.Cut(label, " ")
	return word
}

// restructure makes one edit, and notes the parent that it gives a node.
func (w *writer) restructure() {
	text := w.machine.State().Text
	tree, lines := notation.Parse(text), live.Lines(text)
	for i, node := range tree.Nodes { // a text that is yet to be mended can skip levels
		lines[i] = strings.Repeat("  ", node.Depth) + strings.TrimSpace(lines[i])
	}
	node, parent := w.random.IntN(len(lines)), w.random.IntN(len(lines))
	end := tree.Nodes[node].End
	var branch []string
	switch action := w.random.IntN(4); {
	case action == 0 && w.added[nameOf(tree, node)]:
		lines[node] += " " + w.word()[:3]
		w.machine.Edit(live.Join(lines), w.clock.Now())
		return
	case action == 1 && node > 0 && tree.Nodes[node].Parent != node-1: // indent
		siblings := tree.Nodes[tree.Nodes[node].Parent].Children
		parent = siblings[slices.Index(siblings, node)-1]
		fallthrough
	case action == 2 && node > 0 && (parent < node || parent >= end): // move
		for _, line := range lines[node:end] {
			branch = append(branch, line[2*tree.Nodes[node].Depth:])
		}
		w.given[[2]string{nameOf(tree, node), nameOf(tree, parent)}] = true
	default:
		name := w.word()
		branch, end, w.given[[2]string{name, nameOf(tree, parent)}] = []string{"- " + name}, node, true
		w.note(w.typed, []string{name})
		w.added[name] = true
	}
	var edited []string
	for i, line := range lines {
		if i < node || i >= end {
			edited = append(edited, line)
		}
		if i+1 == tree.Nodes[parent].End {
			for _, line := range branch {
				edited = append(edited, strings.Repeat("  ", tree.Nodes[parent].Depth+1)+line)
			}
		}
	}
	w.machine.Edit(live.Join(edited), w.clock.Now())
}

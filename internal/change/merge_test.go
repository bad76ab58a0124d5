package change_test

import (
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/change"
)

// lines lets a text be written on one line.
func lines(text string) string { return strings.ReplaceAll(text, "/", "\n") }

func TestMergesWithoutAConflict(t *testing.T) {
	tests := []struct{ name, base, ours, theirs, want string }{
		{"fields of one line", "- [ ] A (S)/", "- [x] A (S) @bo/", "- [ ] A now (M) &k  %% why/", "- [x] A now (M) @bo &k  %% why/"},
		{"fields that go", "- [ ] #a: A (S) @bo :#x,#y/", "- #a: A @bo :#x,#y/", "+ [ ] A (S)/", "+ A/"},
		{"fields at the front", "A/", "- [x] A/", "> #a: A/", "- [x] > #a: A/"},
		{"a continued line", "- A \\/  more (S)/", "- A \\/  more (M)/", "P/  - [x] A \\/    more (S)/", "P/  - [x] A \\/    more (M)/"},
		{"the same change", "- A/- B/", "- [x] A/- B/- C/", "- [x] A/- C/", "- [x] A/- C/"},
		{"the same node with more said", "P/", "P/  - [x] C/", "P/  - C @bo/    - D/", "P/  - [x] C @bo/    - D/"},
		{"folds", "- A/  - a/", "- > A/  - a/", "- < A/  - a/", "- > A/  - a/"},
		{"a fold does not hold up a removal", "- A/  - a/- B/", "- > A/  - a/- B/", "- B/", "- B/"},
		{"a move carries a new child", "- A/  - a/- B/", "- B/  - A/    - a/", "- A/  - a/  - new/- B/", "- B/  - A/    - a/    - new/"},
		{"equal labels", "- A/  - Tests/- B/  - Tests/", "- B/  - Tests/- A/  - Tests/", "- A/  - [x] Tests/- B/  - Tests/", "- B/  - Tests/- A/  - [x] Tests/"},
		{"equal siblings", "- T @a/- T @b/", "- T @b/- T @a/", "- [x] T @a/- T @b/", "- T @b/- [x] T @a/"},
		{"a parent that is renamed wholly", "- Old/  - a/  - b/", "- Fresh/  - a/  - b/", "- Old/  - a/  - b/  - c/", "- Fresh/  - a/  - b/  - c/"},
		{"a label that is being retyped", "- A/- Old/  - a/", "- A/- /  - a/", "- A/- Old/  - a/  - b/", "- A/- /  - a/  - b/"},
		{"typed on and indented", "- A/- Fen/", "- A/  - Fence/", "- A/- [x] Fen/", "- A/  - [x] Fence/"},
		{"two empty items", "- A/", "- A/- /", "- A/- /", "- A/- /- /"},
		{"two people in one empty item", "- A/- /", "- A/- alice/", "- A/- bob/", "- A/- bob/- alice/"},
		{"two people in one of two", "- A/- /- /", "- A/- alice/- /", "- A/- bob/- /", "- A/- bob/- alice/"},
		{"an empty item filled and removed", "- A/- /", "- A/- alice/", "- A/", "- A/- alice/"},
		{"moved and extended above an empty item", "- A/    -/- B/  - Fence/", "- A/  - Fence post/    -/- B/", "- A/    -/- B/  - [x] Fence/", "- A/  - [x] Fence post/    -/- B/"},
		{"wider indentation", "P/  - A/  - B/", "P/    - A/    - B/", "P/  - A/  - new/    - n/  - B/", "P/    - A/    - new/      - n/    - B/"},
		{"tabs", "P/\t- A/\t- B/", "P/\t- A/\t\t- B/", "P/\t- A/\t- B/\t\t- b/", "P/\t- A/\t\t- B/\t\t\t- b/"},
		{"new children of two widths", "P/", "P/    - A/", "P/  - B/", "P/    - B/    - A/"},
		{"other line ends", "A/B/", "A\r/B\r/", "A/B/C/", "A\r/B\r/C\r/"},
		{"mixed line ends", "A\r/B/C\r/", "[x] A\r/B/C\r/", "A\r/B/[x] C\r/", "[x] A\r/B/[x] C\r/"},
		{"no last line end", "\ufeffA/B", "\ufeffB/A", "\ufeffA/B/  - b", "\ufeffB/  - b/A"},
		{"a backslash at the end", "A/", "A/B \\/", "A/  - a/", "A/  - a/B \\/"},
		{"a backslash takes in nothing new", "A/", "A/C/", "A/B \\/", "A/B \\//C/"},
		{"comments", "%% one/A//%% two/B/", "%% one!/A//%% two/B/", "%% one/A//%% two/N/B/%% end/", "%% one!/A//%% two/N/B/%% end/"},
		{"a comment in a removed branch", "A/  - a/B/", "B/", "A/  %% mind/  - a/B/", "B/  %% mind/"},
		{"lines of a description", "A/  \" one/  \" two/", "A/  \" ONE/  \" two/", "P/  A/    \" one/    \" TWO/", "P/  A/    \" ONE/    \" TWO/"},
		{"two new nodes above one description", "- A/  \" why/", "- A/- anna/  \" why/", "- A/- bob/  \" why/", "- A/- bob/- anna/  \" why/"},
		{"two new nodes with equal descriptions", "- A/  \" why/", "- A/  \" why/- anna/  \" why/", "- A/  \" why/- bob/  \" why/", "- A/  \" why/- bob/  \" why/- anna/  \" why/"},
		{"two first blocks", "#a/#b/", "#a/#b/---/#a/  one/", "#a/#b/---/#b/  two/", "#a/#b/---/#b/  two/#a/  one/"},
		{"blocks at the end", "#a/---/#a/  1/", "#a/---/#a/  1//#b/  2/", "#a/---/#a/  1//#c/  3/", "#a/---/#a/  1//#c/  3//#b/  2/"},
		{"blocks of like ids", "#n1/---/#n1/  x/", "---/", "#n2/---/#n2/  y/", "#n2/---/#n2/  y/"},
		{"a root beside a first block", "#a/", "#a/B/", "#a/---/#a/  one/", "#a/B/---/#a/  one/"},
		{"a new dependency follows an id", "#a: A/B/", "#z: A/B/", "#a: A/B :#a/C :#x,#a/", "#z: A/B :#z/C :#x,#z/"},
		{"a new block follows an id", "#a: A/", "#a: A/---/#a/  why/", "#z: A/", "#z: A/---/#z/  why/"},
		{"a changed block follows an id", "#a: A/---/#a/ 1/ 2/", "#z: A/---/#z/ 1/ 2/", "#a: A/---/#a/ 1/ 3/", "#z: A/---/#z/ 1/ 3/"},
		{"a renamed dependency beside a new one", "#a: A/B :#a/", "#z: A/B :#z/", "#a: A/B :#a,#x/", "#z: A/B :#z,#x/"},
		{"a renamed dependency does not hold up a removal", "#a: A/B :#a/", "#z: A/B :#z/", "#a: A/", "#z: A/"},
		{"each side renames an id", "#a: A/#b: B/", "#x: A :#b/#b: B/", "#a: A/#y: B/C :#a/", "#x: A :#y/#y: B/C :#x/"},
		{"an id that went to another node", "#a: A/#a: B/", "#z: A/#a: B/", "#a: A/#a: B/C :#a/", "#z: A/#a: B/C :#a/"},
		{"an id that the other side has too", "#a: A/", "#z: A/", "#a: A/#z: Z :#a/", "#z: A/#z: Z :#a/"},
		{"the same words in another order", "- Sign lease/- B/", "- Lease: get it signed/- B/", "- [x] Sign lease/- B/", "- [x] Lease: get it signed/- B/"},
		{"the same words in capitals", "- A/- Fix gate/", "- A/- FIX GATE/", "- A/  - Fix gate/", "- A/  - FIX GATE/"},
		{
			"reworded and moved with its description", "A/  Fence/    \" Keeps the sheep off the beds./B/", "A/B/  Hedge/    \" Keeps the sheep off the beds./",
			"A/  [x] Fence/    \" Keeps the sheep off the beds./B/", "A/B/  [x] Hedge/    \" Keeps the sheep off the beds./",
		},
		{"no plan at all", "{/  \"a\": 1,/  \"b\": 2/}/", "{/  \"a\": 3,/  \"b\": 2/}/", "{/  \"a\": 1,/  \"b\": 4/}/", "{/  \"a\": 3,/  \"b\": 4/}/"},
	}
	for _, test := range tests {
		merged := change.Merge(lines(test.base), lines(test.ours), lines(test.theirs))
		if got := merged.Text(change.Ours); got != lines(test.want) || len(merged.Conflicts) > 0 {
			t.Errorf("%s: got %q with %+v, want %q", test.name, got, merged.Conflicts, lines(test.want))
		}
	}
}

func TestConflictsCoverTheirNodesOnly(t *testing.T) {
	tests := []struct {
		name               string
		cause              change.Cause
		base, ours, theirs string
		ifOurs, ifTheirs   string
	}{
		{"a field", change.BothChanged, "- [ ] A/- B/", "- [x] A (S)/- B/", "- [~] A @bo/- [x] B/", "- [x] A @bo (S)/- [x] B/", "- [~] A @bo (S)/- [x] B/"},
		{"a label rewritten twice", change.BothChanged, "- Fence/- B/", "- Wall/- B/", "- Hedgerow/- B/", "- Wall/- B/", "- Hedgerow/- B/"},
		{"a label extended and rewritten", change.BothChanged, "- Door/", "- Door frame/", "- Gate/", "- Door frame/", "- Gate/"},
		{"a description", change.BothChanged, "A/", "A/\" x/", "[x] A/\" y/", "[x] A/\" x/", "[x] A/\" y/"},
		{"a block", change.BothChanged, "#a/", "#a/---/#a/ x/", "#a/---/#a/ y/", "#a/---/#a/ x/", "#a/---/#a/ y/"},
		{"one new id", change.BothChanged, "P/", "P/#a: X/", "P/#a: Y/", "P/#a: X/", "P/#a: Y/"},
		{"two parents", change.BothMoved, "A/B/C/", "A/  C/B/", "A/B/  C/    c/", "A/  C/    c/B/", "A/B/  C/    c/"},
		{"a circle", change.Circle, "A/B/", "B/  A/", "A/  [x] B/", "[x] B/  A/", "A/  [x] B/"},
		{"removed and changed", change.RemovedByOurs, "A/  a/  b/B/", "[x] B/", "A/  [x] a/  b/B/", "[x] B/", "A/  [x] a/  b/[x] B/"},
		{"replaced and ticked", change.RemovedByOurs, "Sign lease (S)/", "Cancel old lease (S)/", "[x] Sign lease (S)/", "Cancel old lease (S)/", "Cancel old lease (S)/[x] Sign lease (S)/"},
		{
			"replaced by a task that mentions it", change.RemovedByOurs, "Sign lease/", "Have a lawyer read the lease before signing/", "[x] Sign lease/",
			"Have a lawyer read the lease before signing/", "Have a lawyer read the lease before signing/[x] Sign lease/",
		},
		{"removed and given another id", change.RemovedByOurs, "#a: A/B/", "B/", "#z: A/B/", "B/", "#z: A/B/"},
		{"removed and given a child", change.RemovedByTheirs, "A/B/", "A/  new/B/", "B/", "A/  new/B/", "B/"},
		{"removed and moved into", change.RemovedByTheirs, "A/B/  b/", "A/  b/B/", "B/  b/", "A/  b/B/", "B/  b/"},
		{"removed and moved out of", change.RemovedByOurs, "A/  a/B/", "B/", "A/B/  a/", "B/", "B/  a/"},
		{"removed and described", change.RemovedByOurs, "#a/B/---/#a/ x/", "B/---/", "#a/B/---/#a/ y/", "B/---/", "#a/B/---/#a/ y/"},
		{"a block comes back with its node", change.RemovedByOurs, "#a/B/---/#a/ x/", "B/", "[x] #a/B/---/#a/ x/", "B/", "[x] #a/B/---/#a/ x/"},
	}
	for _, test := range tests {
		merged := change.Merge(lines(test.base), lines(test.ours), lines(test.theirs))
		got := []string{merged.Text(change.Ours), merged.Text(change.Theirs)}
		if len(merged.Conflicts) != 1 || merged.Conflicts[0].Cause != test.cause || !slices.Equal(got, []string{lines(test.ifOurs), lines(test.ifTheirs)}) {
			t.Errorf("%s: got %q with %+v", test.name, got, merged.Conflicts)
		}
	}
}

func TestEachConflictIsChosenOnItsOwn(t *testing.T) {
	merged := change.Merge(lines("P/  A/  B/    b/"), lines("P/  [x] A/"), lines("P/  [~] A/  B/    [x] b/"))
	want := []change.Conflict{
		{change.BothChanged, "A", [2]change.Version{{2, "[x] A", "P"}, {2, "[~] A", "P"}}},
		{change.RemovedByOurs, "B", [2]change.Version{{}, {3, "B\n  [x] b", "P"}}},
	}
	if !slices.Equal(merged.Conflicts, want) {
		t.Errorf("got %+v", merged.Conflicts)
	}
	if got := merged.Resolve([]change.Side{change.Ours, change.Theirs}); got != lines("P/  [x] A/  B/    [x] b/") {
		t.Errorf("got %q", got)
	}
}

func TestLinesThatAreBeingTypedStayTwo(t *testing.T) {
	if got := change.MergeTyping("- A\n", "- A\n- a\n", "- A\n- a\n").Text(change.Ours); got != "- A\n- a\n- a\n" {
		t.Errorf("got %q", got)
	}
}

func TestMarkersStandAroundTheNodesInConflict(t *testing.T) {
	merged := change.Merge(lines("A/  [ ] a/B/C/  c/D/"), lines("A/  [x] a/  D/B/C/  c/"), lines("A/  [~] a/[x] B/C/  c/  D/"))
	want := lines("A/<<<<<<< ours/  [x] a/  D/=======/  [~] a/>>>>>>> theirs/[x] B/C/  c/<<<<<<< ours/=======/  D/>>>>>>> theirs/")
	got := merged.Marked("ours", "theirs", change.MarkerSize)
	if got != want {
		t.Fatalf("got\n%s", got)
	}
	read := change.ReadMarkers(got)
	if len(read.Conflicts) != 2 || read.Names != [2]string{"ours", "theirs"} {
		t.Fatalf("read %+v", read.Conflicts)
	}
	if got := read.Resolve([]change.Side{change.Theirs, change.Ours}); got != lines("A/  [~] a/  D/[x] B/C/  c/") {
		t.Errorf("got %q", got)
	}
}

func TestReadMarkers(t *testing.T) {
	for text, want := range map[string]struct {
		conflicts int
		chosen    string
	}{
		"P/<<<<<<< a/  X/=======/  Yonder/>>>>>>> b/":                      {2, "P/  Yonder/  X/"},
		"P/<<<<<<< a/  [x] X/||||||| o/  X/=======/  X @bo/>>>>>>> b/":     {0, "P/  [x] X @bo/"},
		"P\r/<<<<<<< a\r/  [x] X\r/=======\r/  [~] X\r/>>>>>>> b\r/  Y\r/": {1, "P\r/  [x] X\r/  Y\r/"},
	} {
		read := change.ReadMarkers(lines(text))
		if len(read.Conflicts) != want.conflicts {
			t.Fatalf("%q: %+v", text, read.Conflicts)
		}
		var keepAll []change.Side
		for _, c := range read.Conflicts {
			if keepAll = append(keepAll, change.Ours); c.Cause == change.RemovedByOurs {
				keepAll[len(keepAll)-1] = change.Theirs
			}
		}
		if got := read.Resolve(keepAll); got != lines(want.chosen) {
			t.Errorf("%q: got %q", text, got)
		}
	}
	for _, text := range []string{"A/=======/", "<<<<<<< a/A/=======/B/", ">>>>>>> b/=======/<<<<<<< a/"} {
		if change.ReadMarkers(lines(text)) != nil {
			t.Errorf("%q has no whole conflict", text)
		}
	}
}

func FuzzMerge(f *testing.F) {
	f.Add(lines("#a: A (S)/  \" n/  - [ ] b \\/ c/%% c/---/#a/  x/"), lines("- /#a: A (M) @x/"), lines("B\r/  #a A :#a/---/#a/ y"), uint8(1))
	f.Add(lines("A/B/C/"), lines("B/ A/  C/"), lines("A/ B/C %% x/"), uint8(2))
	f.Fuzz(func(t *testing.T, base, ours, theirs string, bits uint8) {
		if change.Merge(base, ours, base).Text(change.Theirs) != ours || change.Merge(base, base, theirs).Text(change.Ours) != theirs {
			t.Error("a side that changed nothing changed the result")
		}
		all := []*change.Merged{change.Merge(base, ours, theirs), change.MergeTyping(base, ours, theirs)}
		if read := change.ReadMarkers("<<<<<<<\n" + ours + "\n=======\n" + theirs + "\n>>>>>>>\n"); read != nil {
			all = append(all, read.Merged)
		}
		for _, merged := range all {
			choices := merged.All(change.Ours)
			for i := range choices {
				choices[i] = change.Side(bits >> (i % 8) & 1)
			}
			if merged.Trail(choices).After != merged.Resolve(choices) {
				t.Error("the trail leads elsewhere")
			}
			merged.Marked("a", "b", change.MarkerSize)
		}
	})
}

func TestALinkTellsARewordedNodeOnlyIfNoOtherHasIt(t *testing.T) {
	const link = " https://e.org/7\n"
	merged := change.Merge("A\n  Fence"+link+"B\nC\n", "A\nB\n  Hedge"+link+"C\n", "A\nB\nC\n  Fence"+link)
	if got := merged.Text(change.Theirs); got != "A\nB\nC\n  Hedge"+link {
		t.Errorf("got %q", got)
	}
	merged = change.Merge("A"+link+"  Fence"+link+"B\n", "A"+link+"B\n  Hedge"+link, "A"+link+"  [x] Fence"+link+"B\n")
	if got := merged.Text(change.Ours); strings.Contains(got, "[x]") {
		t.Errorf("the tick went to a stranger: %q", got)
	}
}

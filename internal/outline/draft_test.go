package outline

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"werkbaum/internal/calendar"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

type draftCase struct {
	text string
	edit func(*Draft) error
	want any // the text, or an error
}

func tryDrafts(t *testing.T, cases []draftCase) {
	t.Helper()
	for _, c := range cases {
		for _, ending := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(c.text, "\n", ending)
			d := NewDraft(notation.Parse(text))
			err := c.edit(d)
			wantErr, _ := c.want.(error)
			want, ok := c.want.(string)
			if want = strings.ReplaceAll(want, "\n", lineEnding(text, 0)); !ok {
				want = text
			}
			if got := plain.Apply(text, d.Change().Edits); got != want || d.Text() != want || !errors.Is(err, wantErr) {
				t.Errorf("%q: got %q, %v; want %q, %v", text, got, err, want, wantErr)
			}
		}
	}
}

func set(node int, fields ...Field) func(*Draft) error {
	return func(d *Draft) error { return d.Set([]int{node}, fields...) }
}

func TestSetFields(t *testing.T) {
	day := calendar.On(2027, 3, 1)
	tryDrafts(t, []draftCase{
		{"A  %% why", set(0, Link("https://e.org"), Due(day), Keywords(Also, "k"), People(Only, "Anna Meier"), Size(notation.SizeM),
			Status(notation.StatusDone), ID("#a"), Days(2.5), Label("😀 B"), Sign(notation.SignOptional)),
			"+ [x] #a: 😀 B (M) @Anna-Meier &k &days.2.5 &due.2027-03-01 https://e.org  %% why"},
		{"- [x] #a: A (M) @b @c. &k &days.2 &start.1.3.2027 :#z (https://e.org)\n", set(0, Link(""), Start(0), Keywords(Only), People(Only),
			Size(notation.SizeNone), Status(notation.StatusNone), ID(""), NoDays(), Needs(Only)), "- A\n"},
		{"A @b  @c (S)", set(0, People(Only, "c", "d")), "A  @c @d (S)"},
		{"A @b @c", set(0, People(Only, "c", "b")), "A @b @c"},
		{"A @b @c &days.1 &k", set(0, People(Without, "b"), Keywords(Only, "l")), "A @c &days.1 &l"},
		{"One (S) two \\\n  three @b", set(0, Label("New")), "New (S) \\\n  @b"},
		{"#a:#b", set(0, Label("New")), "#a: New :#b"},
		{"- A", set(0, Label("[x] Fix #1 @me 5%% \\")), `- "[x]" Fix "#1" @ me 5% % "\"`},
		{"Fix #412 now (S)", set(0, Label("Mend #412 soon")), "Mend #412 soon (S)"},
		{"Fix #412 now (S)", set(0, Label("Other")), "#412: Other (S)"},
		{"Fix #412 now", set(0, ID("")), `Fix "#412" now`},
		{"A (S) https://a.org", set(0, Label("See https://b.org")), "https://a.org See https://b.org (S)"},
		{"A\nB\nC", func(d *Draft) error { return d.Set([]int{0, 2}, Status(notation.StatusIdea)) }, "[?] A\nB\n[?] C"},

		{"A", set(0, Status(notation.StatusDone), Label(" \n")), ErrNoLabel},
		{"A", set(0, Link("ftp://e.org")), ErrInvalidLink},
		{"A", set(0, Days(-1)), ErrInvalidDays},
		{"A", set(0, People(Also, "@")), ErrInvalidName},
		{"A", set(0, ID("a.")), ErrInvalidID},
		{"A", set(1, ID("a")), ErrNoNode},
		{"A (S) b (M)", set(0, Status(notation.StatusDone), Size(notation.SizeNone)), ErrMisread},
	})
}

func TestSetIDsAndDependencies(t *testing.T) {
	tryDrafts(t, []draftCase{
		{"Sign lease\nB\nC :#sign-lease", set(1, Needs(Also, 0)), "#sign-lease-2: Sign lease\nB :#sign-lease-2\nC :#sign-lease"},
		{"#a\n#a: Twin\nC :#a", set(2, Needs(Also, 1)), "#a\n#twin: Twin\nC :#a,#twin"},
		{"#a\n#b\nC :#a,#b,#z.", set(2, Needs(Without, 0), NeedsNot("z")), "#a\n#b\nC :#b."},
		{"A\nB", set(1, Needs(Without, 0)), "A\nB"},
		{"#a: A\nB :#a,#z\n---\n#a:\n  Text", set(0, ID("b")), "#b: A\nB :#b,#z\n---\n#b:\n  Text"},
		{"A\n---\n#a\n  Text", set(0, ID("a")), "#a: A\n---\n#a\n  Text"},
		{"A", set(0, Needs(Also, 0)), ErrOwnDependency},
		{"#a\nB", set(1, ID("a")), ErrIDTaken},
		{"A\nB", func(d *Draft) error { return d.Set([]int{0, 1}, ID("a")) }, ErrIDTaken},
		{"#a: A\nB :#a", set(0, ID("")), ErrIDInUse},
		{"#a: A\n---\n#a\n  Text", set(0, ID("")), ErrIDInUse},
		{"#a", set(0, ID("")), ErrNoLabel},
	})
}

func TestSetDescription(t *testing.T) {
	const both = "#a\n  \" One %% why\n#b\n---\n#a\n\tTwo\n\n\n\tThree\n\n#b\n  B\n"
	tryDrafts(t, []draftCase{
		{"A\n\t- B", set(0, Description("One \\\n\n\n50%%")), "A\n\t\" One \"\\\"\n\t\" \n\t\" 50% %\n\t- B"},
		{both, set(0, Description("One\nTwo\n\n---\nThree\nFour")), strings.Replace(both, "\tThree\n", "\t\"---\"\n\tThree\n\tFour\n", 1)},
		{both, set(0, Description("Uno\nTwo\nThree")), "#a\n  \" Uno\n  %% why\n#b\n---\n#a\n\tTwo\n\tThree\n\n#b\n  B\n"},
		{both, set(0, Description("")), "#a\n  %% why\n#b\n---\n#b\n  B\n"},
		{"#a\n---\n#a\n  Text", set(0, Description("")), "#a"},
		{"#a\n---\n#a\n  Text", set(0, Description("New"), ID("b")), "#b\n---\n#b\n  New"},
	})
}

func adding(at Position, label string, fields ...Field) func(*Draft) error {
	return func(d *Draft) error {
		_, err := d.Add(at, label, fields...)
		return err
	}
}

func typed(at Position, line string) func(*Draft) error {
	return func(d *Draft) error {
		_, err := d.AddLine(at, line)
		return err
	}
}

func pasting(at Position, text string) func(*Draft) error {
	return func(d *Draft) error {
		_, err := d.Paste(at, text)
		return err
	}
}

func TestAddRemoveAndPaste(t *testing.T) {
	top := Position{Into, notation.None}
	tryDrafts(t, []draftCase{
		{"", adding(top, "- A"), "\"-\" A\n"},
		{"A\n  | B\nC", adding(Position{Into, 0}, "Fix (M)", Needs(Also, 2)), "A\n  | B\n  | Fix \"(M)\" :#c\n#c: C"},
		{"A\n  - B \\", typed(Position{Before, 1}, "+ [~] C (S) @ben"), "A\n  + [~] C (S) @ben\n  - B \\"},
		{"A\n---\n#b\n  Text\n", typed(top, "#b: B"), "A\n#b: B\n---\n#b\n  Text\n"},
		{"A", adding(top, "B", Link("nonsense")), ErrInvalidLink},
		{"#a\n---\n#a\n  Text", typed(top, "#a: Twin"), ErrIDTaken},
		{"A", typed(top, "(S) @ben"), ErrNoLabel},
		{"A\n  - B", typed(Position{Into, 0}, " C\n    | D\n + E"), "A\n  - B\n  - C\n    | D\n  + E"},
		{"A", pasting(Position{Into, 0}, "| B\n| C"), "A\n  | B\n  | C"},

		{"A\n  - #b\n    %%! team: 2\n    - #c\n  - D :#b\n---\n#c\n  C\n#b\n  B\n",
			func(d *Draft) error { return d.Remove([]int{2, 1}) }, "A\n    %%! team: 2\n  - D :#b\n"},
		{"A\n  - B\n  - C\n  - D\nE\n  = F", func(d *Draft) error {
			_, err := d.Move([]int{3, 1}, Position{Before, 5})
			return err
		}, "A\n  - C\nE\n  = B\n  = D\n  = F"},

		{"#a\n\t| B\nFix #1 now", pasting(Position{After, 1}, "#a: X\r  \" x\r  - Y :#a\r\rDo #1 too\r---\r#a\r  More"),
			"#a\n\t| B\n\t| #a-2: X\n\t  \" x\n\t\t- Y :#a-2\n\n\t| Do \"#1\" too\nFix #1 now\n---\n#a-2\n  More"},
		{"A", pasting(top, "\" stray\nB"), ErrMisread},
		{"A", pasting(top, "%% nothing"), ErrNoLabel},
	})
}

func TestFind(t *testing.T) {
	tree := notation.Parse("Move\n - #it: IT\n  - Test\n  - CI/CD\n - Ops\n  \" text\n  - Test\n  - 2\n - Fix \"#1\"\n - Move\n - #it: Twin\n - #ops.x: X")
	for reference, want := range map[string]string{
		"Ops": "5", "ops": "5", "6": "5", "line:2": "2", "#ops.x": "12", "ops.x": "12", "Ops/Test": "7", "#it/Test": "3",
		"CI/CD": "4", "Move/IT/CI/CD": "4", "/Move": "1", "Move/Move": "10", "Ops/2": "8", "fix  #1": "9",
		"Test": `"Test" is ambiguous; name one of: line:3 "IT/Test", line:7 "Ops/Test"`,
		"2":    `"2" is ambiguous; name one of: line:8 "Ops/2", line:2 "Move/IT"`,
		"#it":  `"#it" is ambiguous; name one of: line:2 "Move/IT", line:11 "Move/Twin"`,
		"Twi":  `there is no node "Twi"; similar: line:11 "Move/Twin"`,
		"CD":   `there is no node "CD"`, "99": `there is no node "99"`, "": `there is no node ""`,
	} {
		node, err := Find(tree, reference)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(tree.Nodes[node].Line)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", reference, got, want)
		}
	}
}

func drawNodes(t *rapid.T, tree *notation.Tree) []int {
	return rapid.SliceOfN(rapid.IntRange(0, len(tree.Nodes)-1), 1, 3).Draw(t, "nodes")
}

func TestCutAndPasteLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawPlan(t, false)
		tree := notation.Parse(text)
		nodes, d := drawNodes(t, tree), NewDraft(tree)
		copied := Copy(tree, nodes)
		err := d.Remove(nodes)
		if err == nil {
			_, err = d.Paste(Position{Into, len(d.Tree().Nodes) - 1}, copied)
		}
		if err != nil {
			t.Fatalf("%q, %v: %v", text, nodes, err)
		}
		want, got := factsByID(tree), factsByID(notation.Parse(apply(t, text, d.Change())))
		for _, root := range outermost(tree, nodes) {
			id := tree.Nodes[root].ID
			own := want[id]
			own.Parent, own.Sign = got[id].Parent, got[id].Sign
			want[id] = own
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%q became %q:\n%s", text, d.Text(), diff)
		}
	})
}

func TestFieldsAreSetInAnyPlan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawPlan(t, false)
		d := NewDraft(notation.Parse(text))
		for range 6 {
			nodes := drawNodes(t, d.Tree())
			label, description := pick(t, "Neu 😀", "- dash", "a, b"), pick(t, "", "x\n\ny", "about 1\nz", "new\n\n- a block")
			people := pick(t, nil, []string{"mira", "omar"})
			if err := d.Set(nodes, Label(label), Description(description), People(Only, people...), NeedsNot("n0")); err != nil {
				t.Fatalf("%q, %v: %v", d.Text(), nodes, err)
			}
			got := notation.Parse(apply(t, text, d.Change())).Nodes[nodes[0]]
			if got.Label != label || got.Description != description || !slices.Equal(got.People, people) || got.Deps != nil {
				t.Fatalf("%q has %+v", d.Text(), got)
			}
			expectSameComments(t, text, d.Text())
		}
	})
}

// FuzzDraft looks for panics, and for edits that do not give the draft's text.
func FuzzDraft(f *testing.F) {
	f.Add("#a: A \\\n b (S)\r\n\t- [x] #c:#a @m %% d\n  \" e\n  | f\n---\n#a\n  g", "x #1\n- y", uint8(1))
	f.Fuzz(func(t *testing.T, text, value string, node uint8) {
		n := int(node % 4)
		for _, edit := range []func(*Draft) error{
			set(n, Label(value)), set(n, Description(value)), set(n, ID(value)), set(n, Link("http://"+value)), set(n, Link("")),
			set(n, People(Only, value), Keywords(Only), Needs(Only, 0)), pasting(Position{After, n}, value), typed(Position{Into, n}, value),
			func(d *Draft) error { return d.Remove([]int{n, 2}) },
		} {
			d := NewDraft(notation.Parse(text))
			if err := edit(d); plain.Apply(text, d.Change().Edits) != d.Text() || err != nil && d.Text() != text {
				t.Fatalf("got %q, %v", d.Text(), err)
			}
		}
	})
}

package notation

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestTreeLinks(t *testing.T) {
	text := "A\n  - #b: B \\\n    more\n    - C :#d,#gone,#b\n  - #d: D\nE\n"
	type links struct {
		Parent, End, Depth, Line, LastLine, Offset int
		Children, Targets                          []int
	}
	want := []links{
		{None, 4, 0, 1, 1, 0, []int{1, 3}, nil},
		{0, 3, 1, 2, 3, 2, []int{2}, nil},
		{1, 3, 2, 4, 4, strings.Index(text, "    - C"), nil, []int{3, None, 1}},
		{0, 4, 1, 5, 5, strings.Index(text, "  - #d"), nil, nil},
		{None, 5, 0, 6, 6, strings.Index(text, "E"), nil, nil},
	}
	tree := Parse(text)
	var got []links
	for _, n := range tree.Nodes {
		got = append(got, links{n.Parent, n.End, n.Depth, n.Line, n.LastLine, n.Offset, n.Children, n.Targets})
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if !slices.Equal(tree.Roots, []int{0, 4}) {
		t.Errorf("roots are %v", tree.Roots)
	}
}

func TestEveryLineFindsItsNode(t *testing.T) {
	lines := []struct {
		text string
		node int
	}{
		{`" stray`, None}, {`#a: A \`, 0}, {"  more", 0}, {"", None}, {`  " about \`, 0}, {"  A", 0},
		{"  %% comment", None}, {"  - [x]", None}, {"  - #b", 1}, {"---", None},
		{"#b", 1}, {"  about B", 1}, {"", 1}, {"#unknown", None}, {"  skipped", None}, {"#a:", 0}, {"stray", None},
	}
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		text := ""
		for _, line := range lines {
			text += line.text + ending
		}
		tree := Parse(text)
		for i, line := range lines {
			if node, ok := tree.NodeAt(i + 1); node != line.node || ok != (node != None) {
				t.Errorf("%q with %q: got %d, %v; want %d", line.text, ending, node, ok, line.node)
			}
		}
		for _, outside := range []int{0, len(lines) + 1} {
			if _, ok := tree.NodeAt(outside); ok {
				t.Errorf("line %d has a node", outside)
			}
		}
		if tree.SeparatorLine != 10 {
			t.Errorf("the separator is on line %d", tree.SeparatorLine)
		}
	}
}

func TestWarningsNameTheirSubject(t *testing.T) {
	want := []Warning{
		{Line: 2, Code: DuplicateID, Subject: "a", OtherLine: 1},
		{Line: 2, Code: UnknownDep, Subject: "z"},
		{Line: 2, Code: UnknownDep, Subject: "y"},
		{Line: 2, Code: UnknownStatus, Subject: "✅"},
		{Line: 4, Code: UnknownDesc, Subject: "b"},
		{Line: 5, Code: DescStray},
	}
	if diff := cmp.Diff(want, Parse("#a\n[✅] #a :#z,#y\n---\n#b\nstray").Warnings, cmpopts.IgnoreFields(Warning{}, "Start", "End")); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestDescriptions(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"blocks in turns":            {"#a\n#b\n---\n#a\n 1\n#b\n x\n#a\n 2\n#b\n y\n#a\n 3", "1\n2\n3"},
		"one break where runs meet":  {"#a\n#b\n---\n#a\n 1\n\n#b\n x\n#a\n\n\n 2", "1\n\n2"},
		"a break that starts a run":  {"#a\n\" 1\n#b\n\" x\n---\n#a\n\n 2", "1\n\n2"},
		"nothing but breaks":         {"#a\n\"\n\"\n---\n#a\n\n", ""},
		"read as NFC":                {"#a\n\" a long line with e\u0301", "a long line with é"},
		"a backslash ends the text":  {"#a\n\" 1 \\", "1"},
		"a head may carry a comment": {"#a\n---\n#a: %% note\n 1", "1"},
	} {
		if got := Parse(c.text).Nodes[0].Description; got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestManyNamesCountOnce(t *testing.T) {
	people := Parse("Choir" + strings.Repeat(" @a @b @c", 20) + " @d").Nodes[0].People
	if !slices.Equal(people, []string{"a", "b", "c", "d"}) {
		t.Errorf("got %v", people)
	}
}

func TestLineEndsDoNotMatter(t *testing.T) {
	for _, c := range planCases(t) {
		if strings.Contains(c.Text, "\r") {
			continue
		}
		want := export(Parse(c.Text))
		for _, ending := range []string{"\r\n", "\r"} {
			text := byteOrderMark + strings.ReplaceAll(strings.TrimPrefix(c.Text, byteOrderMark), "\n", ending)
			if diff := cmp.Diff(want, export(Parse(text))); diff != "" {
				t.Fatalf("%s with %q -want +got:\n%s", c.Name, ending, diff)
			}
		}
	}
}

func TestLineEndAcrossSearchWindows(t *testing.T) {
	for length := 250; length < 260; length++ {
		if end, next := LineEnd(strings.Repeat("x", length)+"\r\ny", 0); end != length || next != length+2 {
			t.Errorf("after %d bytes: got %d, %d", length, end, next)
		}
	}
}

func TestWrapCountsColumns(t *testing.T) {
	for label, want := range map[string][]string{
		strings.Repeat("屋", 16):                   {strings.Repeat("屋", 16)},
		strings.Repeat("屋", 20):                   {strings.Repeat("屋", 10), strings.Repeat("屋", 10)},
		strings.Repeat("屋", 10) + "。根根根根根根根根":     {strings.Repeat("屋", 9), "屋。根根根根根根根根"},
		strings.Repeat("q\u0301", 30) + " a":      {strings.Repeat("q\u0301", 30) + " a"},
		"A state-of-the-art-and-ready-to-use-kit": {"A state-of-the-art-", "and-ready-to-use-kit"},
	} {
		if got := WrapLabel(label); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", label, got, want)
		}
	}
}

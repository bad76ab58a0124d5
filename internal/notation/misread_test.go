package notation

import (
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// findings lists each node's label after its parent's line, then each warning with the text in its range.
func findings(text string) (found []string) {
	tree := Parse(text)
	for _, node := range export(tree).Nodes {
		found = append(found, fmt.Sprint(node.Parent, " ", node.Label))
	}
	for _, w := range tree.Warnings {
		found = append(found, fmt.Sprintf("%d %s %q", w.Line, w.Code, text[w.Start:w.End]))
	}
	return found
}

func TestMisleadingLinesAndRanges(t *testing.T) {
	for text, want := range map[string][]string{
		"Garden\n<<<<<<< HEAD\n  - A\n||||||| base\n=======\r\n  - B\n>>>>>>> theirs\n  - C": {
			"0 Garden", "1 A", "1 B", "1 C", `2 conflictMarker "<<<<<<< HEAD"`, `4 conflictMarker "||||||| base"`,
			`5 conflictMarker "======="`, `7 conflictMarker ">>>>>>> theirs"`,
		},
		"#a\n---\n#a\n<<<<<<< ours\n  Text": {"0 #a", `4 conflictMarker "<<<<<<< ours"`},
		"A \\\n=======":                     {"0 A =======", `2 conflictMarker "======="`},
		"A\n========\n <<<<<<< B":           {"0 A", "0 ========", "2 <<<<<<< B"},
		"Plan\n    - A\n\t\t- B\n    - C\n\t- D\n    - E": {
			"0 Plan", "1 A", "1 B", "1 C", "1 D", "5 E", `3 mixedIndent "\t\t"`, `5 mixedIndent "\t"`, `6 mixedIndent "    "`,
		},
		"A\n\t- B\n\t\t- C\nD\n  - E\n\t\t\t- F": {"0 A", "1 B", "2 C", "0 D", "4 E", "5 F"},
		"#a: 😀\r\n [o] #a B \\\r\n :#a,#nope &due.x\r\n---\r\n#gone \r\nstray": {
			"0 😀", "1 B", `2 badDate "&due.x"`, `2 duplicateId "#a"`, `2 unknownDep "#nope"`, `2 unknownStatus "[o]"`,
			`5 unknownDesc "#gone"`, `6 descStray "stray"`,
		},
		"%%! team: many\nA": {"0 A", `1 badSetting "many"`},
	} {
		if diff := cmp.Diff(want, findings(text)); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestOrdinarySentences(t *testing.T) {
	for text, want := range map[string]Node{
		"Fix issue #412 on login":  {Label: "Fix issue #412 on login", BareLabel: "Fix issue on login", ID: "412"},
		"Paint #ff8800 and #333":   {Label: "Paint #ff8800 and #333", BareLabel: "Paint and #333", ID: "ff8800"},
		"Close #7. (S)":            {Label: "Close #7.", BareLabel: "Close", ID: "7", Size: SizeS},
		"#7: Close":                {Label: "Close", ID: "7"},
		"Pay #pay: now":            {Label: "Pay now", ID: "pay"},
		"#pay Payments":            {Label: "Payments", ID: "pay"},
		"Renew the #passport.":     {Label: "Renew the", ID: "passport"},
		"Fly :#visa. &travel...":   {Label: "Fly", Deps: []string{"visa"}, Keywords: []string{"travel"}},
		"Wait #... &.":             {Label: "Wait #... &."},
		"阅读 https://e.org/a。然后，@李": {Label: "阅读 。然后，", URL: "https://e.org/a", People: []string{"李"}},
		"阅读 https://e.org/路径。":     {Label: "阅读", URL: "https://e.org/路径"},
	} {
		if want.BareLabel == "" {
			want.BareLabel = want.Label
		}
		line := LineAt(text, 0)
		if diff := cmp.Diff(want, line.Node()); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
	if tree := Parse("A #a.\n---\n#a.\n  Text"); tree.Nodes[0].Description != "Text" {
		t.Errorf("a block head with a full stop gives %+v", tree.Warnings)
	}
}

func TestFrontMatterIsNamed(t *testing.T) {
	tree := Parse("\n---\ntitle: Garden\n---\n- Fence")
	if cause, ok := errors.AsType[*NoTreeError](tree.CheckTree()); !ok || cause.Line != 2 || tree.Warnings[0].OtherLine != 2 {
		t.Errorf("%v, %+v", tree.CheckTree(), tree.Warnings)
	}
	if err := errors.Join(Parse("").CheckTree(), Parse("A\n---").CheckTree()); err != nil {
		t.Error(err)
	}
}

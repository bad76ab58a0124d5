package outline

import (
	"fmt"
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

func renameTo(name string) command {
	return func(text string, selection Selection) (Change, error) { return RenameID(text, selection, name) }
}

func TestRenameID(t *testing.T) {
	try(t, renameTo("#new"), []example{
		{
			"everywhere, and only there",
			"#a: A‸ #a %% #a\n  \" :#a\n  - #ab :#ab,#a \\\n :#a\n---\n#a:\n  #a\n#ab\n",
			"#new: A‸ #a %% #a\n  \" :#a\n  - #ab :#ab,#new \\\n :#new\n---\n#new:\n  #a\n#ab\n",
		},
		{"from a dependency", "#a\n#b :#a‸", "#new\n#b :#new‸"},
		{"from a block's head", "#a\n---\n#a‸", "#new\n---\n#new‸"},
		{"however it is composed", "‸#é\nB :#e\u0301", "‸#new\nB :#new"},
		{"the first of two holders", "‸#a\n#a\nB :#a", "‸#new\n#a\nB :#new"},
		{"the second of two holders", "#a\n‸#a\nB :#a", "#a\n‸#new\nB :#a"},
		{"to itself", "‸#new", "‸#new"},
		{"taken", "‸#a\n#new", ErrIDTaken},
		{"no id", "‸A", ErrNoID},
		{"misread", "‸#a-\nB :#a-@mira", ErrMisread},
	})
	for _, name := range []string{"", "two words", "a:b"} {
		try(t, renameTo(name), []example{{"invalid", "‸#a", ErrInvalidID}})
	}
}

func TestWhatTheCaretNames(t *testing.T) {
	for _, c := range []struct {
		text, id string
		target   int
	}{
		{"#a\n#b :#x,‸#a", "a", 0},
		{"#a\n#b \\\n :#a‸", "a", 0},
		{"#a\n#b\n---\n#‸b", "b", 1},
		{"#a\n#b :#x‸", "x", notation.None},
		{"#a\n#‸b :#a", "b", notation.None},
		{"#a\n#b %% :#‸a", "b", notation.None},
		{"#a\n---\n#a\n  :#‸a", "", notation.None},
	} {
		text, selection := unmark(c.text)
		id, hasID := IDAt(text, selection.Caret)
		target, found := DependencyAt(text, selection.Caret, notation.Parse(text))
		if id != c.id || hasID != (id != "") || target != c.target || found != (target != notation.None) {
			t.Errorf("%q: got the id %q and the node %d", c.text, id, target)
		}
	}
}

func TestShortIDs(t *testing.T) {
	try(t, never(ExpandAtColon), []example{
		{"after the id", "#a\n  - B\n    - #.c:‸", "#a\n  - B\n    - #a.c:‸"},
		{"another colon", "#a\n  - #.c note:‸", "#a\n  - #.c note:‸"},
		{"in the description part", "#a\n---\n#a\n  #.c:‸", "#a\n---\n#a\n  #.c:‸"},
		{"empty text", "‸", "‸"},
	})
	leaveLine := func(text string, selection Selection) Change {
		return ExpandLine(text, At(selection.Caret), selection.Anchor)
	}
	try(t, never(leaveLine), []example{
		{"on leaving", "#a\n  - #.b«\n  - #.c‸", "#a\n  - #a.b\n  - #.c‸"},
		{"a lone dot", "#a\n  - #.«\n‸", "#a\n  - #.\n‸"},
	})
}

const completed = "#repay: Refunds @omar &web\n#pay: Payments @mira &shop\n#cart: Cart to pay, Öl @mira @Miguel\n#pay\n"

func TestComplete(t *testing.T) {
	for line, want := range map[string]string{
		"A :#‸":               "repay pay cart",
		"A :#pa‸":             "pay repay cart",
		"A :#PAYM‸":           "pay",
		"#cart: A :#repay,#‸": "pay",
		"#own:#r‸ A":          "repay cart",
		"A \\\n  :#ca‸":       "cart",
		"A :#öL‸":             "cart",
		"A @‸":                "mira Miguel omar",
		"A @mi‸":              "mira Miguel",
		"A @mira @m‸":         "Miguel omar",
		"A &‸":                "shop web",
		"A @omar‸":            "",
		"A :#zz‸":             "",
		"A #‸":                "",
		"A, B,#‸":             "",
		"office@‸":            "",
		"Q&‸":                 "",
		"A %% @‸":             "",
		"\" @‸":               "",
		"https://a.org/@‸":    "",
		"---\n#pay\n  @‸":     "",
	} {
		text, selection := unmark(completed + line)
		for _, tree := range []*notation.Tree{notation.Parse(text), notation.Parse(completed)} {
			completion, ok := Complete(text, selection.Caret, tree)
			var names []string
			for _, candidate := range completion.Candidates {
				names = append(names, candidate.Name)
			}
			if got := strings.Join(names, " "); got != want || ok != (want != "") {
				t.Errorf("%q: got %q, want %q", line, got, want)
			}
		}
	}
}

func TestAcceptReplacesTheWholeName(t *testing.T) {
	text, selection := unmark(completed + "A :#p‸xx,#cart")
	completion, _ := Complete(text, selection.Caret, notation.Parse(text))
	first := completion.Candidates[0]
	change := completion.Accept(first)
	if got := mark(plain.Apply(text, change.Edits), change.Selection); got != completed+"A :#pay‸,#cart" || first.Label != "Payments" {
		t.Errorf("got %q for %v", got, first)
	}
}

func TestALatePrefixMatchBeatsManyOthers(t *testing.T) {
	var plan strings.Builder
	for i := range 2 * MaxCandidates {
		fmt.Fprintf(&plan, "#%dx\n", i)
	}
	text := plan.String() + "#xy\nA :#x"
	completion, _ := Complete(text, len(text), notation.Parse(text))
	if len(completion.Candidates) != MaxCandidates || completion.Candidates[0].Name != "xy" {
		t.Errorf("got %v", completion.Candidates)
	}
}

func TestAcceptingANodeGivesItAnID(t *testing.T) {
	for marked, want := range map[string]string{
		"- [x] Sign lease\nPay :#lea‸\nOther": "- [x] #sign-lease: Sign lease\nPay :#sign-lease‸\nOther",
		"Lease :#lease‸\n - Lease":            "Lease :#lease‸\n - #lease: Lease",
	} {
		text, selection := unmark(marked)
		earlier := text[:selection.Caret-1] + text[selection.Caret:]
		for _, tree := range []*notation.Tree{notation.Parse(text), notation.Parse(earlier)} {
			completion, _ := Complete(text, selection.Caret, tree)
			if len(completion.Candidates) != 1 {
				t.Fatalf("%q: %v", marked, completion.Candidates)
			}
			change := completion.Accept(completion.Candidates[0])
			if got := mark(plain.Apply(text, change.Edits), change.Selection); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestDaysAndDatesAreNotOfferedAsKeywords(t *testing.T) {
	const text = "A &days.2 &due.2027-03-01 &docs\nB &d"
	completion, _ := Complete(text, len(text), notation.Parse(text))
	if got := completion.Candidates; len(got) != 1 || got[0].Name != "docs" {
		t.Errorf("got %v", got)
	}
}

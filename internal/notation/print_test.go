package notation

import (
	"errors"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"werkbaum/internal/calendar"
	"werkbaum/internal/plain"
)

func printed(t testing.TB, roots ...*Item) string {
	t.Helper()
	text, err := Print(roots)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestPrintWritesWhatItsOwnerWould(t *testing.T) {
	lease, again := &Item{Label: "Sign the lease", Status: StatusDone}, &Item{Label: "Sign the lease"}
	got := printed(t, &Item{Label: "Move", Description: "\n One.\r\n\n\n Two \\", Children: []*Item{
		lease, again,
		{
			Label: "Order\nfibre", Sign: SignOptional, Status: StatusHighRisk, Size: SizeS, ID: "fibre",
			People: []string{"Anna O'Neil", "@ben", "ben"}, Keywords: []string{"R&D."}, Link: "https://e.org/a b.",
			Schedule: Schedule{Days: 1.5, HasDays: true, Due: calendar.On(2027, 3, 31)}, Deps: []*Item{lease, again},
		},
		{Link: "mailto:a@e.org", Children: []*Item{{ID: "x"}}},
	}})
	want := `Move
  " One.
  " ` + `
  " Two "\"
  - [x] #sign-the-lease: Sign the lease
  - #sign-the-lease-2: Sign the lease
  + [!] #fibre: Order fibre (S) @Anna-O-Neil @ben &R-D &days.1.5 &due.2027-03-31 :#sign-the-lease,#sign-the-lease-2 https://e.org/a%20b%2E
  - …
    " mailto:a@e.org
    - #x
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPrintQuotesTokens(t *testing.T) {
	for _, test := range []struct {
		item Item
		want string
	}{
		{Item{Label: "Fix #412 (M) @ 50%% off"}, `Fix "#412" "(M)" @ 50% % off`},
		{Item{Label: "Fix #412, then (M)", ID: "a", Size: SizeL}, `#a: Fix #412, then (M) (L)`},
		{Item{Label: "Fix #412 now", ID: "412"}, `Fix #412 now`},
		{Item{Label: "[x] marks it"}, `"[x]" marks it`},
		{Item{Label: "[ ] empty", Sign: SignAll}, `- "[ ]" empty`},
		{Item{Label: "- dash"}, `"-" dash`},
		{Item{Label: "> 5 days", Status: StatusDone}, `[x] ">" 5 days`},
		{Item{Label: "---"}, `"---"`},
		{Item{Label: "======="}, `"======="`},
		{Item{Label: `Path \`}, `Path "\"`},
		{Item{Label: "Ask @mira &co :#a !!! at a@e.org"}, `Ask @ mira "&co" ":#a" "!!!" at a@e.org`},
		{Item{Label: "https://e.org/x"}, `https://e.org/x e.org/x`},
		{Item{Label: "See https://b.org", Link: "https://a.org"}, `https://a.org See https://b.org`},
	} {
		if got := printed(t, &test.item); got != test.want+"\n" {
			t.Errorf("%q: got %s", test.item.Label, got)
		}
	}
}

var hostileFragments = append([]string{
	"[x]", "[", "]", "- ", "+", "|", "= ", "> ", "<", `"`, `\`, "%", "%%", "---", "\n", "\r", "\x00", "\ufeff", "。", "#412", "<<<<<<<", "\xff",
}, bodyFragments...)

func hostileText(seed int) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(hostileFragments), 0, 7).Example(seed), "")
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, Normal(text))
}

func checkPrinted(t *testing.T, label, other string, shape uint8) {
	item := &Item{Label: label, Description: other, Sign: Sign(shape % 2), Status: Status(shape / 2 % 2), Size: Size(shape / 4 % 2)}
	if shape&8 != 0 {
		item.ID = "a"
	}
	if shape&16 != 0 {
		item.Link = "https://e.org/" + other
	}
	text := printed(t, item, &Item{Label: "Next"})
	tree := Parse(text)
	if len(tree.Nodes) != 2 || len(tree.Warnings) > 0 {
		t.Fatalf("%q gives %q", label, text)
	}
	got := tree.Nodes[0]
	link, _ := MakeLink(item.Link)
	want := Node{Sign: item.Sign, Status: item.Status, Size: item.Size, ID: item.ID, URL: link}
	promoted := link == "" && got.URL != ""
	if promoted {
		want.URL = got.URL
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Node{}, "Parent", "End", "Line", "LastLine", "Label", "BareLabel", "Description")); diff != "" {
		t.Fatalf("%q gives %q:\n%s", label, text, diff)
	}
	if kept := letters(oneLine(label)); !promoted && kept != "" && letters(got.Label) != kept || letters(got.Description) != letters(printable(other)) {
		t.Fatalf("%q and %q lose words in %q", label, other, text)
	}
}

func TestPrintKeepsHostileTextAsText(t *testing.T) {
	for seed := range 6000 {
		checkPrinted(t, hostileText(seed), hostileText(seed+1), uint8(seed))
	}
}

func FuzzPrint(f *testing.F) {
	f.Add("Fix #412 (M) @a 50%% off", "x \\", uint8(0))
	f.Fuzz(checkPrinted)
}

func TestPrintedPlansReadTheSame(t *testing.T) {
	for _, c := range planCases(t) {
		tree := Parse(c.Text)
		text, err := tree.Print()
		if err != nil {
			t.Fatal(err)
		}
		for i := range tree.Nodes {
			if node := &tree.Nodes[i]; node.Depth > 0 && node.Sign == SignNone {
				node.Sign = SignAll
			}
		}
		places := cmpopts.IgnoreFields(Node{}, "Line", "LastLine", "Offset")
		unquoted := cmp.Transformer("unquoted", func(s string) string { return strings.ReplaceAll(s, `"`, "") })
		if diff := cmp.Diff(tree.Nodes, Parse(text).Nodes, places, unquoted); diff != "" {
			t.Errorf("%s gives %q:\n%s", c.Name, text, diff)
		}
	}
}

func TestPrintRefusesWhatNoDocumentHolds(t *testing.T) {
	root := &Item{Label: "Deep"}
	for range 50_000 {
		root = &Item{Label: "Deep", Children: []*Item{root}}
	}
	if _, err := Print([]*Item{root}); !errors.Is(err, plain.ErrTooLarge) {
		t.Error(err)
	}
}

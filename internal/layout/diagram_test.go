package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/calendar"
	"werkbaum/internal/filter"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

const shop = `[~] Shop @ana
  - [x] > Design @ben
    - [x] Logo &art
    - [-] Mascot &art
  - [ ] #pay: Pay
    " Cards first.
    | [ ] Hosted (S) @cy
    | [?] Own (L)
      - [ ] Audit
  - [-] Fax
    - [ ] Paper
`

func only(text string) filter.Filter {
	f, _ := filter.Parse(text)
	return f
}

func TestWhatIsShown(t *testing.T) {
	for name, c := range map[string]struct {
		options Options
		want    string
		matches int
	}{
		"by default":           {Options{}, "Shop Design+1 Pay Hosted Own Audit", 0},
		"unfolded":             {Options{Unfold: true}, "Shop Design Logo Pay Hosted Own Audit", 0},
		"with discarded":       {Options{Toggles: Toggles{ShowDiscarded: true}}, "Shop Design+2 Pay Hosted Own Audit Fax Paper", 0},
		"folds in memory":      {Options{Folds: map[int]bool{1: false, 4: true}}, "Shop Design Logo Pay+3", 0},
		"a person":             {Options{Filter: only("@cy")}, "Shop Pay Hosted", 1},
		"a person's heirs":     {Options{Filter: only("@ana")}, "Shop Pay Own Audit", 4},
		"a keyword, in a fold": {Options{Filter: only("&art")}, "Shop Design Logo", 1},
		"a status":             {Options{Filter: only("is:idea")}, "Shop Pay Own+1", 1},
		"a description":        {Options{Filter: only("CARDS")}, "Shop Pay+3", 1},
		"an id, opened":        {Options{Filter: only("#pa"), Folds: map[int]bool{4: false}}, "Shop Pay Hosted Own+1", 1},
		"a branch":             {Options{Filter: only("in:#pay")}, "Pay Hosted Own Audit", 4},
		"two levels":           {Options{Depth: 2}, "Shop Design+1 Pay+3", 0},
		"levels of a branch":   {Options{Filter: only("in:#pay"), Depth: 2}, "Pay Hosted Own+1", 4},
		"a new node":           {Options{Filter: only("@cy"), Depth: 2, Kept: []int{2}}, "Shop Design Logo Pay+3", 1},
		"nothing found":        {Options{Filter: only("paper")}, "", 0},
	} {
		d := build(shop, c.options)
		if got := labels(d, where(d, all)...); got != c.want || d.Matches != c.matches {
			t.Errorf("%s: got %q with %d matches, want %q with %d", name, got, d.Matches, c.want, c.matches)
		}
	}
}

func TestTheUnassignedFilterFindsOpenWorkOnly(t *testing.T) {
	d := build("Root\n - [x] Done\n - Open\n - Taken @ana\n + Extra\n", Options{Filter: only("@")})
	if got := labels(d, where(d, all)...); got != "Root Open" {
		t.Errorf("got %q", got)
	}
}

func TestAFoldedNodeStandsIn(t *testing.T) {
	d := build(`Root
  - > Left
    - #a: A :#b,#c
    - #b: B :#c,#d
  - [x] > Right
    - [x] #c: C
    - [x] #d: D
  + > Spare
    - #e: E
  - [x] Last :#e
`, Options{})
	if got := labels(d, d.Stations...); got != "Left+2 Spare+1" {
		t.Errorf("the stations are %q", got)
	}
	if want := []Link{{1, 2}, {4, 3}}; !slices.Equal(d.Links, want) {
		t.Errorf("the links are %v, want %v", d.Links, want)
	}
	if named(t, d, "Spare").dimmed {
		t.Error("the stand-in of a station is dimmed")
	}
}

func TestManyFarDependenciesShowTheirEndsOnly(t *testing.T) {
	longCurves := func(s *scene.Scene) (count int) {
		for _, shape := range s.All() {
			if shape.Kind() == scene.KindPath && shape.Rect().Height() > farLink && shape.Rect().Width() > 0 {
				count++
			}
		}
		return count
	}
	for dependants, want := range map[int]int{mostFarLinks: mostFarLinks, mostFarLinks + 1: 0} {
		d := build("#a\n"+strings.Repeat("Between\n", 40)+strings.Repeat("Far :#a\n", dependants), Options{})
		var b scene.Builder
		d.DrawLinksOf(&b, 0)
		if got, selected := longCurves(d.Scene()), longCurves(b.Scene(scene.Rect{}, scene.Color{})); got != want || selected != dependants {
			t.Errorf("of %d curves %d are whole, and %d when selected", dependants, got, selected)
		}
	}
}

func TestDimming(t *testing.T) {
	const text = "Root\n - Needed\n + [?] Extra\n + [x] Finished\n"
	dimmed := func(d *Diagram) string { return labels(d, where(d, func(n *Node) bool { return n.dimmed })...) }
	if got := dimmed(build(text, Options{Toggles: Toggles{HidePath: true}})); got != "" {
		t.Errorf("without the path, %q is dimmed", got)
	}
	d := build(text, Options{})
	if got := dimmed(d); got != "Extra" {
		t.Errorf("%q is dimmed", got)
	}
	var b scene.Builder
	d.DrawUndimmed(&b, 2)
	if over := texts(b.Scene(scene.Rect{}, scene.Color{})); len(over) == 0 || over[0].String != "Extra" || over[0].Color != light.Text {
		t.Errorf("the selected node is not drawn again in full colour: %v", over)
	}
}

func TestFlows(t *testing.T) {
	const text = "Root\n - All\n  - a\n - Choice\n  | Below\n   - b\n"
	for kind, want := range map[Kind][4]Flow{
		Columns: {Fan, Rail, Rail, Rail}, Horizontal: {Fan, Fan, Rail, Rail},
		Vertical: {Side, Side, Rail, Side}, Compact: {Rail, Rail, Rail, Rail},
	} {
		d := build(text, Options{Kind: kind})
		for i, label := range []string{"Root", "All", "Choice", "Below"} {
			if got := named(t, d, label).Flow; got != want[i] {
				t.Errorf("%v: %s has flow %d, want %d", kind, label, got, want[i])
			}
		}
		if parsed, ok := ParseKind(kind.String()); parsed != kind || !ok {
			t.Errorf("%v is parsed as %v", kind, parsed)
		}
	}
}

func TestOptionalLeavesMakeAStaircase(t *testing.T) {
	d := build("Root\n + a\n + b\n + c\n - d\n + e\n + f\n  - g\n + h\n", Options{Kind: Horizontal})
	if got := labels(d, where(d, func(n *Node) bool { return n.step })...); got != "b c" {
		t.Errorf("the steps are %q", got)
	}
}

func TestWhatTheMarksSay(t *testing.T) {
	for _, c := range []struct {
		text    string
		toggles Toggles
		want    string
	}{
		{"Open", Toggles{}, "Open M"},
		{"Open", Toggles{HidePath: true}, "Open"},
		{"[x] Finished", Toggles{}, "Finished"},
		{"#id: Named (S)", Toggles{ShowIDs: true}, "#id Named S"},
		{"#bare (S)", Toggles{ShowIDs: true}, "#bare S"},
		{"Team (S) @a @b @c @d @e", Toggles{}, "Team S e d c b a"},
		{"Crowd (S) @a @b @c @d @e @f @g", Toggles{}, "Crowd S +3 d c b a"},
		{"One (S)\n = [x] a", Toggles{}, "1 One S a"},
	} {
		var got []string
		for _, text := range texts(build(c.text, Options{Toggles: c.toggles}).Scene()) {
			got = append(got, text.String)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q says %q, want %q", c.text, got, c.want)
		}
	}
}

func TestEveryLineOfALabelHasItsDirection(t *testing.T) {
	for label, rightToLeft := range map[string]bool{
		"تحديث موقع الشركة إلى Windows 11 قبل نهاية الشهر القادم (المرحلة 2).": true,
		"Translate the whole of the בית הספר של העיר page today":               false,
	} {
		d := build(label, Options{Toggles: Toggles{HidePath: true}})
		lines := texts(d.Scene())
		if len(lines) < 2 {
			t.Fatalf("%q is not wrapped", label)
		}
		for _, line := range lines {
			if typeset.RightToLeft(line.String) != rightToLeft {
				t.Errorf("%q runs against its label", line.String)
			}
			if end := line.At.X + line.Width; rightToLeft && abs(end-lines[0].At.X-lines[0].Width) > 0.01 {
				t.Errorf("%q is not flush right", line.String)
			}
		}
	}
}

// extremePlans have one dimension that grows with n.
var extremePlans = map[string]func(n int) string{
	"siblings": func(n int) string { return "Root\n" + strings.Repeat(" - Leaf\n", n) },
	"stairs":   func(n int) string { return "Root\n" + strings.Repeat(" + [~] Leaf\n", n) },
	"roots":    func(n int) string { return strings.Repeat("Root\n", n) },
	"label":    func(n int) string { return "Root\n - " + strings.Repeat("some words ", n) + "\n - Next\n" },
	"word":     func(n int) string { return "Root\n - " + strings.Repeat("x", 10*n) + "\n - Next\n" },
	"people":   func(n int) string { return "Root" + numbered(n, func(i int) string { return fmt.Sprint(" @p", i) }) },
	"chain": func(n int) string {
		return numbered(n, func(i int) string { return fmt.Sprintf("#n%d :#n%d\n", i, i+1) })
	},
	"nesting": func(n int) string {
		return numbered(n/20, func(i int) string { return strings.Repeat(" ", i) + "- Deep\n" })
	},
}

func numbered(n int, part func(int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(part(i))
	}
	return text.String()
}

func TestExtremePlans(t *testing.T) {
	for name, generate := range extremePlans {
		n := 5000
		if name == "siblings" || name == "nesting" {
			n = 50_000
		}
		p := build(generate(n), Options{}).Plan
		for _, kind := range Kinds() {
			d := Build(p, Options{Kind: kind})
			if len(d.Nodes) != len(p.Facts) || d.Scene().Len() > 20*n {
				t.Errorf("%s, %v: %d of %d nodes in %d shapes", name, kind, len(d.Nodes), len(p.Facts), d.Scene().Len())
			}
			for i := range d.Nodes {
				if box := d.Nodes[i].Box; !encloses(d.Bounds, box) || i > 0 && box.Overlaps(d.Nodes[i-1].Box) {
					t.Fatalf("%s, %v: node %d is misplaced at %v", name, kind, i, box)
				}
			}
		}
	}
}

func TestAHugeLabelDoesNotWidenItsNeighbours(t *testing.T) {
	d := build(extremePlans["word"](100), Options{Kind: Compact})
	if width := named(t, d, "Next").Box.Width(); width > mostStretch {
		t.Errorf("the neighbour is %v wide", width)
	}
}

func TestANodeShowsItsOwnDaysAndDueDate(t *testing.T) {
	const plan = "Move (L) &days.9 &due.2028-01-31\n  - Pack (S) &days.2.5 &due.2027-03-05\n  - Drive &days.1\n  - [x] Book (XS) &due.2027-03-02\n"
	d := build(plan, Options{Today: calendar.On(2027, 3, 1)})
	var got []string
	for _, text := range texts(d.Scene()) {
		got = append(got, text.String)
	}
	want := []string{"Move", "Due 31 Jan 2028", "L", "Pack", "Due 5 Mar", "2.5 d", "Drive", "1 d", "Book", "XS"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if pack, drive := named(t, d, "Pack"), named(t, d, "Drive"); pack.Box.Height() != drive.Box.Height()+dueHeight {
		t.Errorf("the date has no room in %v", pack.Box)
	}
}

package format_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"werkbaum/internal/format"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/test/expect"
	"werkbaum/test/plangen"
)

// hostile has the signs of every format, and words that mean something to a reader.
var hostile = append(strings.Fields(`* ** _ __ ~ ~~ `+"` ```"+` # ## [ ] [[ ]] [x] ( ) (( )) { } {{ < > << >> <b> </b> <br> <html> <!-- --> <<done>> <U+0041>
	& &amp; &#35; &copy #35; #quot; " "" ' '' \ \n / // /' | - -- --- + = == ! ![a](b) [a](b) : ::: :: ; , . .. % %% %date() $x @ @endwbs !include
	1. 1) a. iv. o • ☐ ✅ 1.10 3/4 007 50% 2027 =1+1 '=1 '007 _x0041_ #412 (M) @ann &k :#a !!! n/a Task Total mindmap root title: as
	word Ünï 计划 😀 مرحبا`), " ", " ", " ", " ", "\t")

func hostileText(r *rand.Rand, pieces int) string {
	var text strings.Builder
	for range 1 + r.IntN(pieces) {
		text.WriteString(hostile[r.IntN(len(hostile))])
	}
	return text.String()
}

func randomPlan(t *testing.T, seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 0))
	sometimes := func() bool { return r.IntN(3) == 0 }
	var items []*notation.Item
	top := &notation.Item{}
	for i := range 1 + r.IntN(12) {
		item := &notation.Item{Label: hostileText(r, 6), Status: notation.Status(r.IntN(9)), Size: notation.Size(r.IntN(7))}
		if sometimes() {
			item.Description = hostileText(r, 5) + []string{"", "\n", "\n\n"}[r.IntN(3)] + hostileText(r, 5)
		}
		if sometimes() {
			item.Link, item.ID = "https://e.org/a_(b)~c?d=1&copy=2#e", "id."+strconv.Itoa(i)
			item.Sign = notation.Sign(r.IntN(5))
		}
		if sometimes() {
			item.People, item.Keywords = []string{"ann", "Jo-2", "na", "007"}[r.IntN(4):], []string{"k", "1.10"}[r.IntN(2):]
			item.Schedule = notation.Schedule{Days: float64(r.IntN(40)) / 8, HasDays: true, Start: monday.Add(r.IntN(9)), Due: monday.Add(9)}
		}
		if i > 0 && sometimes() {
			item.Deps = []*notation.Item{items[r.IntN(i)]}
		}
		parent := top
		if i > 0 && r.IntN(8) > 0 {
			parent = items[r.IntN(i)]
		}
		parent.Children, items = append(parent.Children, item), append(items, item)
	}
	text, err := notation.Print(top.Children)
	if err != nil {
		t.Fatal(err)
	}
	return []string{"", "%%! week: Mon-Thu\n%%! away: @ann 2027-03-02\n"}[r.IntN(2)] + text
}

// held is a node with only the parts that a format holds.
type held struct {
	notation.Item
	Depth   int
	Tick    string
	Targets []int
}

func partsOf(text string, f *format.Format) (nodes []held, settings []string) {
	p := plan.Analyze(notation.Parse(text))
	has := func(part format.Parts) bool { return f.Holds&part != 0 }
	for i, node := range p.Tree.Nodes {
		// The notation quotes a token only where it would count, so quotes come and go with the other parts.
		h := held{Item: notation.Item{Label: strings.ReplaceAll(strings.ReplaceAll(node.Label, `"`, ""), "@ ", "@")}, Depth: node.Depth}
		facts, schedule := &p.Facts[i], node.Schedule()
		take := func(part format.Parts, take func()) {
			if has(part) {
				take()
			}
		}
		take(format.Descriptions, func() { h.Description = strings.Join(strings.FieldsFunc(node.Description, isGap), " ") })
		take(format.Links, func() { h.Link = node.URL })
		take(format.Statuses, func() { h.Status = node.Status })
		take(format.Sizes, func() { h.Size = node.Size })
		take(format.Keywords, func() { h.Keywords = node.PlainKeywords() })
		take(format.Dates, func() { h.Start, h.Due = schedule.Start, schedule.Due })
		take(format.IDs, func() { h.ID = node.ID })
		take(format.Signs, func() { h.Sign = max(node.Sign, notation.SignAll) })
		take(format.Days, func() { h.Days, h.HasDays = schedule.Days, schedule.HasDays })
		take(format.People, func() { h.People = node.People })
		take(format.Dependencies, func() { h.Targets = node.Targets })
		take(format.Ticks, func() { h.Tick = tick(node.Status.Finished(), node.Status == notation.StatusDiscarded) })
		if f.Name == "xml" { // as the manual says, it has the work of the cheapest path, task by task
			active := slices.ContainsFunc(p.Facts[i:node.End], func(f plan.Facts) bool { return f.Needed })
			h.Tick, h.Days, h.HasDays, h.People, h.Targets = tick(facts.Task && facts.Ticked, !active), 0, false, nil, nil
			if facts.Task {
				h.Days, h.People = facts.Days, facts.People
			}
			for _, target := range node.Targets {
				if p.Tree.Nodes[min(i, target)].End <= max(i, target) {
					h.Targets = append(h.Targets, target)
				}
			}
		}
		nodes = append(nodes, h)
	}
	if has(format.Settings) {
		settings = p.Tree.Settings.Lines()
	}
	return nodes, settings
}

func isGap(r rune) bool { return r == ' ' || r == '\t' }

func tick(finished, discarded bool) string {
	return strconv.FormatBool(finished) + " " + strconv.FormatBool(discarded)
}

func TestPlansComeBackWithWhatTheFormatHolds(t *testing.T) {
	for _, f := range bothWays() {
		t.Run(f.Name, func(t *testing.T) {
			plans := uint64(150)
			if f.Binary {
				plans /= 5
			}
			for seed := range plans {
				text := randomPlan(t, seed)
				file := written(t, f, text)
				back, err := readAs(f.Name, file, foreign.Options{})
				if err != nil {
					t.Fatalf("%v in\n%s", err, file)
				}
				want, settings := partsOf(text, f)
				got, gotSettings := partsOf(back.Text, f)
				if len(got) == len(want)+1 && f.Holds&format.Roots == 0 && len(notation.Parse(text).Roots) > 1 {
					got = withoutRoot(got)
				}
				if diff := cmp.Diff(want, got) + cmp.Diff(settings, gotSettings); diff != "" {
					t.Fatalf("seed %d:\n%s\n%s", seed, text, diff)
				}
			}
		})
	}
}

func withoutRoot(nodes []held) []held {
	for i := range nodes {
		nodes[i].Depth--
		for t := range nodes[i].Targets {
			nodes[i].Targets[t]--
		}
	}
	return nodes[1:]
}

func BenchmarkRead(b *testing.B) {
	text := plangen.Realistic(22_000, 1, true)
	for _, f := range bothWays() {
		b.Run(f.Name, func(b *testing.B) {
			file := written(b, f, text)
			b.ReportAllocs()
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				expect.Must(readAs(f.Name, file, foreign.Options{}))
			}
		})
	}
}

package view

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/calendar"
	"werkbaum/internal/filter"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/test/plangen"
)

func anyOptions(random *rand.Rand) Options {
	o := Options{View: Names()[random.IntN(len(Names()))], Width: 500 + 700*random.Float32()}
	o.Kind, o.Unfold, o.Today = layout.Kinds()[random.IntN(len(layout.Kinds()))], true, calendar.On(2027, 3, 1)
	o.Grouping, o.SortBy = []Grouping{ByState, ByPerson, ByBranch}[random.IntN(3)], Columns()[random.IntN(len(Columns()))]
	if random.IntN(8) > 0 {
		o.End50, o.End85 = o.Today.Add(40), o.Today.Add(50)
	}
	o.ShowIDs, o.HideDependencies, o.Depth = random.IntN(3) == 0, random.IntN(5) == 0, 2*random.IntN(3)
	if random.IntN(8) == 0 {
		o.Filter = filter.Filter{{Kind: filter.Search, Text: "x"}}
	}
	return o
}

// seen lists what shows in an area, in paint order.
func seen(d Drawing, area scene.Rect) (list []any) {
	for _, shape := range d.Scene.Within(area) {
		switch list = append(list, shape.Rect(), shape.Style()); shape.Kind() {
		case scene.KindText:
			list = append(list, d.Scene.Text(shape))
		case scene.KindPath:
			list = append(list, d.Scene.Path(shape))
		}
	}
	for _, part := range d.Parts {
		if part.Box.Overlaps(area) {
			list = append(list, part)
		}
	}
	return list
}

func TestAnAreaIsDrawnAsInTheWholePicture(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		picture := Build(plan.Analyze(notation.Parse(plangen.Random(seed, 90))), anyOptions(random))
		whole := picture.Whole()
		for range 30 {
			area := scene.XYWH(random.Float32()*picture.Bounds.Width(), random.Float32()*picture.Bounds.Height(), 1+random.Float32()*300, 1+random.Float32()*99)
			if got, want := seen(picture.Draw(area), area), seen(whole, area); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d, %+v in %v:\n%v\nwant\n%v", seed, picture.Options, area, got, want)
			}
		}
	}
}

// press types or rubs out something anywhere. Letters are common, and so is all that means something.
func press(random *rand.Rand, text string) string {
	keys := strings.Split("x|x|x|X|é|\u0301|漢| | |W and a good many more words|,5|\t|\n|\r| \\|%%|#|:#|@|&| &days.2|(S)|[?]|[|-|---|!!!|\"|>|\ufeff", "|")
	at := random.IntN(len(text) + 1)
	if random.IntN(4) == 0 {
		return text[:at] + text[min(at+1+random.IntN(3), len(text)):]
	}
	return text[:at] + keys[random.IntN(len(keys))] + text[at:]
}

func TestKeepingWhatAKeyLeftAloneGivesWhatAFreshStartDoes(t *testing.T) {
	keys, relabelled := 0, 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		text, options := plangen.Random(seed, 25), anyOptions(random)
		if seed%3 == 0 {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		var analyzer plan.Analyzer
		last := Build(analyzer.Quick(notation.Parse(text)), options)
		for range 30 {
			text, keys = strings.ToValidUTF8(press(random, text), ""), keys+1
			tree := last.Plan.Tree.Relabel(text)
			if tree == nil {
				last = Rebuild(last, analyzer.Quick(notation.Parse(text)), options)
				continue
			}
			last, relabelled = Rebuild(last, analyzer.Quick(tree), options), relabelled+1
			if what := differs(last, Build(plan.Analyze(notation.Parse(text)), options)); what != "" {
				t.Fatalf("seed %d, %+v: %s in\n%s", seed, options, what, text)
			}
		}
	}
	if relabelled < keys/5 {
		t.Errorf("only %d of %d keys took the short way", relabelled, keys)
	}
}

func differs(got, want *Picture) string {
	facts := func(p *Picture) []any {
		return []any{p.Plan.Tree, p.Plan, p.Bounds, p.Header, p.Nodes, p.Stations, p.Matches, p.standIns, seen(p.Whole(), p.Bounds)}
	}
	wanted := facts(want)
	for i, fact := range facts(got) {
		if !reflect.DeepEqual(fact, wanted[i]) {
			return fmt.Sprintf("%+v\nwant\n%+v", fact, wanted[i])
		}
	}
	return ""
}

// BenchmarkKey is the work off the UI thread for a key in a label, with one pane's worth drawn.
func BenchmarkKey(b *testing.B) {
	for _, name := range Names() {
		for _, nodes := range []int{220, 2200, 22000} {
			b.Run(fmt.Sprintf("%s/nodes=%d", name, nodes), func(b *testing.B) {
				text, options := plangen.Realistic(nodes, 1, true), showing(name, "")
				options.End50, options.End85 = options.Today, options.Today
				texts := []string{strings.Replace(text, "campus", "campuses", 1), text}
				var analyzer plan.Analyzer
				last := Build(analyzer.Quick(notation.Parse(text)), options)
				b.ReportAllocs()
				for b.Loop() {
					last = Rebuild(last, analyzer.Quick(last.Plan.Tree.Relabel(texts[0])), options)
					last.Draw(scene.XYWH(0, 0, 1200, 1000))
					slices.Reverse(texts)
				}
			})
		}
	}
}

func TestALargeTimelineDoesNotWaitForItsTrials(t *testing.T) {
	p := plan.Analyze(notation.Parse(strings.Repeat("- [ ] Task (S)\n", mostTasksToWaitFor+1)))
	for width, want := range map[float32]bool{0: true, 900: false} { // an export, and a pane
		picture := Build(p, Options{View: Timeline, Width: width})
		if got := strings.Contains(fmt.Sprint(seen(picture.Whole(), picture.Bounds)), i18n.T("diagram.percent", "Percent", 85)); got != want {
			t.Errorf("at a width of %v, the date of 85 %% is shown: %v", width, got)
		}
	}
}

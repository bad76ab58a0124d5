package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/calendar"
	"werkbaum/internal/filter"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/test/plangen"
)

const move = `Move
  - Premises @ann
    - [~] Visit (S)
    - [ ] #lease: Lease (S)
  - IT @ben
    - [ ] Fibre (M) :#lease &due.2027-03-05
    - [ ] Printers (XS)
  - [ ] Papers
    - [x] Permit
  - Pack (XS) @ann @ben
  - Sweep`

func showing(name, only string) Options {
	terms, _ := filter.Parse(only)
	return Options{View: name, Width: 900, Options: layout.Options{Filter: terms, Today: calendar.On(2027, 3, 1)}}
}

// linesOf reads the texts of a picture below its header, line by line.
func linesOf(p *Picture) (lines []string) {
	rows := map[int][]string{}
	drawn := p.Whole().Scene
	for _, shape := range drawn.All() {
		if shape.Kind() == scene.KindText && shape.Rect().Max.Y > p.Header {
			row := int((shape.Rect().Max.Y - p.Header) / rowHeight)
			rows[row] = append(rows[row], drawn.Text(shape).String)
		}
	}
	for row := range len(rows) {
		lines = append(lines, strings.Join(rows[row], "|"))
	}
	return lines
}

func labelsOf(p *Picture) string {
	var labels []string
	for shown := range p.Nodes {
		labels = append(labels, p.Source(shown).Label)
	}
	return strings.Join(labels, " ")
}

func TestTasksAnswerWhatBenDoesNext(t *testing.T) {
	want := []string{
		"Ready|2 tasks · 2 days", "Printers|IT|ben|1|1 Mar|1 Mar", "Pack|ann, ben|1|11 Mar|11 Mar",
		"Waiting|1 task · 4 days", "Fibre|IT|ben|4|Lease|5 Mar|10 Mar|5 Mar",
	}
	if got := linesOf(pictureOf(strings.TrimSuffix(move, "\n  - Sweep"), showing("tasks", "@ben"))); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestGroupingAndSorting(t *testing.T) {
	for want, choose := range map[string]func(*Options){
		"Visit Printers Sweep Lease Pack Papers Fibre":           func(*Options) {},
		"Visit Sweep Lease Printers Pack Papers Fibre":           func(o *Options) { o.SortBy, o.Descending = DaysColumn, true },
		"Lease Pack Visit Fibre Pack Printers Papers Sweep":      func(o *Options) { o.Grouping, o.SortBy = ByPerson, TaskColumn },
		"Sweep Pack Papers Visit Lease Printers Fibre":           func(o *Options) { o.Grouping = ByBranch },
		"Move Premises Visit Lease IT Fibre Printers Pack Sweep": func(o *Options) { o.View = "timeline" },
		"Move Premises IT Pack Sweep":                            func(o *Options) { o.View, o.Depth = "timeline", 2 },
		"Visit Lease Fibre":                                      func(o *Options) { o.Filter, _ = filter.Parse("-is:ready -is:closable"); o.Kept = []int{3} },
		"IT Fibre":                                               func(o *Options) { *o = showing("timeline", "in:IT is:late") },
	} {
		options := showing("tasks", "")
		choose(&options)
		if got := labelsOf(pictureOf(move, options)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOnlyAClosableNodeCanBeClosed(t *testing.T) {
	for _, name := range []string{"diagram", "tasks"} {
		p := pictureOf(move+"\n  - > Folded\n    - Done\n      - [x] Part", showing(name, ""))
		var closed []string
		for _, part := range p.Whole().Parts {
			if part.Name == ClosePart && p.PartAt(part.Box.Center()).Name == ClosePart {
				closed = append(closed, p.Source(part.Node).Label)
			}
		}
		if want := map[string]string{"diagram": "Papers", "tasks": "Papers Done"}[name]; strings.Join(closed, " ") != want {
			t.Errorf("%s closes %q", name, closed)
		}
	}
}

func TestBarsLieOnTheirDays(t *testing.T) {
	p := pictureOf("A &days.4.5\nB (S) &due.2027-03-08", showing("timeline", ""))
	days := map[string]float32{}
	var bars []scene.Rect
	drawn := p.Whole().Scene
	for _, shape := range drawn.All() {
		if shape.Kind() == scene.KindText {
			days[drawn.Text(shape).String] = shape.Rect().Min.X - 3
		} else if shape.Kind() == scene.KindBox && shape.Rect().Height() == barHeight {
			bars = append(bars, shape.Rect())
		}
	}
	// B is due and so comes first; A then runs over the weekend until noon on Tuesday.
	want := []float32{days["3"], (days["9"] + days["10"]) / 2, days["1"], days["3"]}
	for i, x := range []float32{bars[0].Min.X, bars[0].Max.X, bars[1].Min.X, bars[1].Max.X} {
		if x < want[i]-1 || x > want[i]+1 {
			t.Errorf("the bars are %v, and the days %v", bars, days)
		}
	}
}

func TestPagesFitANarrowPaneAndAnyLength(t *testing.T) {
	for _, name := range []string{"tasks", "timeline"} {
		for _, text := range []string{move, "A &days.10000\nB &days.10000 &start.2999-01-01", "M &days.0"} {
			options := showing(name, "")
			options.Width = 540
			p := pictureOf(text, options)
			drawn := p.Whole().Scene
			for _, shape := range drawn.All() {
				if shape.Rect().Max.X > options.Width+0.5 || drawn.Len() > 400 {
					t.Fatalf("%s has %d shapes, one at %v:\n%s", name, drawn.Len(), shape.Rect(), text)
				}
			}
		}
	}
}

func BenchmarkPages(b *testing.B) {
	for _, name := range []string{"tasks", "timeline"} {
		for _, nodes := range []int{220, 2200, 22000} {
			b.Run(fmt.Sprintf("%s/nodes=%d", name, nodes), func(b *testing.B) {
				p, options := plan.Analyze(notation.Parse(plangen.Realistic(nodes, 1, true))), showing(name, "")
				options.End50, options.End85 = options.Today, options.Today
				for b.Loop() {
					Build(p, options)
				}
			})
		}
	}
}

func TestOnlyAPlanWithPeopleCanBeGroupedByThem(t *testing.T) {
	for text, want := range map[string]bool{"A\n  - B\n": false, "A\n  - B @ben\n": true, "%%! team: 2\nA\n  - B\n": true} {
		for _, name := range []string{Tasks, Timeline} {
			parts := pictureOf(text, showing(name, "")).Whole().Parts
			if got := slices.ContainsFunc(parts, func(p Part) bool { return p.Name == GroupPart && p.Value == string(ByPerson) }); got != want {
				t.Errorf("%s of %q offers it: %v", name, text, got)
			}
		}
	}
}

package plan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
	"werkbaum/test/plangen"
)

type workResult struct {
	State               map[string]string
	DaysTotal, DaysLeft float64
	People              map[string]float64
}

func TestWorkConformance(t *testing.T) {
	content, err := os.ReadFile("../../testdata/conformance/work.jsonl")
	if err != nil || len(content) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for line := range bytes.Lines(content) {
		var c struct {
			Name, Text string
			Want       workResult
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		p := analyze(c.Text)
		got := workResult{map[string]string{}, p.Work.Days, p.Work.DaysLeft, map[string]float64{}}
		for _, station := range p.Stations {
			got.State[strconv.Itoa(p.Tree.Nodes[station].Line)] = p.Facts[station].State.String()
		}
		for _, share := range p.Load.Shares {
			got.People[share.Person] = share.Days
		}
		if diff := cmp.Diff(c.Want, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
			t.Errorf("%s:\n%s\n-want +got:\n%s", c.Name, c.Text, diff)
		}
	}
}

func TestABranchOffThePathShowsWhatItWouldComeTo(t *testing.T) {
	p := analyze("%%! days: S 3\nA\n - B (XS) :#e\n + C\n  - [x] D (S)\n  - #e (S)\n  - F\n   | G (L)\n   | H (XS)\n  + I (XL)")
	if got, want := p.Facts[2].Work, (Work{7, 4, 3, 2}); got != want {
		t.Errorf("the branch has %v, want %v", got, want)
	}
	if want := (Work{4, 4, 2, 2}); p.Work != want || p.Facts[0].Work != want {
		t.Errorf("the plan has %v, want %v", p.Work, want)
	}
}

// waitsByPairs compares every task with every other, as the manual words the rule.
func waitsByPairs(p *Plan) map[[2]int]bool {
	nodes, tasks := p.Tree.Nodes, p.Order.Tasks
	within := func(node, branch int) bool { return branch <= node && node < nodes[branch].End }
	direct, reaches := map[[2]int]bool{}, map[[2]int]bool{}
	for _, task := range tasks {
		for from := task; from != notation.None; from = nodes[from].Parent {
			for _, target := range nodes[from].Targets {
				for _, other := range tasks {
					if target != notation.None && !within(from, target) && !within(target, from) && within(other, target) {
						direct[[2]int{task, other}], reaches[[2]int{task, other}] = true, true
					}
				}
			}
		}
	}
	for _, via := range tasks {
		for _, from := range tasks {
			for _, to := range tasks {
				if reaches[[2]int{from, via}] && reaches[[2]int{via, to}] {
					reaches[[2]int{from, to}] = true
				}
			}
		}
	}
	for pair := range direct {
		if reaches[[2]int{pair[1], pair[0]}] {
			delete(direct, pair)
		}
	}
	return direct
}

func TestWaitingAgreesWithComparingAllPairs(t *testing.T) {
	waiting := 0
	for seed := range uint64(600) {
		text := plangen.Random(seed, 30)
		if seed%2 == 0 {
			text = tangle(seed)
		}
		p := analyze(text)
		pairs := waitsByPairs(p)
		for _, task := range p.Order.Tasks {
			waits := slices.Collect(p.WaitsFor(task))
			for _, other := range p.Order.Tasks {
				named := slices.ContainsFunc(waits, func(w Wait) bool { return w.Target <= other && other < p.Tree.Nodes[w.Target].End })
				if pairs[[2]int{task, other}] && !named {
					t.Fatalf("node %d does not wait for %d:\n%s", task, other, text)
				}
			}
			if slices.ContainsFunc(waits, func(w Wait) bool { return !pairs[[2]int{task, w.Task}] }) {
				t.Fatalf("node %d waits for %v:\n%s", task, waits, text)
			}
			causes, state := slices.Collect(p.Causes(task)), p.Facts[task].State
			if state != StateStarted && (state == StateWaiting) != (len(waits) > 0) || p.Facts[causes[len(causes)-1]].State == StateWaiting {
				t.Fatalf("node %d is %v, because of %v:\n%s", task, state, causes, text)
			}
			waiting += len(causes) - 1
		}
	}
	if waiting < 100 {
		t.Errorf("only %d tasks waited", waiting)
	}
}

func TestDependenciesBetweenLargeBranchesStayLinear(t *testing.T) {
	const n = 20_000
	tasks := func(dependency string) string {
		return repeat(n, func(i int) string { return fmt.Sprintf(" - Task %d %s\n", i, dependency) })
	}
	p := analyze("#a\n" + tasks("") + "#b :#a\n" + tasks("") + "#c\n" + tasks(":#b,#d") + "#d :#c\n" + tasks(""))
	edges := 0
	for _, before := range p.Order.Graph() {
		edges += len(before)
	}
	if waiting := len(lines(p, func(f Facts) bool { return f.State == StateWaiting })); waiting != 2*n || edges > 16*n {
		t.Errorf("%d wait, by %d edges", waiting, edges)
	}
}

func TestAsIfGivesWhatDiscardingTheRivalsGives(t *testing.T) {
	tried := 0
	for seed := range uint64(60) {
		text := tangle(seed)
		p := analyze(text)
		for node := range p.Facts {
			if !p.IsAlternative(node) {
				continue
			}
			var edits []plain.Edit
			for _, rival := range p.Rivals(node) {
				line := notation.LineAt(text, p.Tree.Nodes[rival].Offset)
				edit, _ := line.SetStatus(notation.StatusDiscarded)
				edits = append(edits, edit...)
			}
			chosen := analyze(plain.Apply(text, edits))
			taken, err := p.AsIf(t.Context(), node)
			if err != nil || taken.Tree != p.Tree || taken.Work != chosen.Work || !slices.Equal(neededLines(taken), neededLines(chosen)) {
				t.Fatalf("node %d, %v:\n%s", node, err, text)
			}
			tried++
		}
	}
	if tried < 60 {
		t.Errorf("only %d alternatives", tried)
	}
}

func TestAnAlternativeBringsInWhatItNeeds(t *testing.T) {
	p := analyze("Move\n - Transport\n  = Van (S)\n  = Others\n   = Movers (M) :#permit\n   = Friends (M)\n + #permit\n  - Apply (XS)")
	taken, _ := p.AsIf(t.Context(), 4)
	if rivals, more := p.Rivals(4), p.BringsIn(taken, 4); !slices.Equal(rivals, []int{2, 5}) || !slices.Equal(more, []int{6}) || taken.Work.DaysLeft != 5 {
		t.Errorf("rivals %v, brings in %v, %v", rivals, more, taken.Work)
	}
}

func TestAnExcerptKeepsWhatTheWholePlanSays(t *testing.T) {
	p := analyze("Move\n - #a: A (S)\n - B\n  - [o] C (XS)\n  - D (M) :#a,#e\n  - #e: E (XS)")
	part := p.Excerpt([]bool{false, false, true, false, true, true})
	d := part.Tree.Nodes[1]
	if !slices.Equal(part.Tree.Nodes[0].Children, []int{1, 2}) || d.Line != 5 || !slices.Equal(d.Targets, []int{notation.None, 2}) ||
		part.Facts[0].DaysLeft != 6 || part.Facts[1].State != StateWaiting || len(part.Warnings) > 0 {
		t.Errorf("got %+v with %+v and %v", part.Tree.Nodes, part.Facts, part.Warnings)
	}
}

// BenchmarkWork is all that days and states add to reading a plan.
func BenchmarkWork(b *testing.B) {
	for _, nodes := range []int{220, 2200, 22000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			a := begin(notation.Parse(plangen.Realistic(nodes, 1, true)))
			a.complete(a.picks)
			for b.Loop() {
				for i := range a.Facts {
					a.Facts[i].Work = Work{}
				}
				a.Work, a.Order, a.Load = Work{}, Order{}, Load{}
				a.measureWork(a.picks)
				a.findOrder()
				a.findStates()
				a.shareLoad()
			}
		})
	}
}

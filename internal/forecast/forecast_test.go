package forecast

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/calendar"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/test/plangen"
)

var monday = calendar.On(2027, time.March, 1)

func analyze(text string) *plan.Plan { return plan.Analyze(notation.Parse(text)) }

func compute(text string) *Forecast {
	f, _ := Compute(context.Background(), analyze(text), monday)
	return f
}

func scheduled(text string) *Forecast {
	f, _ := Schedule(context.Background(), analyze(text), monday)
	return f
}

// summary gives each task as label, people, days in March, and ! if critical or L if late.
func summary(f *Forecast) string {
	var tasks []string
	for _, task := range f.Tasks {
		marks := map[bool]string{true: "!"}[task.Critical] + map[bool]string{true: "L"}[task.Late]
		tasks = append(tasks, fmt.Sprintf("%s%v %d-%d%s", f.Plan.Tree.Nodes[task.Node].Label, task.People, task.Start-monday+1, task.End-monday+1, marks))
	}
	return strings.Join(tasks, ", ")
}

func TestExamples(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"nothing open":    {"[x] A", ""},
		"one worker":      {"A (M)\nB (S)", "A[] 1-4!, B[] 5-8!"},
		"text order":      {"A (XS) @a\nB (M) @a", "A[a] 1-1!, B[a] 2-5!"},
		"long ones first": {"%%! team: 2\nA (S)\nB (S)\nC (M)", "A[] 1-2!, B[] 3-4!, C[] 1-4!"},
		"a team":          {"%%! team: 2\nA (M)\nB (S)", "A[] 1-4!, B[] 1-2"},
		"together":        {"A (M) @a @b\nB (XS) @b", "A[a b] 1-2!, B[b] 3-3!"},
		"part time":       {"%%! capacity: @a 50%\nA (S) @a", "A[a] 1-4!"},
		"in another case": {"%%! capacity: @A 50%\n%%! away: @A 2.3.2027\nA (XS) @a\nB (XS)", "A[a] 1-3!, B[a] 4-5!"},
		"both cases":      {"%%! capacity: @A 50%\nA (XS) @a\nB (XS) @A", "A[a] 1-1, B[A] 1-2!"},
		"thirds add up":   {"A (XS) @a @b @c\nB (XS) @a @b @c\nC (XS) @a @b @c", "A[a b c] 1-1!, B[a b c] 1-1!, C[a b c] 1-1!"},
		"a holiday":       {"%%! away: 2.3.2027\n%%! week: Mon-Wed\nA (M)", "A[] 1-9!"},
		"away midway":     {"%%! away: @a 2.3.2027..3.3.2027\nA (S) @a", "A[a] 1-4!"},
		"away between":    {"%%! away: @a 3.3.2027\nA (S) @a\nB (XS) @a", "A[a] 1-2!, B[a] 4-4!"},
		"the other goes":  {"%%! away: @a 2.3.2027..30.3.2027\nA (M) @a @b", "A[a b] 1-3!"},
		"free first":      {"A (M) @a\nB (XS) @b\nC (XS)", "A[a] 1-4!, B[b] 1-1, C[b] 2-2"},
		"not an outsider": {"A (S) @a\nB (XS)\nD\n = [x] E\n = F @vendor", "A[a] 1-2!, B[a] 3-3!"},
		"started first":   {"A (L)\n[~] B (XS) :#c &start.1.4.2027\n#c: C (XS) &due.2.3.2027", "A[] 3-12!, B[] 1-1!, C[] 2-2!"},
		"due passes back": {"A (S) &due.31.3.2027\n#b: B (XS)\nC (XS) :#b &due.1.3.2027", "A[] 3-4!, B[] 1-1!, C[] 2-2!L"},
		"not before":      {"P &start.6.3.2027\n - A (XS)\nB (XS)", "A[] 8-8!, B[] 1-1"},
		"a circle":        {"#a: A (XS) :#b @a\n#b: B (S) :#a @b\nC (XS) :#a @c", "A[a] 1-1, B[b] 1-2!, C[c] 3-3!"},
		"milestones":      {"#a: A (S)\nM &days.0 :#a\nN &days.0 &start.2.3.2027", "A[] 1-2!, M[] 2-2!, N[] 2-2"},
	} {
		if got := summary(scheduled(c.text)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestTrialsAreSkewedAndWiderForRiskAndGuesses(t *testing.T) {
	tasks := func(line string) *Forecast { return compute(strings.Repeat(line+"\n", 30)) }
	usual, risky, unsized := tasks("A (M)"), tasks("[!] A (M)"), tasks("A")
	if usual.End50 <= usual.End || usual.End85 <= usual.End50+5 {
		t.Errorf("the usual dates are %v, %v and %v", usual.End, usual.End50, usual.End85)
	}
	for _, wider := range []*Forecast{risky, unsized} {
		if wider.End != usual.End || wider.End85-wider.End50 <= usual.End85-usual.End50 {
			t.Errorf("the wider dates are %v, %v and %v", wider.End, wider.End50, wider.End85)
		}
	}
}

func TestTheSameTextAndDayGiveTheSameForecast(t *testing.T) {
	text := plangen.Realistic(220, 1, true)
	first, again, moved := compute(text), compute(text), compute("[x] Kick-off\n"+text)
	if !reflect.DeepEqual(first, again) || moved.End50 != first.End50 || moved.End85 != first.End85 {
		t.Errorf("85 %%: %v, %v and %v", first.End85, again.End85, moved.End85)
	}
}

func TestItCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Compute(ctx, analyze("A"), monday); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func benchmark(b *testing.B, name, text string) {
	b.Run(name, func(b *testing.B) {
		p := analyze(text)
		for b.Loop() {
			if _, err := Compute(b.Context(), p, monday); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkForecast(b *testing.B) {
	for _, nodes := range []int{220, 2200, 22000} {
		benchmark(b, fmt.Sprint("nodes=", nodes), plangen.Realistic(nodes, 1, true))
	}
}

func BenchmarkExtremes(b *testing.B) {
	const n = 50_000
	repeat := func(format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	benchmark(b, "chain", repeat("#t%d :#t%d\n"))
	benchmark(b, "branches", "#a\n"+repeat(" - A%d %d\n")+"#b :#a\n"+repeat(" - B%d %d\n"))
	benchmark(b, "team", "Team"+repeat(" @p%d @q%d")+"\n"+repeat(" - T%d %d\n"))
	benchmark(b, "pairs", repeat("T%d @lead @p%d\n"))
}

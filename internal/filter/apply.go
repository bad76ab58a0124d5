package filter

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/forecast"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plan"
)

// Result is what a filter finds in a plan, by node.
type Result struct {
	// Matches tells whether all terms hold.
	Matches []bool
	// Leads tells whether something below the node matches.
	Leads []bool
	// Branch is the innermost node that an "in:" names, or notation.None.
	// Nothing outside it matches or leads.
	Branch int
}

// Keeps reports whether a node matches or is on the way to one that does.
func (r *Result) Keeps(node int) bool { return r.Matches[node] || r.Leads[node] }

// Select is Apply for a command: it refuses an "in:" that names no node or
// several, and makes the forecast if one is needed.
func (f Filter) Select(ctx context.Context, p *plan.Plan, today calendar.Date) (*Result, error) {
	if err := f.Check(p.Tree); err != nil {
		return nil, err
	}
	if !f.NeedsForecast() {
		return f.Apply(p, nil), nil
	}
	dates, err := forecast.Schedule(ctx, p, today)
	if err != nil {
		return nil, err
	}
	return f.Apply(p, dates), nil
}

// Check refuses an "in:" that names no node, or several.
func (f Filter) Check(tree *notation.Tree) error {
	for _, term := range f {
		if term.Kind != In {
			continue
		}
		if _, err := outline.Find(tree, term.Text); err != nil {
			return fmt.Errorf("%s: %w", term, err)
		}
	}
	return nil
}

// Apply finds the nodes for which all terms hold. dates may be nil unless NeedsForecast.
func (f Filter) Apply(p *plan.Plan, dates *forecast.Forecast) *Result {
	nodes := p.Tree.Nodes
	r := &Result{Matches: slices.Repeat([]bool{true}, len(nodes)), Branch: notation.None}
	for _, term := range f {
		holds := term.test(p, dates)
		for i := range nodes {
			r.Matches[i] = holds(i) != term.Not && r.Matches[i]
		}
		if term.Kind == In && !term.Not {
			r.Branch = max(r.Branch, term.Branch(p.Tree))
		}
	}
	r.FindWays(p.Tree)
	return r
}

// FindWays sets Leads anew, for a caller that has changed Matches.
func (r *Result) FindWays(tree *notation.Tree) {
	r.Leads = make([]bool, len(r.Matches))
	for i := len(r.Matches) - 1; i > r.Branch; i-- {
		if parent := tree.Nodes[i].Parent; parent != notation.None && r.Keeps(i) {
			r.Leads[parent] = true
		}
	}
}

// Branch is the node that an "in:" names, or notation.None.
func (t Term) Branch(tree *notation.Tree) int {
	if node, err := outline.Find(tree, t.Text); err == nil {
		return node
	}
	return notation.None
}

// test returns the term's test without its Not. It must be asked about every node, in text order.
func (t Term) test(p *plan.Plan, dates *forecast.Forecast) func(node int) bool {
	nodes := p.Tree.Nodes
	switch t.Kind {
	case Person:
		if t.Text == "" {
			return func(i int) bool { return len(p.Facts[i].People) == 0 && p.Facts[i].Station }
		}
		person := p.Tree.Spelling(func(node *notation.Node) []string { return node.People })(t.Text)
		return inherited(nodes, func(i int, above bool) bool {
			return above && len(nodes[i].People) == 0 || slices.Contains(nodes[i].People, person)
		})
	case Keyword:
		keyword := p.Tree.Spelling((*notation.Node).PlainKeywords)(t.Text)
		return inherited(nodes, func(i int, above bool) bool { return above || slices.Contains(nodes[i].PlainKeywords(), keyword) })
	case In:
		branch := t.Branch(p.Tree)
		return func(i int) bool { return branch != notation.None && branch <= i && i < nodes[branch].End }
	case Is:
		return t.condition(p, dates)
	}
	lower := strings.ToLower(t.Text)
	return func(i int) bool { return mentions(&nodes[i], lower) }
}

// inherited hands each node's answer down to its children.
func inherited(nodes []notation.Node, test func(node int, above bool) bool) func(node int) bool {
	answers := make([]bool, len(nodes))
	return func(i int) bool {
		answers[i] = test(i, nodes[i].Parent != notation.None && answers[nodes[i].Parent])
		return answers[i]
	}
}

func (t Term) condition(p *plan.Plan, dates *forecast.Forecast) func(node int) bool {
	if status, ok := t.Status(); ok {
		return func(i int) bool { return p.Facts[i].Effective == status }
	}
	switch t.Text {
	case Finished:
		return finished(p)
	case Open:
		isFinished := finished(p)
		return func(i int) bool { return !isFinished(i) && !p.Facts[i].Discarded }
	case Late, Critical:
		return func(i int) bool {
			task := dates.Task(i)
			return task != nil && (t.Text == Late && task.Late || t.Text == Critical && task.Critical)
		}
	}
	return func(i int) bool { return p.Facts[i].State.String() == t.Text }
}

// finished holds for a node with no open task and no open box of its own, and
// for the alternatives that a finished choice has passed over.
func finished(p *plan.Plan) func(node int) bool {
	nodes := p.Tree.Nodes
	done := func(i int) bool {
		facts := &p.Facts[i]
		return facts.OpenTasks == 0 && (facts.Ticked || nodes[i].Status == notation.StatusNone && facts.Tasks > 0)
	}
	passedOver := inherited(nodes, func(i int, above bool) bool {
		parent := nodes[i].Parent
		return !p.Facts[i].Needed && (above || parent != notation.None && p.Facts[parent].Gate.IsChoice() && done(parent))
	})
	return func(i int) bool { return passedOver(i) || done(i) }
}

func mentions(n *notation.Node, lower string) bool {
	has := func(sign string, texts ...string) bool {
		return slices.ContainsFunc(texts, func(text string) bool {
			return text != "" && strings.Contains(strings.ToLower(sign+text), lower)
		})
	}
	return has("", n.Label, n.Description) || has("#", n.ID) || has("@", n.People...) || has("&", n.PlainKeywords()...)
}

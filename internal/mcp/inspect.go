package mcp

import (
	"context"

	"werkbaum/internal/calendar"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plan"
)

type inspectInput struct {
	Source
	Narrowing
	ID    word `json:"id,omitempty" jsonschema:"only this node, with its description, and its subtree: #id, a line number, a label, or Parent/Label"`
	Depth *int `json:"depth,omitempty" jsonschema:"how many levels to list, 1 for the top alone; by default as many as fit"`
}

// inspected leaves out whatever a node does not have.
type inspected struct {
	Line        int           `json:"line"`
	Parent      int           `json:"parent,omitempty"` // its line
	ID          string        `json:"id,omitempty"`
	Label       string        `json:"label"`
	Sign        string        `json:"sign,omitempty"` // unless it is required
	Status      string        `json:"status,omitempty"`
	Size        string        `json:"size,omitempty"`
	People      []string      `json:"people,omitempty"`
	Keywords    []string      `json:"keywords,omitempty"`
	Needs       []string      `json:"needs,omitempty"`
	Due         calendar.Date `json:"due,omitempty"`
	State       string        `json:"state,omitempty"`
	DaysLeft    float64       `json:"daysLeft,omitempty"`
	OffPath     bool          `json:"offPath,omitempty"`
	BreakDown   bool          `json:"breakDown,omitempty"`
	Hidden      int           `json:"hiddenBelow,omitempty"`
	Link        string        `json:"link,omitempty"`
	Description string        `json:"description,omitempty"`
}

func (s *server) inspect(ctx context.Context, in inspectInput) (any, error) {
	p, found, _, err := s.narrow(ctx, in.Source, in.Narrowing)
	if err != nil {
		return nil, err
	}
	nodes := p.Tree.Nodes
	first, end, work := 0, len(nodes), p.Work
	if in.ID != "" {
		if first, err = outline.Find(p.Tree, string(in.ID)); err != nil {
			return nil, err
		}
		end, work = nodes[first].End, p.Facts[first].Work
	}
	var kept []int
	for i := first; i < end; i++ {
		if in.Only == "" || found.Keeps(i) {
			kept = append(kept, i)
		}
	}
	// Levels count from the first of them, which an "in:" may put far below the top.
	level := func(node int) int { return nodes[node].Depth - nodes[kept[0]].Depth }
	var perLevel []int
	for _, i := range kept {
		perLevel = append(perLevel, make([]int, max(0, level(i)+1-len(perLevel)))...)
		perLevel[level(i)]++
	}
	levels := levelsThatFit(perLevel)
	if in.Depth != nil {
		levels = max(1, *in.Depth)
	}
	var listed []inspected
	for _, i := range kept {
		if level(i) < levels {
			listed = append(listed, inspectNode(p, i))
		} else {
			listed[len(listed)-1].Hidden++
		}
	}
	if in.ID != "" && len(kept) > 0 && kept[0] == first {
		listed[0].Link, listed[0].Description = nodes[first].URL, nodes[first].Description
	}
	result := answer{"daysTotal": rounded(work.Days), "daysLeft": rounded(work.DaysLeft), "percentDone": work.Percent(), "warnings": len(p.Warnings)}
	if len(listed) < len(kept) {
		result["hint"] = "Nodes with hiddenBelow have more: inspect them by their line as id."
	}
	return put(result, "nodes", listed), nil
}

// levelsThatFit always takes the top two levels, of which put may then omit the end.
func levelsThatFit(perLevel []int) (levels int) {
	for count := 0; levels < len(perLevel); levels++ {
		if count += perLevel[levels]; count > mostListed && levels >= 2 {
			break
		}
	}
	return levels
}

func inspectNode(p *plan.Plan, index int) inspected {
	node, facts := &p.Tree.Nodes[index], &p.Facts[index]
	out := inspected{
		Line: node.Line, ID: node.ID, Label: node.Label, Size: node.Size.String(),
		People: node.People, Keywords: node.PlainKeywords(), Needs: node.Deps, Due: node.Schedule().Due,
		State: facts.State.String(), DaysLeft: rounded(facts.DaysLeft), OffPath: !facts.Needed,
		BreakDown: facts.NeedsBreakdown && facts.IsOpenTask(),
	}
	if node.Parent != notation.None {
		out.Parent = p.Tree.Nodes[node.Parent].Line
	}
	if node.Sign > notation.SignAll {
		out.Sign = node.Sign.String()
	}
	if node.Status != notation.StatusNone {
		out.Status = node.Status.String()
	}
	return out
}

func rounded(days float64) float64 { return plan.Round(days, 2) }

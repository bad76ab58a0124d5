package lsp

import (
	"slices"
	"strings"

	"werkbaum/internal/format/markdown"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
)

// hover shows the card of the node that a dependency names, else of the line's own.
func (d *document) hover(p *params) (any, error) {
	node, ok := outline.DependencyAt(d.text, d.offset(p.Position), d.tree)
	if !ok {
		if node, ok = d.tree.NodeAt(p.Position.Line + 1); !ok {
			return nil, nil
		}
	}
	return object{"contents": object{"kind": "markdown", "value": card(d.plan, node)}}, nil
}

func card(p *plan.Plan, index int) string {
	node, facts := &p.Tree.Nodes[index], &p.Facts[index]
	var lines []string
	add := func(holds bool, line string) {
		if holds {
			lines = append(lines, line)
		}
	}
	add(node.Status != notation.StatusNone, phrase.StatusName(node.Status))
	add(!facts.Assumed, i18n.T("text.size", "Size", facts.Size))
	add(facts.People != nil, "@"+strings.Join(facts.People, " @"))
	add(facts.State != 0, phrase.StateName(facts.State))
	lines = []string{strings.Join(lines, " · ")}
	add(facts.Needed && facts.Days > 0, phrase.Progress(facts.Work))
	add(!facts.Needed && !facts.Discarded && !node.Status.Finished(), i18n.T("marks.offPath"))
	add(!facts.Start.IsZero(), i18n.T("text.start", "Date", facts.Start))
	add(!facts.Due.IsZero(), i18n.T("text.due", "Date", facts.Due))
	add(node.Deps != nil, i18n.T("text.needs", "Nodes", labels(p.Tree, node.Targets, node.Deps)))
	var dependants []int
	for i := 0; i < len(p.Tree.Nodes) && node.ID != ""; i++ {
		if slices.Contains(p.Tree.Nodes[i].Targets, index) {
			dependants = append(dependants, i)
		}
	}
	add(dependants != nil, i18n.T("text.neededBy", "Nodes", labels(p.Tree, dependants, nil)))
	lines = slices.DeleteFunc(append(lines, node.Description), func(line string) bool { return line == "" })
	return "**" + asText(node.Label) + "**\n\n" + asText(strings.Join(lines, "\n\n"))
}

// labels gives its id for a node that does not exist.
func labels(tree *notation.Tree, nodes []int, ids []string) string {
	const most = 10
	var labels []string
	for i, node := range nodes[:min(len(nodes), most)] {
		if node == notation.None {
			labels = append(labels, "#"+ids[i])
		} else {
			labels = append(labels, tree.Nodes[node].Label)
		}
	}
	if len(nodes) > most {
		labels = append(labels, "…")
	}
	return strings.Join(labels, ", ")
}

// asText keeps a plan's text from being Markdown, whose images an editor would fetch.
func asText(text string) string {
	return markdown.EscapeSigns(text, "\\`*_[]<>&#~|$")
}

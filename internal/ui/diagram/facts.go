package diagram

import (
	"slices"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/kit"
)

// mostListed bounds the names and dependencies that a card or a menu lists.
const mostListed = 24

// writeFacts says in words what the node's marks say.
func writeFacts(s *Section) {
	for i, fact := range factsOf(s.Plan, s.Node) {
		if i == 0 {
			s.Gap()
		}
		s.Note(fact.text, fact.tone)
	}
}

func dependants(tree *notation.Tree, target int) (nodes []int) {
	if tree.Nodes[target].ID == "" {
		return nil
	}
	for i := range tree.Nodes {
		if slices.Contains(tree.Nodes[i].Targets, target) {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

// fact is a sentence about a node.
type fact struct {
	text string
	tone kit.Tone
}

func factsOf(p *plan.Plan, index int) []fact {
	node, facts := &p.Tree.Nodes[index], &p.Facts[index]
	var list []fact
	if !facts.Needed {
		list = append(list, offPathFact(node, facts))
	}
	add := func(holds bool, text string, tone kit.Tone) {
		if holds {
			list = append(list, fact{text, tone})
		}
	}
	add(facts.Assumed && !node.Schedule().HasDays, i18n.T("diagram.assumedSize", "Size", facts.Size), kit.Muted)
	add(node.Sign == notation.SignOptional, i18n.T("diagram.optional"), kit.Muted)
	add(facts.Gate == notation.GateAny, i18n.T("diagram.anyOf"), kit.Muted)
	add(facts.Gate == notation.GateOne, i18n.T("diagram.exactlyOne"), kit.Muted)
	add(p.HasWorkBelow(index), i18n.T("diagram.progress", "Percent", facts.Percent()), kit.Muted)
	add(facts.Effective != node.Status, i18n.T("diagram.heldBack", "Status", phrase.StatusName(node.Status)), kit.Warning)
	add(facts.SizeConflict, i18n.T("diagram.sizeConflict"), kit.Warning)
	add(facts.NeedsBreakdown, i18n.T("diagram.breakDown"), kit.Warning)
	if unknown := slices.Index(node.Targets, none); unknown >= 0 {
		list = append(list, fact{i18n.T("diagram.unknownDependency", "ID", plain.Shorten(node.Deps[unknown], 100)), kit.Warning})
	}
	return list
}

func offPathFact(node *notation.Node, facts *plan.Facts) fact {
	switch {
	case node.Status.Finished():
		return fact{i18n.T("diagram.isExtra"), kit.Muted}
	case facts.DaysLeft > 0:
		return fact{i18n.T("work.ifTaken", "Days", phrase.Days(facts.DaysLeft)), kit.Muted}
	}
	return fact{i18n.T("diagram.isNotNeeded"), kit.Muted}
}

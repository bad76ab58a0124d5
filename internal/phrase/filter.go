package phrase

import (
	"strings"

	"werkbaum/internal/filter"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
)

// FilterName says what a filter leaves, to a reader who does not know its spellings.
func FilterName(terms filter.Filter, tree *notation.Tree) string {
	names := make([]string, len(terms))
	for i, term := range terms {
		if names[i] = TermName(term); term.Kind != filter.In {
			continue
		}
		if branch := term.Branch(tree); branch != notation.None {
			if names[i] = tree.Nodes[branch].Label; term.Not {
				names[i] = i18n.T("filter.not", "Name", names[i])
			}
		}
	}
	return strings.Join(names, " · ")
}

// TermName names a term of a filter.
func TermName(term filter.Term) string {
	status, isStatus := term.Status()
	switch {
	case term == filter.HideFinished:
		return i18n.T("filter.finishedHidden")
	case term.Not:
		term.Not = false
		return i18n.T("filter.not", "Name", TermName(term))
	case isStatus:
		return StatusName(status)
	case term.Kind == filter.Is:
		return ConditionName(term.Text)
	case term.Kind == filter.Search:
		return i18n.T("diagram.quoted", "Text", term.Text)
	case term == filter.Term{Kind: filter.Person}:
		return i18n.T("diagram.unassigned")
	}
	return term.String()
}

// ConditionName names what follows "is:".
func ConditionName(condition string) string {
	return map[string]string{
		filter.Open: i18n.T("filter.open"), filter.Finished: i18n.T("filter.finished"),
		filter.Late: i18n.T("filter.late"), filter.Critical: i18n.T("filter.critical"),
		filter.Started: i18n.T("state.started"), filter.Ready: i18n.T("state.ready"),
		filter.Closable: i18n.T("state.closable"), filter.Waiting: i18n.T("state.waiting"),
	}[condition]
}

package phrase

import (
	"strings"

	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
)

// Sentence words one change of a difference in the current language.
func Sentence(d *change.Difference, c change.Change) string {
	switch c.Kind {
	case change.Status:
		return statusSentence(d, c)
	case change.People:
		return peopleSentence(c.Label, withSigil("@", c.From), withSigil("@", c.To))
	case change.Gate:
		return gateSentence(c.Label, d.After.Nodes[c.Node].Sign)
	case change.Renamed:
		return i18n.T("changes.renamed", "From", c.From, "To", c.To)
	case change.Description:
		if c.To == "" {
			return i18n.T("changes.undescribed", "Label", c.Label)
		}
		return i18n.T("changes.described", "Label", c.Label)
	case change.Size:
		return fieldSentence(c.Label, i18n.T("changes.size"), c.From, c.To)
	case change.Keywords:
		return keywordSentences(d, c)
	case change.Dependencies:
		return fieldSentence(c.Label, i18n.T("changes.dependencies"), withSigil("#", c.From), withSigil("#", c.To))
	case change.Link:
		return fieldSentence(c.Label, i18n.T("changes.link"), c.From, c.To)
	case change.ID:
		return fieldSentence(c.Label, i18n.T("changes.nodeID"), withSigil("#", c.From), withSigil("#", c.To))
	}
	return placeSentence(c)
}

func placeSentence(c change.Change) string {
	switch {
	case c.Kind == change.Added && c.To == "":
		return i18n.T("changes.wasAdded", "Label", c.Label)
	case c.Kind == change.Added:
		return i18n.T("changes.wasAddedUnder", "Label", c.Label, "Parent", c.To)
	case c.Kind == change.Removed && c.From == "":
		return i18n.T("changes.wasRemoved", "Label", c.Label)
	case c.Kind == change.Removed:
		return i18n.T("changes.wasRemovedFrom", "Label", c.Label, "Parent", c.From)
	case c.Kind == change.Moved && c.To == "":
		return i18n.T("changes.movedToTop", "Label", c.Label)
	case c.Kind == change.Moved:
		return i18n.T("changes.moved", "Label", c.Label, "Parent", c.To)
	}
	return i18n.T("changes.reordered", "Label", c.Label)
}

func statusSentence(d *change.Difference, c change.Change) string {
	was, is := d.Before.Nodes[c.OldNode].Status, d.After.Nodes[c.Node].Status
	switch group := GroupOf(d, c); {
	case is == notation.StatusProduction:
		return i18n.T("changes.isInProduction", "Label", c.Label)
	case group == Finished:
		return i18n.T("changes.isFinished", "Label", c.Label)
	case group == Started:
		return i18n.T("changes.wasStarted", "Label", c.Label)
	case group == Dropped:
		return i18n.T("changes.wasDiscarded", "Label", c.Label)
	}
	name := func(status notation.Status) string {
		if status == notation.StatusNone {
			return ""
		}
		return StatusName(status)
	}
	return fieldSentence(c.Label, i18n.T("changes.status"), name(was), name(is))
}

func peopleSentence(label, from, to string) string {
	switch {
	case from == "":
		return i18n.T("changes.assigned", "Label", label, "To", to)
	case to == "":
		return i18n.T("changes.unassigned", "Label", label, "From", from)
	}
	return i18n.T("changes.handedOver", "Label", label, "From", from, "To", to)
}

func gateSentence(label string, sign notation.Sign) string {
	switch sign {
	case notation.SignOptional:
		return i18n.T("changes.isOptional", "Label", label)
	case notation.SignAny:
		return i18n.T("changes.isAnyOf", "Label", label)
	case notation.SignOne:
		return i18n.T("changes.isOneOf", "Label", label)
	}
	return i18n.T("changes.isRequired", "Label", label)
}

func fieldSentence(label, field, from, to string) string {
	switch {
	case from == "":
		return i18n.T("changes.fieldSet", "Label", label, "Field", field, "To", to)
	case to == "":
		return i18n.T("changes.fieldCleared", "Label", label, "Field", field, "From", from)
	}
	return i18n.T("changes.fieldChanged", "Label", label, "Field", field, "From", from, "To", to)
}

// withSigil writes a change's list of names as the notation does.
func withSigil(sigil, names string) string {
	if names == "" {
		return ""
	}
	return sigil + strings.ReplaceAll(names, ", ", ", "+sigil)
}

// Conflict says what the two sides of a merge disagree on.
func Conflict(c change.Conflict) string {
	switch c.Cause {
	case change.BothMoved:
		return i18n.T("changes.bothMoved", "Label", c.Label)
	case change.Circle:
		return i18n.T("changes.circle", "Label", c.Label)
	case change.RemovedByOurs, change.RemovedByTheirs:
		return i18n.T("changes.removedAndChanged", "Label", c.Label)
	}
	return i18n.T("changes.bothChanged", "Label", c.Label)
}

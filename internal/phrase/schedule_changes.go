package phrase

// This file words changes of days, dates and settings, which the notation spells as keywords and comments.

import (
	"slices"
	"strings"

	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
)

func keywordSentences(d *change.Difference, c change.Change) string {
	before, after := &d.Before.Nodes[c.OldNode], &d.After.Nodes[c.Node]
	was, is := before.Schedule(), after.Schedule()
	var sentences []string
	tell := func(field, from, to string) {
		if from != to {
			sentences = append(sentences, fieldSentence(c.Label, field, from, to))
		}
	}
	days := func(s notation.Schedule) string {
		if !s.HasDays {
			return ""
		}
		return notation.FormatDays(s.Days)
	}
	keywords := func(node *notation.Node) string {
		return withSigil("&", strings.Join(slices.Sorted(slices.Values(node.PlainKeywords())), ", "))
	}
	tell(i18n.T("scheduleChanges.days"), days(was), days(is))
	tell(i18n.T("scheduleChanges.start"), was.Start.String(), is.Start.String())
	tell(i18n.T("scheduleChanges.due"), was.Due.String(), is.Due.String())
	tell(i18n.T("changes.keywords"), keywords(before), keywords(after))
	if sentences == nil { // only a spelling has changed, or a date that cannot be read
		tell(i18n.T("changes.keywords"), withSigil("&", c.From), withSigil("&", c.To))
	}
	return strings.Join(sentences, " ")
}

// ChangedSettings is a sentence and the settings that went and came, or nil.
func ChangedSettings(d *change.Difference) (lines []string) {
	was, is := d.Before.Settings.Lines(), d.After.Settings.Lines()
	for _, line := range notation.Without(was, is) {
		lines = append(lines, "  - "+line)
	}
	for _, line := range notation.Without(is, was) {
		lines = append(lines, "  + "+line)
	}
	if lines == nil {
		return nil
	}
	return append([]string{i18n.T("scheduleChanges.settings")}, lines...)
}

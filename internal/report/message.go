// Package report puts a plan into words and tables: the messages of its
// warnings, and its exports as JSON and CSV.
package report

import (
	"strings"
	"unicode"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
)

// longestSubject is how many characters of a label or name a message quotes.
const longestSubject = 60

// Message explains a warning in one sentence, in the current language.
func Message(w notation.Warning) string {
	subject := Printable(shorten(w.Subject))
	switch w.Code {
	case notation.UnknownStatus:
		return i18n.T("warning.unknownStatus", "Character", subject)
	case notation.UnknownDep:
		return i18n.T("warning.unknownDep", "ID", subject)
	case notation.DuplicateID:
		return i18n.T("warning.duplicateId", "ID", subject, "Line", w.OtherLine)
	case notation.UnknownDesc:
		return i18n.T("warning.unknownDesc", "ID", subject)
	case notation.DescStray:
		return i18n.T("warning.descStray")
	case notation.MixedGate:
		return i18n.T("warning.mixedGate", "Label", subject, "Line", w.OtherLine)
	case notation.XorConflict:
		return i18n.T("warning.xorConflict", "Label", subject, "Line", w.OtherLine)
	case notation.SizeConflict:
		return i18n.T("warning.sizeConflict", "Label", subject, "Size", w.Size.String())
	case notation.AssigneeOverload:
		return i18n.T("warning.assigneeOverload", "Person", subject, "Percent", w.Percent)
	case notation.CheapApprox:
		return i18n.T("warning.cheapApprox")
	case notation.BadDate, notation.BadSetting:
		return unreadable(subject, w.Cause)
	}
	return string(w.Code)
}

// StatusName names a status in the current language.
func StatusName(status notation.Status) string {
	switch status {
	case notation.StatusIdea:
		return i18n.T("status.idea")
	case notation.StatusPlanned:
		return i18n.T("status.planned")
	case notation.StatusHighRisk:
		return i18n.T("status.highRisk")
	case notation.StatusInProgress:
		return i18n.T("status.inProgress")
	case notation.StatusSkeleton:
		return i18n.T("status.skeleton")
	case notation.StatusDone:
		return i18n.T("status.done")
	case notation.StatusProduction:
		return i18n.T("status.production")
	case notation.StatusDiscarded:
		return i18n.T("status.discarded")
	}
	return i18n.T("status.none")
}

// Printable replaces control characters, so that a plan's text cannot steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func shorten(text string) string {
	count := 0
	for at := range text {
		if count++; count > longestSubject {
			return text[:at] + "…"
		}
	}
	return text
}

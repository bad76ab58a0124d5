package wording

import (
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// longestSubject is how many characters of a label or name a message quotes.
const longestSubject = 60

// Warning explains a warning in one sentence, in the current language.
func Warning(w notation.Warning) string {
	subject := plain.Printable(plain.Shorten(w.Subject, longestSubject))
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
		if w.OtherLine > 0 {
			return NoTree(w.OtherLine)
		}
		return i18n.T("warning.descStray")
	case notation.ConflictMarker:
		return i18n.T("text.conflictMarker")
	case notation.MixedIndent:
		return i18n.T("text.mixedIndent", "Label", subject)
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

// NoTree explains that the "---" on a line has left a plan without nodes.
func NoTree(line int) string { return i18n.T("text.noTree", "Line", line) }

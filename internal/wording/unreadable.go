package wording

import (
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
)

// unreadable says why a date or a setting cannot be read, and how to write it.
func unreadable(text string, cause notation.Cause) string {
	switch cause {
	case notation.CauseNoSuchDay:
		return i18n.T("unread.noSuchDay", "Text", text)
	case notation.CauseDays:
		return i18n.T("unread.days", "Text", text)
	case notation.CauseTwice:
		return i18n.T("unread.twice", "Text", text)
	case notation.CauseBackwards:
		return i18n.T("unread.backwards", "Text", text)
	case notation.CauseName:
		return i18n.T("unread.name", "Text", text)
	case notation.CauseSize:
		return i18n.T("unread.size", "Text", text)
	case notation.CauseWeek:
		return i18n.T("unread.week", "Text", text)
	case notation.CauseCapacity:
		return i18n.T("unread.capacity", "Text", text)
	case notation.CauseTeam:
		return i18n.T("unread.team", "Text", text)
	}
	return i18n.T("unread.date", "Text", text)
}

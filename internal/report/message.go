// Package report puts a plan into words and tables: the messages of its
// warnings, and its exports as JSON and CSV.
package report

import (
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
)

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

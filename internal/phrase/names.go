// Package phrase puts what is known of a plan into the user's language: statuses,
// amounts, dates, forecasts and changes.
package phrase

import (
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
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

// StateName names a state; empty for none.
func StateName(state plan.State) string {
	switch state {
	case plan.StateStarted:
		return i18n.T("state.started")
	case plan.StateReady:
		return i18n.T("state.ready")
	case plan.StateClosable:
		return i18n.T("state.closable")
	case plan.StateWaiting:
		return i18n.T("state.waiting")
	}
	return ""
}

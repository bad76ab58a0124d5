package wording

import (
	"errors"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/tracker"
)

func trackerCauses() []knownCause {
	return []knownCause{
		{tracker.ErrBadAddress, i18n.T("trackerError.badAddress")},
		{tracker.ErrNoKeyring, i18n.T("trackerError.noKeyring")},
		{tracker.ErrUnreachable, i18n.T("error.unreachable")},
		{tracker.ErrTimeout, i18n.T("error.timeout")},
		{tracker.ErrSignedOut, i18n.T("trackerError.signedOut")},
		{tracker.ErrWrongPassword, i18n.T("trackerError.wrongPassword")},
		{tracker.ErrForbidden, i18n.T("trackerError.forbidden")},
		{tracker.ErrMissing, i18n.T("trackerError.missing")},
		{tracker.ErrStale, i18n.T("trackerError.stale")},
		{tracker.ErrRedirect, i18n.T("trackerError.redirect")},
		{tracker.ErrNotTracker, i18n.T("trackerError.notTracker")},
		{tracker.ErrRefused, i18n.T("trackerError.refused")},
		{tracker.ErrFailed, i18n.T("trackerError.failed")},
		{tracker.ErrNoState, i18n.T("trackerError.noState")},
		{tracker.ErrPullRequest, i18n.T("trackerError.pullRequest")},
		{tracker.ErrNoStory, i18n.T("trackerError.noStory")},
		{tracker.ErrNotTicket, i18n.T("trackerError.notTicket")},
		{tracker.ErrOtherProject, i18n.T("trackerError.otherProject")},
		{tracker.ErrLinked, i18n.T("trackerError.linked")},
	}
}

// trackerError names the ticket or the site, the cause, and what the tracker itself said.
// Several tickets may have failed, and each gets a line.
func trackerError(err error) string {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		var lines []string
		for _, one := range several.Unwrap() {
			lines = append(lines, Error(one))
		}
		return strings.Join(lines, "\n")
	}
	failure, _ := errors.AsType[*tracker.Error](err)
	text := cause(failure.Err)
	if limit, ok := errors.AsType[*tracker.RateLimitError](failure.Err); ok {
		text = i18n.T("trackerError.rateLimit", "Minutes", limit.Minutes())
	}
	if failure.Detail != "" {
		text += " (" + failure.Detail + ")"
	}
	return failure.Subject + ": " + text
}

// TicketState words an issue's state. Taiga's statuses have the names that their project gave them.
func TicketState(state string) string {
	switch state {
	case tracker.StateOpen:
		return i18n.T("ticketState.open")
	case tracker.StateClosed:
		return i18n.T("ticketState.closed")
	case tracker.StateMerged:
		return i18n.T("ticketState.merged")
	case tracker.StateNotPlanned:
		return i18n.T("ticketState.notPlanned")
	}
	return state
}

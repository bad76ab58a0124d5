package tracker

import (
	"errors"
	"fmt"
	"time"
)

// The causes for which a request fails.
var (
	ErrUnreachable   = errors.New("the tracker cannot be reached")
	ErrTimeout       = errors.New("the tracker did not answer in time")
	ErrSignedOut     = errors.New("the token is missing, expired or revoked; sign in again")
	ErrWrongPassword = errors.New("the tracker does not accept this sign-in")
	ErrForbidden     = errors.New("the token does not allow this")
	ErrMissing       = errors.New("there is no such ticket, or the token may not see it")
	ErrStale         = errors.New("somebody has changed the ticket meanwhile; compare again")
	ErrRedirect      = errors.New("the tracker redirects elsewhere; sign in to its new address")
	ErrNotTracker    = errors.New("the answer is not a tracker's; check the kind and the address")
	ErrRefused       = errors.New("the tracker refused")
	ErrFailed        = errors.New("the tracker failed")
)

// The reasons for which a ticket is not changed, made or linked.
var (
	ErrNoState      = errors.New("the tracker has no state for this box")
	ErrPullRequest  = errors.New("a pull request is not closed or reopened from here")
	ErrNoStory      = errors.New("a task needs an ancestor with a story")
	ErrNotTicket    = errors.New("not the address, name or number of a ticket on this tracker")
	ErrOtherProject = errors.New("the node or those below it belong to another project")
	ErrLinked       = errors.New("the node has a ticket already")
)

// RateLimitError says that the tracker takes no more requests for a while.
type RateLimitError struct{ Wait time.Duration }

// Minutes is the wait, rounded up.
func (e *RateLimitError) Minutes() int { return max(1, int((e.Wait+time.Minute-1)/time.Minute)) }

func (e *RateLimitError) Error() string {
	return fmt.Sprintf("the tracker's rate limit is reached; try again in %d min", e.Minutes())
}

// Error is a failure with what it is about. It never holds a token.
type Error struct {
	Subject string // a ticket's name, or the site's host
	Err     error
	// Detail is the tracker's own explanation, on one line.
	Detail string
}

func (e *Error) Unwrap() error { return e.Err }

func (e *Error) Error() string {
	if e.Detail == "" {
		return e.Subject + ": " + e.Err.Error()
	}
	return fmt.Sprintf("%s: %v (%s)", e.Subject, e.Err, e.Detail)
}

// about names the ticket in a failure that concerns only that one.
func about(ref Ref, err error) error {
	if err == nil || !concernsOne(err) {
		return err
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		return &Error{ref.String(), failure.Err, failure.Detail}
	}
	return &Error{Subject: ref.String(), Err: err}
}

// concernsOne reports whether other tickets may fare better.
func concernsOne(err error) bool {
	for _, cause := range []error{ErrMissing, ErrForbidden, ErrStale, ErrRefused, ErrNoState, ErrPullRequest} {
		if errors.Is(err, cause) {
			return true
		}
	}
	return false
}

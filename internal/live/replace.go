package live

import (
	"context"
	"net/http"

	"werkbaum/internal/change"
	"werkbaum/internal/plain"
)

// mendAttempts ends the mending of a plan that others change without a pause.
const mendAttempts = 20

// Replace changes the text of a version as a writer of its own, and makes the
// result a milestone. If that collides with a later version it fails with the
// status 409, and has changed nothing.
//
// A server joins it with later versions by lines, which can give a node the
// wrong parent. More patches then make the text what a merge by node gives.
func (c Client) Replace(ctx context.Context, address Address, base Document, text string) error {
	state := NewState(base)
	state.Text, state.Milestone = plain.WithLF(text), true
	for range mendAttempts {
		if Exceeds(state.Text, MaxText) {
			return ErrTooLong
		}
		state.Seq++
		patch := state.patch("")
		accepted, collided, err := c.patch(ctx, address, *patch)
		var theirs, result string
		var fits bool
		switch {
		case err != nil:
			return err
		case collided != nil && state.Seq == 1:
			return StatusError(http.StatusConflict)
		case collided != nil:
			state.Version = collided.CurrentVersion
			theirs, result, fits = outcome(state.Shadow, nil, collided.OpsSinceBase)
		default:
			state.Version = accepted.Version
			theirs, result, fits = outcome(state.Shadow, patch.Ops, accepted.OpsSinceBase)
		}
		if !fits {
			return ErrNotServer
		}
		state.Text = change.MergeTyping(state.Shadow, state.Text, theirs).Text(change.Ours)
		if state.Shadow = result; state.Text == result {
			break
		}
	}
	return nil
}

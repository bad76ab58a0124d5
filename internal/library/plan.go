package library

import (
	"context"
	"math/rand/v2"
	"time"
)

// Plan is a text that a command reads or edits where it is: a file, an address,
// a shared plan on its server, or a Document.
type Plan interface {
	// Name is for messages. It holds no password and no key.
	Name() string
	// Path is the file that the plan is or comes from, or empty.
	Path() string
	Read(context.Context) (string, error)
	// Edit changes the newest text. Any number of edits at once all take effect,
	// and a window that has the plan open takes them in without losing a key.
	Edit(context.Context, Change) (Edited, error)
}

// Change makes a new text from the present one. It is called again if somebody
// else was quicker, so it must only compute. Its error ends the edit, with nothing written.
type Change func(text string) (string, error)

// Edited is the text that a Change was given in the end, and what it made of it.
type Edited struct{ Before, After string }

// AtPath returns the plan in a file, even if the path looks like an address.
func AtPath(path string) Plan { return Reading{}.AtPath(path) }

// patience is how long a write is tried again while others get there first.
const patience = 30 * time.Second

// retry repeats an attempt that asks for it. The pauses are random, so that
// writers who met do not meet again.
func retry(ctx context.Context, attempt func() (again bool, err error)) error {
	const longestPause = 100 * time.Millisecond
	deadline := time.Now().Add(patience)
	for pause := 2 * time.Millisecond; ; pause = min(2*pause, longestPause) {
		again, err := attempt()
		if !again || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(pause)):
		}
	}
}

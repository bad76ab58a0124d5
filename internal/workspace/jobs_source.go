package workspace

// This file has the jobs for files, addresses and shared documents; see jobs.go.

import (
	"context"
	"errors"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
	"werkbaum/internal/library"
	"werkbaum/internal/live/roster"
	"werkbaum/internal/store"
)

type watchFile struct{ front *front }

func (w watchFile) watch(clock clockwork.Clock, send func(event)) {
	w.front.doc.Watch(w.front.ctx, clock, func() { send(fileTouched(w)) })
}

type compareSource struct {
	op      *operation
	front   *front
	mine    *buffer.Snapshot
	known   library.Content
	fetched *library.Content

	now    library.Comparison
	agrees bool // the window's text has all of the source's changes
	err    error
}

func (t *compareSource) run(*library.Library) {
	t.now, t.err = t.front.doc.Compare(t.front.ctx, t.mine.String(), t.known, t.fetched)
	t.agrees = t.now.Text == t.mine.String()
}

// fetchSource is either a step of an operation, or an address's fetch outside of any.
type fetchSource struct {
	front  *front
	op     *operation
	byUser bool
	before *buffer.Snapshot
	done   func(error)

	theirs library.Content
	err    error
}

func (t *fetchSource) run(*library.Library) { t.theirs, t.err = t.front.doc.Fetch(t.front.ctx) }

type saveFile struct {
	op    *operation
	doc   *library.Document
	text  *buffer.Snapshot
	known store.Origin

	saved library.Content
	err   error
}

func (t *saveFile) run(*library.Library) {
	t.saved, t.err = t.doc.Save(context.Background(), t.text.String(), t.known)
}

type saveFileAs struct {
	op        *operation
	path      string
	text      *buffer.Snapshot
	departure library.Departure

	next library.Opened
	err  error
}

func (t *saveFileAs) run(lib *library.Library) {
	t.departure.Text = t.text.String()
	t.next, t.err = lib.SaveAs(context.Background(), t.path, t.departure)
}

type claimClient struct {
	op     *operation
	roster roster.Roster
	cached store.Document

	identity *roster.Identity
}

func (t *claimClient) run(*library.Library) { t.identity = t.roster.Claim(t.cached) }

// findOrphans takes the client ids that nobody holds, or only looks whether one has unsent work.
type findOrphans struct {
	shared *shared
	take   bool

	identities []*roster.Identity
	waiting    bool
}

func (t *findOrphans) run(*library.Library) {
	if all := t.shared.doc.Roster(); t.take {
		t.identities, _ = all.Orphans() // The next search tries again.
	} else {
		waiting, err := all.Waiting()
		t.waiting = waiting || errors.Is(err, store.ErrBusy)
	}
}

// close stores what is left of a client that has stopped, and frees its id.
func (c *client) close() error { return errors.Join(c.Sync(), c.identity.Release()) }

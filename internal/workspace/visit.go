package workspace

import (
	"context"
	"errors"

	"werkbaum/internal/lock"
	"werkbaum/internal/store"
)

// visit is one stay of a document in front. A result that arrives after it has
// ended changes only this value, and so cannot reach a later visit. It belongs
// to the owner, except claims.
type visit struct {
	ctx    context.Context // ends with the visit
	cancel context.CancelFunc
	claims *claims

	access        Access
	holder        lock.Holder
	takeOverAgain alarm
	holds         int  // operations for which keys must wait
	changed       bool // this window has changed the text
	deleting      bool // the tombstone is this window's own
	erased        bool // the user has erased it from this very window

	contested   bool // the warning "edited elsewhere" stands
	reviews     refresh
	reviewAgain alarm

	sourceErr error
	readOnly  bool
	fetches   int
	checks    refresh
	outside   *OutsideChange
	savedAs   store.Origin // of the text that Save As brought here, until the file has been read
	seen      *Seen

	// farewell, if set, has the last turn under the lock.
	farewell func(end func())
}

// arrive begins a visit, and calls ready once the window knows whether it may edit.
func (d *document) arrive(ready func()) {
	v := &visit{claims: &claims{profile: d.w.profile, id: d.id, lockless: d.entry.Kind == store.Live}}
	v.ctx, v.cancel = context.WithCancel(context.Background())
	d.visit = v
	d.turns.take(func(end func()) {
		d.decideAccess(v, func() {
			end()
			ready()
		})
	})
	d.kind.arrived(v)
}

// leave ends the visit at once. The lock goes only after the last write, so the
// next holder reads it.
func (d *document) leave() {
	v, deleted := d.visit, d.deletedElsewhere()
	v.cancel()
	d.visit = nil
	d.kind.left()
	if v.farewell != nil {
		d.turns.take(v.farewell)
	}
	d.turns.take(func(end func()) {
		if deleted && d.outdated && v.access.mayEdit() && !v.erased {
			d.submit() // so that "Recently deleted" has the text as it stood here
		}
		d.kick()
		do(d.w, &d.lane, v.claims.release, func(err error) {
			d.w.noteProfileError(err)
			d.w.list.read(nil, d.id) // the list left it to itself while it was in front
			end()
		})
	})
}

// inTurn runs an operation in its turn, unless the visit has ended by then.
func (d *document) inTurn(v *visit, operation func(end func())) {
	d.turns.take(func(end func()) {
		if v.ctx.Err() != nil {
			end()
			return
		}
		operation(end)
	})
}

// writeInTurn runs an operation for the user in its turn, if the window may edit by then.
func (d *document) writeInTurn(v *visit, done func(error), operation func(finish func(error))) {
	if err := v.mayWrite(); err != nil && !errors.Is(err, ErrOpening) {
		done(err)
		return
	}
	d.turns.take(func(end func()) {
		finish := func(err error) {
			end()
			done(err)
		}
		if err := v.mayWrite(); err != nil {
			finish(err)
			return
		}
		operation(finish)
	})
}

// claims are the locks of one visit. They belong to the document's lane. Where
// a lock cannot be asked for it is nil, and revisions alone protect the text.
type claims struct {
	profile  *store.Profile
	id       string
	lockless bool // two windows on a live document are two clients

	lock, inFront, editors *lock.Lock
	released               bool
}

// take returns who has the lock instead, or nil.
func (c *claims) take() *lock.HeldError {
	c.inFront, _ = c.profile.InFront(c.id).Join()
	if c.lockless {
		return nil
	}
	var err error
	c.lock, err = lock.Try(c.profile.LockPath(c.id), lock.Window)
	held, _ := errors.AsType[*lock.HeldError](err)
	return held
}

// hold keeps a lock that was waited for, unless the visit has ended meanwhile.
func (c *claims) hold(held *lock.Lock) {
	if c.lock = held; c.released {
		_ = held.Release() // closes the file, which frees the lock in any case
	}
}

func (c *claims) joinEditors() {
	c.editors, _ = c.profile.Editors(c.id).Join()
}

// alone reports whether it is certain that no other window edits the document.
func (c *claims) alone() (bool, error) {
	if c.lock == nil {
		return false, lock.ErrUnavailable
	}
	others, err := c.profile.Editors(c.id).HasOthers(c.editors)
	return !others, err
}

func (c *claims) release() error {
	c.released = true
	return errors.Join(c.editors.Release(), c.lock.Release(), c.inFront.Release())
}

package workspace

import (
	"errors"
	"time"

	"werkbaum/internal/lock"
	"werkbaum/internal/store"
)

// Access is what this window may do with the document in front. Every
// transition is in this file.
//
//	Undecided -> Editing                      the lock is free, or cannot be asked for
//	Undecided -> Asking                       it is taken
//	Asking -> Viewing                         ViewOnly
//	Asking, Viewing -> EditingAnyway          EditAnyway
//	Asking, Viewing, EditingAnyway -> Editing the holder lets go
type Access int

// The states of access.
const (
	Undecided     Access = iota // only while State.Opening
	Editing                     // nobody else has the lock
	Asking                      // the three-way dialog stands
	Viewing                     // the text follows the holder's
	EditingAnyway               // without the lock
)

func (a Access) mayEdit() bool { return a == Editing || a == EditingAnyway }

// busyRetry is the pause before a busy file is read again.
const busyRetry = 200 * time.Millisecond

// ViewOnly answers the dialog with "only view it here".
func (w *Workspace) ViewOnly() {
	if v := w.front.visit; v.access == Asking {
		v.access = Viewing
		w.publish()
	}
}

// EditAnyway answers the dialog with "edit here anyway". A viewer may choose it too.
func (w *Workspace) EditAnyway() {
	d, v := w.front, w.front.visit
	if v.access != Asking && v.access != Viewing {
		return
	}
	v.access, v.contested = EditingAnyway, true
	d.lane.run(v.claims.joinEditors)
	w.publish()
}

// MayEdit is the gate that every change by the user passes.
func (d *document) MayEdit() error {
	switch {
	case d.applying:
		return nil
	case d.visit == nil:
		return ErrViewOnly
	case d.opening():
		return ErrOpening
	}
	return d.visit.mayWrite()
}

// mayWrite is the gate for what changes a text or its source on the user's behalf.
func (v *visit) mayWrite() error {
	switch {
	case v.ctx.Err() != nil:
		return ErrCancelled
	case v.access == Undecided:
		return ErrOpening
	case !v.access.mayEdit():
		return ErrViewOnly
	}
	return nil
}

// decideAccess asks for the lock, and reads the text after the answer.
func (d *document) decideAccess(v *visit, end func()) {
	if d.fresh {
		v.access = Editing // nobody else knows its id
		end()
		return
	}
	var held *lock.HeldError
	ask := func() (sight, error) {
		held = v.claims.take()
		return load(d.w.profile, d.id, v.claims.lock != nil)
	}
	// If this read fails, the one before the lock has to do: a write names its revision.
	get(d.w, &d.lane, ask, func(now sight, err error) {
		d.catchUp(v, now, err)
		if held == nil {
			d.grant(v, end)
			return
		}
		v.access, v.holder = Asking, held.Holder
		go d.awaitLock(v)
		end()
	})
}

// awaitLock runs on a goroutine of its own until the holder lets go.
func (d *document) awaitLock(v *visit) {
	held, err := lock.Wait(v.ctx, d.w.profile.LockPath(d.id), lock.Window)
	if err != nil && !errors.Is(err, lock.ErrUnavailable) {
		return
	}
	d.lane.run(func() { v.claims.hold(held) })
	d.w.inbox.send(func() { d.takeOver(v) })
}

// askWhoHolds keeps State.Holder true when the lock passes to another waiting window.
func (d *document) askWhoHolds() {
	v := d.visit
	waiting := func() bool { return v.access != Undecided && v.access != Editing }
	if !waiting() {
		return
	}
	probe := func() (lock.Holder, error) {
		holder, _, err := lock.Probe(d.w.profile.LockPath(d.id))
		return holder, err
	}
	get(d.w, aside(), probe, func(holder lock.Holder, _ error) {
		if waiting() && holder.PID != 0 {
			v.holder = holder
		}
	})
}

// takeOver reads what the holder has left, and only then accepts an edit.
func (d *document) takeOver(v *visit) {
	d.inTurn(v, func(end func()) {
		read := func() (sight, error) { return load(d.w.profile, d.id, v.claims.lock != nil) }
		get(d.w, &d.lane, read, func(now sight, err error) {
			if errors.Is(err, store.ErrBusy) {
				v.takeOverAgain.set(d.w, busyRetry, func() { d.takeOver(v) })
				end()
				return
			}
			d.catchUp(v, now, err)
			d.grant(v, end)
		})
	})
}

// grant makes this the editing window. Keys wait until the text has been
// compared with its source.
func (d *document) grant(v *visit, end func()) {
	if v.ctx.Err() != nil {
		end()
		return
	}
	v.access, v.holder = Editing, lock.Holder{}
	v.holds++
	d.kind.granted(v, func() {
		v.holds--
		d.reviewWarning(v)
		end()
	})
}

package workspace

import (
	"context"
	"errors"
	"time"

	"werkbaum/internal/buffer"
	"werkbaum/internal/docsync"
	"werkbaum/internal/library"
	"werkbaum/internal/lock"
	"werkbaum/internal/store"
)

// Access is what this window may do with the document in front. Every
// transition is in this file.
//
//	Undecided -> Editing                      the lock is free
//	Undecided -> Asking                       it is taken
//	Undecided -> Reading                      the profile cannot be written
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
	EditingAnyway               // without the lock, and merging with its holder
	Reading                     // as in a mounted backup; State.Unwritable says why
)

func (a Access) mayEdit() bool { return a == Editing || a == EditingAnyway }

func (a Access) waitsForLock() bool { return a == Asking || a == Viewing || a == EditingAnyway }

const (
	// busyRetry is the pause before a busy file is read again.
	busyRetry = 200 * time.Millisecond
	// ReviewInterval is how often a window that shares its document with another
	// looks whether that one has left, which raises no notification.
	ReviewInterval = 250 * time.Millisecond
)

// front is a document from coming to the front until it leaves. An outcome that
// arrives later changes only this value, and so cannot reach the next time.
type front struct {
	doc    *document
	ctx    context.Context // ends when it leaves
	cancel context.CancelFunc
	claim  *library.Claim

	access     Access
	holder     lock.Holder
	unwritable error
	edited     bool // this window has changed the text
	erased     bool // the user has erased it from this very window

	editedElsewhere bool
	overwritten     store.VersionID // the loser of the latest collision, until it is dismissed
	incoming        *Incoming
	seen            *library.Seen

	source // how it stands with its file or address
}

// arrive brings a document to the front, and replies once the window knows
// whether it may edit. A document that was just made from another takes over
// from that one's buffer once its own text is there.
func (d *document) arrive(fetched bool, from *buffer.Buffer, done func(error)) *front {
	f := &front{doc: d, claim: d.Claim(), source: source{current: fetched}}
	f.ctx, f.cancel = context.WithCancel(context.Background())
	d.front = f
	if d.presence == unborn {
		f.access = Editing // nobody else knows its id
		d.m.reply(done, nil)
		return f
	}
	d.m.settings.rememberActive(d.ID)
	f.begin(&operation{action: claiming, from: from, done: done})
	if d.Can().Save {
		d.m.work.watches = append(d.m.work.watches, watchFile{f})
	}
	if d.Can().MarkSeen {
		d.m.run(settingsQueue, &readSeen{front: f, text: d.buffer.Snapshot()})
	}
	return f
}

// leave takes it from the front at once. The lock goes only after the last
// write, so the next holder reads that.
func (f *front) leave() {
	f.cancel()
	f.doc.front = nil
	f.doc.shared.left()
	f.begin(&operation{action: leaving})
}

func (f *front) release() {
	d := f.doc
	if (d.entry.Erased || d.presence == vanished) && f.access.mayEdit() && !f.erased {
		d.changed() // so that "Recently deleted" has the text as it stood here
	}
	d.store()
	d.m.run(storeQueue(d.ID), &chore{do: func(*library.Library) error { return f.claim.Release() }})
	if !d.m.stopped {
		d.m.list.read(d.ID, reply{})
	}
}

func (f *front) left() bool { return f.ctx.Err() != nil }

// mayWrite is the gate for what changes a text or its source on the user's behalf.
func (f *front) mayWrite() error {
	switch {
	case f.left():
		return ErrCancelled
	case f.access == Undecided:
		return ErrOpening
	case f.access == Reading:
		return f.unwritable
	case !f.access.mayEdit():
		return ErrViewOnly
	}
	return nil
}

// keysWait reports whether the text, or the right to edit it, is about to change.
func (f *front) keysWait() bool {
	for _, op := range f.doc.operations {
		if op.front == f && op.action.holdsKeys() {
			return true
		}
	}
	return f.doc.m.opening != nil
}

// ViewOnly answers the dialog with "only view it here".
func (w *Workspace) ViewOnly() {
	w.request(func(m *machine) {
		if m.front.access == Asking {
			m.front.access = Viewing
		}
	})
}

// EditAnyway answers the dialog with "edit here anyway". A viewer may choose it too.
func (w *Workspace) EditAnyway() {
	w.request(func(m *machine) {
		if f := m.front; f.access == Asking || f.access == Viewing {
			f.access, f.editedElsewhere = EditingAnyway, true
			m.run(storeQueue(f.doc.ID), &chore{do: func(*library.Library) error { return f.claim.EditAnyway() }})
		}
	})
}

// apply decides the access. If the text could not be read after the lock's
// answer, the one from before has to do: a write merges in any case.
func (t *claimText) apply(m *machine) {
	op, f := t.op, t.op.front
	held, taken := errors.AsType[*lock.HeldError](t.refusal)
	switch {
	case f.left():
		op.finish(nil)
		return
	case op.action == takingOver && errors.Is(t.err, store.ErrBusy):
		m.after(busyRetry, lockGranted{f})
		op.finish(nil)
		return
	case t.err != nil:
		f.doc.unreadable(t.now.Entry, t.err)
	default:
		f.doc.observe(t.now)
	}
	if op.from != nil {
		f.doc.buffer.TakeOver(op.from)
	}
	switch {
	case taken:
		f.access, f.holder = Asking, held.Holder
		m.work.watches = append(m.work.watches, watchLock{f})
		op.finish(nil)
	case t.refusal != nil:
		f.access, f.unwritable = Reading, t.refusal
		op.finish(nil)
	default:
		f.access, f.holder = Editing, lock.Holder{}
		f.prepare(op)
	}
}

// prepare goes on with an operation that has got the right to edit, until the
// text is known to be the newest.
func (f *front) prepare(op *operation) {
	if f.editedElsewhere {
		f.look(reply{})
	}
	switch can := f.doc.Can(); {
	case can.Save:
		op.become(refreshing)
	case can.Sync:
		op.become(joining)
	case can.Fetch && !f.current:
		f.fetch(false, nil)
		fallthrough
	default:
		op.finish(nil)
	}
}

// lockGranted tells that the holder has let go, and this window has the lock.
type lockGranted struct{ front *front }

func (l lockGranted) apply(*machine) { l.front.begin(&operation{action: takingOver}) }

// look compares the document with its file in the profile, and then replies.
func (f *front) look(then reply) {
	d, newest := f.doc, "look"
	if f.left() || d.presence == unborn {
		d.m.reply(then.done, then.err)
		return
	}
	if then.done != nil {
		newest = ""
	}
	d.m.runNewest(storeQueue(d.ID), newest, &lookAtText{
		front: f, writer: d.writer, then: then,
		askHolder: f.access.waitsForLock(), askAlone: f.editedElsewhere && f.access == Editing,
	})
}

type lookDue struct{ front *front }

func (l lookDue) apply(*machine) { l.front.look(reply{}) }

func (t *lookAtText) apply(m *machine) {
	f, d := t.front, t.front.doc
	if t.writer != d.writer { // The window has taken in a text meanwhile, which would count as news again.
		f.look(t.then)
		return
	}
	m.reply(t.then.done, t.then.err)
	switch {
	case f.left():
		return
	case t.err != nil:
		d.unreadable(t.now.Entry, t.err)
	default:
		d.observe(t.now)
	}
	if t.holder.PID != 0 && f.access.waitsForLock() {
		f.holder = t.holder // The lock may have passed to another waiting window.
	}
	if t.alone && t.err == nil && !d.dirty() {
		f.editedElsewhere = false
	} else if f.editedElsewhere && f.access == Editing {
		m.after(ReviewInterval, lookDue{f})
	}
}

// observe warns of what others have done to the text that this window edits.
func (f *front) observe(now library.Stored, change docsync.Change) {
	if !f.access.mayEdit() {
		return
	}
	if now.Overwritten != 0 && f.edited {
		f.overwritten = now.Overwritten
	}
	if now.ByWindow && !f.editedElsewhere {
		f.editedElsewhere = true
		f.doc.m.after(ReviewInterval, lookDue{f})
	}
	// Another window may have saved, or settled the question.
	if now.Foreign || change.Has(docsync.NewOrigin) && f.question != nil {
		f.compare()
	}
}

func (t *readSeen) apply(m *machine) {
	if t.seen != nil {
		t.front.seen = t.seen
	}
	m.reply(t.done, t.err)
}

// MarkSeen makes the present text the baseline of State.Seen. It fails with
// ErrNoSource unless State.Can.MarkSeen.
func (w *Workspace) MarkSeen(done func(error)) {
	w.request(func(m *machine) {
		m.run(settingsQueue, &readSeen{front: m.front, text: w.Buffer().Snapshot(), mark: true, done: done})
	})
}

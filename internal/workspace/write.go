package workspace

// This file is the way from a keystroke to the disk. The owner puts each new
// text into the mailbox; the lane stores the newest that it finds there. The
// lane also keeps the revision, so one write follows another without waiting
// for the owner.

import (
	"sync"
	"time"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
	"werkbaum/internal/store"
)

// RetryInterval is the pause before a failed write is tried again.
const RetryInterval = 500 * time.Millisecond

// writing is what the owner knows of a document's writes.
type writing struct {
	submitted, stored int // numbers of drafts
	storeErr          error
	retry             alarm
	waiters           []waiter
	// revives is the tombstone that was on show when the user last edited.
	revives time.Time
	// copied is a text that is safe in a file of the user's, whatever the profile does.
	copied *buffer.Snapshot
}

type waiter struct {
	draft int
	then  func(error)
}

// draft is a text to store, with what the owner knew when it was made.
type draft struct {
	number  int
	text    *buffer.Snapshot
	run     *run
	meta    store.Meta
	origin  store.Origin
	differs bool // from the origin by its length alone, which spares hashing it
	revives time.Time
	bury    bool         // it must end up behind a tombstone
	first   func() error // see kind.changed
}

// receipt is a draft that was tried.
type receipt struct {
	*draft
	store.Written
	pristine bool
}

// mailbox holds the newest draft that is neither stored nor being stored.
type mailbox struct {
	mu     sync.Mutex
	draft  *draft
	called bool // a job that will take it is waiting on the lane
}

func (m *mailbox) put(next *draft) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.draft == nil || m.draft.number < next.number {
		m.draft = next
	}
}

// call reports whether a job is needed, and counts on the caller to start it.
func (m *mailbox) call() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	needed := m.draft != nil && !m.called
	m.called = m.called || needed
	return needed
}

func (m *mailbox) take() *draft {
	m.mu.Lock()
	defer m.mu.Unlock()
	taken := m.draft
	m.draft, m.called = nil, false
	return taken
}

// Edited stores the text after every change by the user.
func (d *document) Edited(change buffer.Change) {
	if d.applying {
		return
	}
	d.visit.changed = true
	d.revives, d.vanished = d.entry.DeletedAt, false
	d.keepBeforeSweep(change)
	d.submit()
	d.scheduleVersion(change.Before)
	d.touch(TextChanged)
	d.w.publish()
}

func (d *document) dirty() bool { return d.stored < d.submitted }

// atRisk reports whether the text exists only in this process.
func (d *document) atRisk() bool { return d.dirty() && d.buffer.Snapshot() != d.copied }

// submit sends the present text and origin on their way.
func (d *document) submit() {
	if d.fresh {
		d.fresh = false
		claims := d.visit.claims
		d.lane.run(func() { _ = claims.take() }) // before anyone can see the document, so nobody has it
		d.w.rememberActive(d.id)
	}
	d.submitted++
	d.mailbox.put(&draft{
		number: d.submitted, text: d.buffer.Snapshot(), run: d.run,
		meta: d.entry.Meta, origin: d.origin, revives: d.revives, bury: d.vanished,
		differs: d.asOrigin != nil && d.asOrigin.Len() != d.buffer.Snapshot().Len(),
		first:   d.kind.changed(),
	})
	d.kick()
}

// kick has the lane store what waits in the mailbox, if anything.
func (d *document) kick() {
	if d.mailbox.call() {
		get(d.w, &d.lane, d.writeNewest, d.written)
	}
}

// flush calls then once all edits so far are stored, or an attempt has failed.
func (d *document) flush(then func(error)) {
	if !d.dirty() {
		then(nil)
		return
	}
	d.waiters = append(d.waiters, waiter{d.submitted, then})
	d.kick()
}

// writeNewest runs on the lane.
func (d *document) writeNewest() (receipt, error) {
	next := d.mailbox.take()
	written, err := next.write(d.w.profile, d.id)
	if err != nil {
		d.mailbox.put(next)
		return receipt{}, err
	}
	return receipt{next, written, !next.differs && isOrigin(next.text.String(), next.origin)}, nil
}

func (next *draft) write(profile *store.Profile, id string) (store.Written, error) {
	if next.first != nil {
		if err := next.first(); err != nil {
			return store.Written{}, err
		}
	}
	write := store.Write{
		Text: next.text.String(), Base: next.run.base, Run: next.run.id,
		Revives: next.revives, Origin: &next.origin, Create: &next.meta,
	}
	if !next.meta.Named && next.meta.Kind == store.Local {
		write.Label = rootLabel(next.text)
	}
	written, err := profile.Write(id, write)
	if err != nil {
		return written, err
	}
	next.run.base = written.Revision
	if next.bury {
		written.Entry, err = profile.Delete(id)
	}
	return written, err
}

func (d *document) written(done receipt, err error) {
	if d.storeErr = err; err != nil {
		d.retry.set(d.w, RetryInterval, d.kick)
	} else {
		d.confirm(done)
	}
	waiters := d.waiters
	d.waiters = nil
	for _, waiting := range waiters {
		if err == nil && waiting.draft > done.number {
			d.waiters = append(d.waiters, waiting)
		} else {
			waiting.then(err)
		}
	}
}

func (d *document) confirm(done receipt) {
	d.stored, d.outdated = done.number, false
	d.note(done.Entry)
	d.entry.Revision, d.entry.Run = done.Revision, done.Run
	if !done.Deleted() {
		d.revives = time.Time{}
	}
	if done.pristine && done.origin == d.origin {
		d.asOrigin = done.text
	}
	if v := d.visit; v != nil {
		v.contested = v.contested || done.Overwrote != 0 && v.access.mayEdit()
		d.reviewWarning(v)
	}
}

// rootLabel parses no more of the text than it must, since it runs for each keystroke.
func rootLabel(text *buffer.Snapshot) string {
	for lines := 16; ; lines *= 8 {
		all := lines >= text.LineCount()
		tree := notation.Parse(text.Slice(0, text.LineStart(min(lines, text.LineCount()))))
		if all || len(tree.Nodes) > 0 && tree.Nodes[0].LastLine < lines {
			return tree.Title()
		}
	}
}

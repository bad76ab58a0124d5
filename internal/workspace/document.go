package workspace

// This file is the way from a key to the disk, and from the disk back to the text.

import (
	"errors"
	"time"

	"werkbaum/internal/buffer"
	"werkbaum/internal/change"
	"werkbaum/internal/docsync"
	"werkbaum/internal/library"
	"werkbaum/internal/store"
)

// RetryInterval is the pause before a failed write is tried again.
const RetryInterval = 500 * time.Millisecond

// presence says whether a document has a file in the profile.
type presence int

const (
	present  presence = iota
	unborn            // it is new and not edited yet, so it leaves no trace
	vanished          // somebody has removed its file
)

// document is one that has been in front. It lives as long as the window, and
// with it its undo history and any text that could not be stored yet.
type document struct {
	*library.Document
	m      *machine
	buffer *buffer.Buffer
	front  *front  // nil unless it is in front
	shared *shared // nil unless it is kept in step with a server

	entry    store.Entry // the latest one read or written
	presence presence
	writer   *library.Writer // for jobs of its storeQueue

	// Texts are numbered. These are the newest, the last one given to a job, and the last one stored.
	edits, sent, stored int
	storeErr            error
	// revives is the tombstone that was on show when the user last edited.
	revives time.Time
	// source is what its file or address holds, from learning that until it is stored.
	source *library.Content
	// pristine is a text known to equal the source's, and copied one that is
	// safe in a file of the user's, whatever the profile does.
	pristine, copied *buffer.Snapshot

	operations  []*operation // the first is under way
	nextVersion versionTimer
	unkept      []*buffer.Snapshot // texts from before a large deletion that are no versions yet
}

func newDocument(m *machine, first library.Stored) *document {
	d := &document{Document: m.library.Document(first.Entry), m: m, entry: first.Entry}
	d.buffer = buffer.New(first.Text, d)
	if d.Can().Sync {
		d.shared = &shared{doc: d, address: d.SharedAddress()}
	}
	d.startFrom(first)
	return d
}

// startFrom notes that the buffer holds a stored text.
func (d *document) startFrom(now library.Stored) {
	d.writer = d.Writer(now)
	d.notePristine(now)
}

func (d *document) notePristine(now library.Stored) {
	if d.pristine = nil; now.Pristine {
		d.pristine = d.buffer.Snapshot()
	}
}

// known is what the window believes its file or address to hold. The text may be missing.
func (d *document) known() library.Content {
	if d.source != nil {
		return *d.source
	}
	return library.Content{Origin: d.entry.Origin}
}

func (d *document) modified() bool {
	return d.known().Origin.Hash != "" && d.buffer.Snapshot() != d.pristine
}

func (d *document) dirty() bool { return d.stored < d.edits }

// atRisk reports whether the text exists only in this process.
func (d *document) atRisk() bool { return d.dirty() && d.buffer.Snapshot() != d.copied }

func (d *document) gone() bool { return d.entry.Deleted() || d.presence == vanished }

// touch records a change that matters only for the document in front.
func (d *document) touch(change Change) {
	if d.front != nil {
		d.m.work.changes |= change
	}
}

// MayEdit is the gate that every change by the user passes.
func (d *document) MayEdit() error {
	switch {
	case d.doing(showing):
		return nil
	case d.front == nil:
		return ErrViewOnly
	case d.front.keysWait():
		return ErrOpening
	}
	return d.front.mayWrite()
}

// Edited is called by the buffer after every change by the user.
func (d *document) Edited(change buffer.Change) {
	if !d.doing(showing) {
		d.m.ports.handleNow(edited{d, change})
	}
}

type edited struct {
	doc    *document
	change buffer.Change
}

func (e edited) apply(*machine) {
	d := e.doc
	d.front.edited = true
	if d.revives = d.entry.DeletedAt; d.presence == vanished {
		d.presence = present
	}
	d.keepBeforeLargeDeletion(e.change)
	d.changed()
	d.scheduleVersion(e.change.Before)
	d.touch(TextChanged)
}

// changed has the present text stored, and what the window knows of its source.
func (d *document) changed() {
	if d.presence == unborn {
		d.presence = present
		// Nobody can see the document yet, so nobody has its lock.
		claim := d.front.claim
		d.m.run(storeQueue(d.ID), &chore{do: func(*library.Library) error { return claim.Take() }})
		d.m.settings.rememberActive(d.ID)
	}
	d.edits++
	d.shared.typed()
	d.store()
}

// store gives the newest text to a job. Of the jobs that wait only the last one
// runs, so one write follows another without waiting for the owner.
func (d *document) store() {
	// A text that is being replaced must not be written after its successor.
	if !d.doing(replacing) {
		d.write()
	}
}

func (d *document) write() {
	if d.sent == d.edits {
		return
	}
	d.sent = d.edits
	d.m.runNewest(storeQueue(d.ID), "write", &writeText{
		doc: d, writer: d.writer, number: d.edits, text: d.buffer.Snapshot(), record: d.shared.record(),
		draft: library.Draft{Meta: d.entry.Meta, Source: d.source, Revives: d.revives, Deleted: d.presence == vanished},
	})
}

type retryDue struct{ doc *document }

func (r retryDue) apply(*machine) { r.doc.store() }

func (t *writeText) apply(m *machine) {
	d := t.doc
	m.gaveWay += t.gaveWay
	if d.storeErr = t.err; t.err != nil {
		if t.number == d.sent {
			d.sent = d.stored
		}
		m.after(RetryInterval, retryDue{d})
		m.writeFailed(d)
		return
	}
	if d.stored = t.number; d.source == t.draft.Source {
		d.source = nil
	}
	if !t.now.Deleted() {
		d.revives = time.Time{}
	}
	d.observe(t.now)
	if f := d.front; f != nil && f.question != nil {
		f.compare() // The user may have settled it by hand.
	}
}

// observe takes in what the profile holds. Others' changes reach the buffer only
// once all that was typed is stored, and so is part of that text. Until then
// each write merges them anew.
func (d *document) observe(now library.Stored) {
	change := d.note(now.Entry)
	if d.front != nil {
		d.front.observe(now, change)
	}
	switch {
	case d.dirty() || now.Erased || d.doing(replacing):
	case now.Foreign:
		before := d.buffer.Snapshot()
		d.follow(now.Text, now.Trail)
		d.cameIn(before, "")
		d.startFrom(now)
	default:
		d.notePristine(now)
	}
}

// follow shows a text that somebody else has changed. It is no undo step.
func (d *document) follow(text string, trail *change.Trail) {
	if trail != nil {
		d.buffer.FollowTrail(trail)
	} else {
		d.buffer.Follow(text)
	}
}

// cameIn has the window told what has changed since an earlier text.
func (d *document) cameIn(before *buffer.Snapshot, by string) {
	after := d.buffer.Snapshot()
	if after == before {
		return
	}
	d.touch(TextChanged)
	if f := d.front; f != nil && f.access.mayEdit() {
		d.m.runNewest(incomingQueue, "incoming", &describe{front: f, before: before, incoming: Incoming{Text: after, By: by}})
	}
}

func (t *describe) apply(*machine) {
	if len(t.incoming.Difference.Changes) > 0 {
		t.front.incoming = &t.incoming
	}
}

func (d *document) note(entry store.Entry) docsync.Change {
	change := docsync.Meaning(d.entry, entry)
	if change.Has(docsync.NewVersions) {
		d.touch(VersionsChanged)
	}
	d.m.list.put(entry)
	d.entry, d.presence = entry, present
	return change
}

// unreadable leaves the text alone, whatever has happened to its file in the profile.
func (d *document) unreadable(entry store.Entry, err error) {
	f := d.front
	if entry.ID != "" {
		d.m.list.put(entry)
	}
	switch {
	case errors.Is(err, store.ErrBusy):
		d.m.after(busyRetry, lookDue{f})
	case d.dirty(): // A write is on its way, which makes the file or fails.
	case errors.Is(err, store.ErrNotFound):
		known := d.known()
		d.presence, d.source = vanished, &known
	case errors.Is(err, store.ErrDamaged) && f.access.mayEdit():
		d.changed() // This window may have the last good copy, so it counts as not saved.
	}
}

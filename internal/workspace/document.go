package workspace

import (
	"werkbaum/internal/buffer"
	"werkbaum/internal/store"
)

// document is one that has been in front. It lives as long as the window, and
// with it its undo history and any text that could not be stored yet. It
// belongs to the owner, except where noted.
type document struct {
	w      *Workspace
	id     string
	kind   kind
	buffer *buffer.Buffer
	visit  *visit // nil unless it is in front

	lane    lane    // all reads and writes of its file in the profile
	mailbox mailbox // shared with the lane
	turns   turns

	// entry is the latest one read or written, but with the Revision and Run of
	// this window's text.
	entry    store.Entry
	fresh    bool // new, and not edited yet: nothing of it is on disk
	vanished bool // its file in the profile is gone
	outdated bool // the stored text is not this window's
	looks    refresh
	busy     alarm

	run *run
	// origin describes the source as this window's text knows it, and asOrigin
	// is a text known to equal that.
	origin   store.Origin
	asOrigin *buffer.Snapshot
	applying bool // the text is being replaced by one that is stored already

	writing
	versioning
}

// run is this window's edits since it last loaded or replaced the text.
type run struct {
	id   store.Run
	base store.Revision // belongs to the lane
}

func newDocument(w *Workspace, first sight) *document {
	d := &document{w: w, id: first.ID}
	d.buffer = buffer.New(first.Text, d)
	d.kind = kindOf(d, first)
	d.restart(first)
	return d
}

// restart begins a run from a stored text that the buffer now holds.
func (d *document) restart(now sight) {
	d.entry, d.origin, d.outdated = now.Entry, now.Origin, false
	d.run = &run{id: store.NewRun(), base: now.Revision}
	d.asOrigin = nil
	if now.pristine {
		d.asOrigin = d.buffer.Snapshot()
	}
}

// pristine reports whether the text is known to be its source's.
func (d *document) pristine() bool { return d.buffer.Snapshot() == d.asOrigin }

func (d *document) opening() bool {
	return d.visit.access == Undecided || d.visit.holds > 0 || d.w.stopOpening != nil
}

func (d *document) deletedElsewhere() bool {
	return (d.entry.Deleted() || d.vanished) && !d.visit.deleting
}

// touch records a change that matters only for the document in front.
func (d *document) touch(change Change) {
	if d.visit != nil {
		d.w.changes |= change
	}
}

// note takes over what an entry says about all but the text.
func (d *document) note(entry store.Entry) {
	if entry.VersionStamp != d.entry.VersionStamp {
		d.touch(VersionsChanged)
	}
	d.w.list.put(entry)
	entry.Revision, entry.Run = d.entry.Revision, d.entry.Run
	d.entry, d.vanished = entry, false
}

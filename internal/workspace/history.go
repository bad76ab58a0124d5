package workspace

import (
	"slices"
	"time"

	"werkbaum/internal/buffer"
	"werkbaum/internal/library"
	"werkbaum/internal/store"
)

// VersionInterval is the time from an edit to the automatic version that holds it.
const VersionInterval = 10 * time.Minute

// versionTimer is a document's schedule of automatic versions.
type versionTimer int

const (
	noEdits versionTimer = iota
	running
	overdue // the time came while the document was not being edited here
)

// scheduleVersion is called for each edit, with the text before it. A version
// that fell due while the document was closed is made up for then; otherwise
// short sittings would never leave one.
func (d *document) scheduleVersion(before *buffer.Snapshot) {
	if d.nextVersion == running {
		return
	}
	rested := d.m.now.Sub(d.entry.Modified) >= VersionInterval
	if (d.nextVersion == overdue || rested) && before.Len() > 0 && before != d.pristine {
		d.keep(before, store.Automatic, nil)
	}
	d.nextVersion = running
	d.m.after(VersionInterval, versionDue{d})
}

type versionDue struct{ doc *document }

func (v versionDue) apply(*machine) {
	d := v.doc
	if d.nextVersion = overdue; d.front != nil && d.front.mayWrite() == nil {
		d.nextVersion = noEdits
		d.keep(d.buffer.Snapshot(), store.Automatic, nil)
	}
}

// keepBeforeLargeDeletion keeps the text for good, since undo ends with the window.
func (d *document) keepBeforeLargeDeletion(change buffer.Change) {
	before, removed := change.Before, 0
	for _, edit := range change.Edits {
		if before.LineAt(edit.Start) < before.LineAt(edit.End) {
			removed += edit.End - edit.Start
		}
	}
	if library.IsLargeDeletion(before.Len(), removed) {
		d.unkept = append(d.unkept, before)
		d.keep(before, store.BeforeDeletion, nil)
	}
}

func (d *document) keep(text *buffer.Snapshot, reason store.Reason, done func(error)) {
	d.m.run(storeQueue(d.ID), &keepVersion{doc: d, text: text, reason: reason, done: done})
}

// apply needs no warning for a version that nobody asked for: the text's own writes give that.
func (t *keepVersion) apply(m *machine) {
	d := t.doc
	m.gaveWay += t.gaveWay
	switch {
	case t.err == nil && t.reason == store.BeforeDeletion:
		d.unkept = slices.DeleteFunc(d.unkept, func(text *buffer.Snapshot) bool { return text == t.text })
	case t.err == nil:
	case t.reason == store.BeforeDeletion:
		m.after(RetryInterval, keepAgain{d, t.text})
	case d.nextVersion == noEdits:
		d.nextVersion = overdue
	}
	m.refresh(d.ID, reply{t.done, t.err})
}

type keepAgain struct {
	doc  *document
	text *buffer.Snapshot
}

func (k keepAgain) apply(*machine) { k.doc.keep(k.text, store.BeforeDeletion, nil) }

// TakeVersion keeps the present text as an earlier version. A viewer may too,
// but while the dialog stands it fails with ErrViewOnly.
func (w *Workspace) TakeVersion(done func(error)) {
	w.request(func(m *machine) {
		d := m.front.doc
		if m.front.access == Asking {
			m.reply(done, ErrViewOnly)
			return
		}
		if d.presence == unborn {
			d.changed()
		}
		d.shared.markMilestone()
		d.keep(d.buffer.Snapshot(), store.OnDemand, done)
	})
}

// NameVersion names an earlier version of the document in front, which keeps it
// for good. A blank name takes that away.
func (w *Workspace) NameVersion(version store.VersionID, name string, done func(error)) {
	w.request(func(m *machine) {
		id := m.front.doc.ID
		m.manage(storeQueue(id), id, func(doc *library.Document) error { return doc.NameVersion(version, name) }, done)
	})
}

// askFront reads something about the document in front. It fails with
// ErrCancelled if another has come to the front by then.
func askFront[T any](w *Workspace, queue func(id string) string, read func(*front) (T, error), done func(T, error)) {
	var result, none T
	w.request(func(m *machine) {
		f := m.front
		m.run(queue(f.doc.ID), &call{
			do: func(*library.Library) (err error) {
				result, err = read(f)
				return err
			},
			done: func(err error) {
				if f.left() {
					result, err = none, ErrCancelled
				}
				done(result, err)
			},
		})
	})
}

// Versions lists the earlier versions of the document in front, newest first.
func (w *Workspace) Versions(done func([]store.Version, error)) {
	if w.machine.front.doc.presence == unborn {
		done(nil, nil)
		return
	}
	askFront(w, storeQueue, func(f *front) ([]store.Version, error) { return f.doc.Versions() }, done)
}

// VersionText reads an earlier version of the document in front.
func (w *Workspace) VersionText(version store.VersionID, done func(string, error)) {
	askFront(w, storeQueue, func(f *front) (string, error) { return f.doc.VersionText(version) }, done)
}

// RestoreVersion makes an earlier version the text, as one undo step. The
// present text becomes a version first.
func (w *Workspace) RestoreVersion(version store.VersionID, done func(error)) {
	w.request(func(m *machine) {
		doc := m.front.doc.Document
		m.front.restore(done, func(r *library.Replacement) (err error) {
			r.Text, err = doc.VersionText(version)
			return err
		})
	})
}

// RestoreOriginal brings the text back that came with the program, like
// RestoreVersion. It fails with ErrNoSource unless State.Can.RestoreOriginal.
func (w *Workspace) RestoreOriginal(done func(error)) {
	w.request(func(m *machine) {
		f, doc := m.front, m.front.doc.Document
		if !doc.Can().RestoreOriginal {
			m.reply(done, ErrNoSource)
			return
		}
		f.restore(done, func(r *library.Replacement) error {
			original, err := doc.Fetch(f.ctx)
			r.Text, r.Source = original.Text, &original
			return err
		})
	})
}

func (f *front) restore(done func(error), fill func(*library.Replacement) error) {
	next := replacement{Replacement: library.Replacement{Keep: store.BeforeRestore}, fill: fill}
	f.begin(&operation{action: replacing, replacement: next, done: done})
}

// DismissOverwritten ends the warning State.Overwritten. The version stays.
func (w *Workspace) DismissOverwritten() { w.request(func(m *machine) { m.front.overwritten = 0 }) }

// DismissGaveWay ends the warning State.GaveWay.
func (w *Workspace) DismissGaveWay() { w.request(func(m *machine) { m.gaveWay = 0 }) }

// DismissRescued ends the offer State.Rescued. The text stays where it is.
func (w *Workspace) DismissRescued() {
	w.request(func(m *machine) {
		if len(m.rescued) == 0 {
			return
		}
		offer := m.rescued[0]
		m.rescued = m.rescued[1:]
		m.run(tidyQueue, &chore{do: func(lib *library.Library) error { return lib.DismissRescued(offer) }})
	})
}

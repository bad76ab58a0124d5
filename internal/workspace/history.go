package workspace

import (
	"slices"
	"time"

	"werkbaum/internal/buffer"
	"werkbaum/internal/store"
)

// VersionInterval is the time from an edit to the automatic version that holds it.
const VersionInterval = 10 * time.Minute

// versioning is a document's schedule of automatic versions. Without edits no timer runs.
type versioning struct {
	nextVersion alarm
	overdue     bool // the time came while the document was not being edited here
}

// scheduleVersion is called for each edit, with the text before it. A version
// that fell due while the document was closed is made up for then; otherwise
// short sittings would never leave one.
func (d *document) scheduleVersion(before *buffer.Snapshot) {
	if d.nextVersion.isSet() {
		return
	}
	rested := d.w.clock.Since(d.entry.Modified) >= VersionInterval
	if (d.overdue || rested) && before.Len() > 0 && before != d.asOrigin {
		d.addAutomatic(before)
	}
	d.nextVersion.set(d.w, VersionInterval, func() {
		if d.overdue = true; d.visit != nil && d.visit.mayWrite() == nil {
			d.addAutomatic(d.buffer.Snapshot())
		}
	})
}

// keepBeforeSweep keeps the text of which one edit removes a quarter or more, as
// a slip after Select All does. Undo alone would end with the window.
func (d *document) keepBeforeSweep(change buffer.Change) {
	before, removed := change.Before, 0
	for _, edit := range change.Edits {
		if before.LineAt(edit.Start) < before.LineAt(edit.End) {
			removed += edit.End - edit.Start
		}
	}
	if removed > 0 && 4*removed >= before.Len() && before != d.asOrigin {
		d.addAutomatic(before)
	}
}

// addAutomatic needs no warning if it fails: the text's own writes give that.
func (d *document) addAutomatic(text *buffer.Snapshot) {
	d.addVersion(text, store.Automatic, func(err error) { d.overdue = err != nil })
}

func (d *document) addVersion(text *buffer.Snapshot, reason store.Reason, done func(error)) {
	do(d.w, &d.lane, func() error {
		_, err := d.w.profile.AddVersion(d.id, text.String(), reason)
		return err
	}, func(err error) { d.read(func() { done(err) }) })
}

// TakeVersion keeps the present text as an earlier version. A viewer may too,
// but while the dialog stands it fails with ErrViewOnly.
func (w *Workspace) TakeVersion(done func(error)) {
	d := w.front
	done = w.reply(done)
	if d.visit.access == Asking {
		done(ErrViewOnly)
		return
	}
	if d.fresh {
		d.submit()
	}
	if k := d.shared(); k != nil {
		k.versionTaken()
	}
	d.addVersion(d.buffer.Snapshot(), store.OnDemand, done)
	w.publish()
}

// Versions lists the earlier versions of the document in front, newest first.
// Like VersionText it fails with ErrCancelled if another has come to the front.
func (w *Workspace) Versions(done func([]store.Version, error)) {
	d := w.front
	if d.fresh {
		done(nil, nil)
		return
	}
	askFront(w, func() ([]store.Version, error) { return w.profile.Versions(d.id) }, done)
}

// VersionText reads an earlier version of the document in front.
func (w *Workspace) VersionText(version store.VersionID, done func(string, error)) {
	id := w.front.id
	askFront(w, func() (string, error) { return w.profile.VersionText(id, version) }, done)
}

// DeletedText reads the text of a document in RecentlyDeleted.
func (w *Workspace) DeletedText(id string, done func(string, error)) {
	get(w, aside(), func() (string, error) {
		doc, err := w.profile.Load(id)
		return doc.Text, err
	}, replyWith(w, done))
}

func askFront[T any](w *Workspace, job func() (T, error), done func(T, error)) {
	d := w.front
	get(w, &d.lane, job, replyWith(w, func(result T, err error) {
		if d != w.front {
			var none T
			result, err = none, ErrCancelled
		}
		done(result, err)
	}))
}

// RestoreVersion makes an earlier version the text, as one undo step. The
// present text becomes a version first.
func (w *Workspace) RestoreVersion(version store.VersionID, done func(error)) {
	d, v := w.front, w.front.visit
	d.writeInTurn(v, w.reply(done), func(finish func(error)) {
		v.holds++
		get(w, &d.lane, func() (string, error) { return w.profile.VersionText(d.id, version) }, func(text string, err error) {
			if v.holds--; err != nil {
				finish(err)
				return
			}
			d.replace(v, replacement{text, d.origin, store.BeforeRestore, true}, finish)
		})
	})
	w.publish()
}

// OtherVersion leads from "edited elsewhere" to the other writer's text, as an
// earlier version to show in the history. If that text is the stored one, it is
// kept as a version now. It fails with store.ErrNoVersion if nobody else has written yet.
func (w *Workspace) OtherVersion(done func(store.VersionID, error)) {
	d, own := w.front, w.front.run
	if err := d.visit.mayWrite(); err != nil {
		done(0, err)
		return
	}
	askFront(w, func() (store.VersionID, error) { return otherVersion(w.profile, d.id, own) }, done)
}

// otherVersion runs on the lane.
func otherVersion(profile *store.Profile, id string, own *run) (store.VersionID, error) {
	stored, err := profile.Load(id)
	if err != nil {
		return 0, err
	}
	versions, err := profile.Versions(id)
	if err != nil {
		return 0, err
	}
	if stored.Revision != own.base {
		if len(versions) > 0 && versions[0].Reason == store.Conflict {
			if text, err := profile.VersionText(id, versions[0].ID); err == nil && text == stored.Text {
				return versions[0].ID, nil
			}
		}
		return profile.AddVersion(id, stored.Text, store.Conflict)
	}
	theirs := func(v store.Version) bool { return v.Reason == store.Overwritten && v.Run != own.id }
	if i := slices.IndexFunc(versions, theirs); i >= 0 {
		return versions[i].ID, nil
	}
	return 0, store.ErrNoVersion
}

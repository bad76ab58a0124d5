package workspace

import (
	"werkbaum/internal/buffer"
	"werkbaum/internal/change"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// OutsideChange is what a document's file or URL holds.
type OutsideChange struct {
	Text   string
	origin store.Origin
}

// outsideOf hashes the text, so it does not belong on the owner.
func outsideOf(text string, encoding source.Encoding) *OutsideChange {
	return &OutsideChange{text, store.Origin{Hash: store.Hash(text), Encoding: string(encoding)}}
}

// TakeTheirs settles State.Outside for the other text. This window's becomes an
// earlier version, and the step can be undone.
func (w *Workspace) TakeTheirs(done func(error)) {
	if w.resolve(change.Theirs, done) {
		return
	}
	w.choose(done, func(d *document, v *visit, theirs *OutsideChange, finish func(error)) {
		d.replace(v, replacement{theirs.Text, theirs.origin, store.Conflict, true}, finish)
	})
}

// KeepMine settles State.Outside for this window's text. The other becomes an
// earlier version, and the next Save may overwrite it in the file.
func (w *Workspace) KeepMine(done func(error)) {
	if w.resolve(change.Ours, done) {
		return
	}
	w.choose(done, func(d *document, _ *visit, theirs *OutsideChange, finish func(error)) {
		d.addVersion(buffer.NewSnapshot(theirs.Text), store.Conflict, func(err error) {
			if err == nil {
				d.setOrigin(theirs.origin, nil)
			}
			finish(err)
		})
	})
}

// choose settles the very change that the user was shown. A later one is asked about anew.
func (w *Workspace) choose(done func(error), settle func(*document, *visit, *OutsideChange, func(error))) {
	d, v, theirs := w.front, w.front.visit, w.front.visit.outside
	done = w.reply(done)
	if theirs == nil {
		done(ErrCancelled)
		return
	}
	d.writeInTurn(v, done, func(finish func(error)) {
		settle(d, v, theirs, func(err error) {
			if err == nil && v.outside == theirs {
				v.outside = nil
			}
			finish(err)
		})
	})
	w.publish()
}

// offer lets the user choose, and keeps the question as it is if it is the same.
func (v *visit) offer(theirs *OutsideChange) {
	if v.outside == nil || v.outside.origin != theirs.origin {
		v.outside = theirs
	}
}

// setOrigin records what the source holds. Text is a snapshot equal to that, or nil.
func (d *document) setOrigin(origin store.Origin, text *buffer.Snapshot) {
	if d.asOrigin = text; origin != d.origin {
		d.origin = origin
		d.submit()
	}
}

// takeSource replaces the text by its source's.
func (d *document) takeSource(v *visit, theirs *OutsideChange, byUser bool, done func(error)) {
	keep := store.BeforeReload
	if d.pristine() && d.entry.Run == "" {
		// Nobody typed it here. As a rescue, a file that changes often would fill the history for good.
		keep = store.Automatic
	}
	d.replace(v, replacement{theirs.Text, theirs.origin, keep, byUser}, func(err error) {
		if err == nil {
			v.outside = nil
		}
		done(err)
	})
}

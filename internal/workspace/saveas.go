package workspace

import (
	"errors"

	"werkbaum/internal/buffer"
	"werkbaum/internal/lock"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// SaveAs writes the text to a file that the user has chosen, and agreed to
// replace if it exists. That file then comes to the front. The document that
// was there stays in the list; if it is a file's, it goes back to what that
// file holds, with its edits kept as a version.
//
// It needs no room in the profile, so it is the way out of NotSaved: after it,
// switching and closing no longer ask. It fails with a *lock.HeldError if
// another window has that file open.
func (w *Workspace) SaveAs(path string, done func(error)) {
	d, v := w.front, w.front.visit
	done = w.reply(done)
	v.holds++
	release := func(err error) {
		v.holds--
		v.farewell = nil
		done(err)
	}
	var saved *savedCopy
	moveOn := func(err error) {
		if saved == nil || v != d.visit {
			release(err)
			return
		}
		d.moveTo(v, saved, func() { release(nil) })
	}
	d.writeInTurn(v, moveOn, func(finish func(error)) {
		text, encoding := d.buffer.Snapshot(), source.Encoding(d.origin.Encoding)
		write := func() (*savedCopy, error) { return saveCopy(w.profile, d.id, path, text, encoding) }
		get(w, aside(), write, func(result *savedCopy, err error) {
			if errors.Is(err, errOwnFile) {
				d.save(v, text, finish)
				return
			}
			if saved = result; err == nil {
				d.copied = text
			}
			finish(err)
		})
	})
	w.publish()
}

// savedCopy is a file that Save As has written.
type savedCopy struct {
	path   string
	origin store.Origin
}

// errOwnFile turns a Save As into a Save, which looks out for outside changes.
var errOwnFile = errors.New("the document's own file")

func saveCopy(profile *store.Profile, own, path string, text *buffer.Snapshot, encoding source.Encoding) (*savedCopy, error) {
	path, err := source.Resolve(path)
	if err != nil {
		return nil, err
	}
	id := store.FileID(path)
	if id == own {
		return nil, errOwnFile
	}
	notHeld := func() error {
		// Where the lock cannot be asked for, its holder sees an outside change.
		if holder, held, _ := lock.Probe(profile.LockPath(id)); held {
			return &lock.HeldError{Holder: holder}
		}
		return nil
	}
	if err := source.SaveFile(path, text.String(), encoding, notHeld); err != nil {
		return nil, err
	}
	return &savedCopy{path, outsideOf(text.String(), encoding).origin}, nil
}

// moveTo brings the copy to the front. If the profile cannot take its document,
// this one stays, and the file is saved all the same.
func (d *document) moveTo(v *visit, saved *savedCopy, done func()) {
	if file, ok := d.kind.(*fileKind); ok && !d.pristine() {
		// A failure leaves the edits where they are, which loses nothing.
		v.farewell = func(end func()) { file.revert(v, false, func(error) { end() }) }
	}
	selection := d.buffer.Selection()
	d.w.switchTo(File(saved.path).Anyway(), func(error) { done() }, func(next *document) { next.succeed(saved, selection) })
}

// succeed tells a file's document what was just saved into it, and carries the caret over.
func (d *document) succeed(saved *savedCopy, selection buffer.Selection) {
	d.visit.savedAs = saved.origin
	d.inTurn(d.visit, func(end func()) {
		d.buffer.Select(selection)
		end()
	})
}

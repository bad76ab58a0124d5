package workspace

import (
	"errors"
	"io/fs"

	"werkbaum/internal/buffer"
	"werkbaum/internal/lock"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// Save writes the text to its file, and makes a missing file anew. It fails
// with ErrNoSource if the document is no file: offer SaveAs. It fails with
// ErrOutsideChange if the file has changed, and State.Outside then asks.
func (w *Workspace) Save(done func(error)) {
	d, v := w.front, w.front.visit
	done = w.reply(done)
	if d.entry.Kind != store.File {
		done(ErrNoSource)
		return
	}
	// The turn comes before that of leaving, so a Save just before closing still happens.
	if err := v.mayWrite(); err != nil {
		done(err)
		return
	}
	d.turns.take(func(end func()) {
		d.save(v, d.buffer.Snapshot(), func(err error) {
			end()
			done(err)
		})
	})
}

func (d *document) save(v *visit, text *buffer.Snapshot, finish func(error)) {
	path, known := d.entry.Source, d.origin
	write := func() (*OutsideChange, error) { return saveOver(path, text, known) }
	get(d.w, new(lane), write, func(inFile *OutsideChange, err error) {
		switch {
		case errors.Is(err, ErrOutsideChange):
			v.offer(inFile)
		case err == nil:
			v.outside, v.sourceErr, d.copied = nil, nil, text
			d.setOrigin(inFile.origin, text)
		}
		finish(err)
	})
}

// saveOver replaces a file that still holds what is known, and returns what it holds in the end.
func saveOver(path string, text *buffer.Snapshot, known store.Origin) (*OutsideChange, error) {
	var now reading
	unchanged := func() (err error) {
		now, err = readFile(path, text)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err == nil && !now.same && now.theirs.origin.Hash != known.Hash:
			return ErrOutsideChange
		}
		return err
	}
	if err := unchanged(); err != nil || now.same {
		return now.theirs, err
	}
	if now.theirs != nil {
		known = now.theirs.origin
	}
	encoding := source.Encoding(known.Encoding)
	if err := source.SaveFile(path, text.String(), encoding, unchanged); err != nil {
		return now.theirs, err
	}
	return outsideOf(text.String(), encoding), nil
}

// SaveAs writes the text to a file that the user has chosen, and agreed to
// replace if it exists. That file then comes to the front. The document that
// was there stays in the list, and its own file as it was.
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
		done(err)
	}
	var saved savedCopy
	d.writeInTurn(v, func(err error) {
		if err != nil || saved.id == d.id || v != d.visit {
			release(err)
			return
		}
		// If the profile cannot take the new document, the file is saved all the same.
		w.switchTo(File(path).Anyway(), func(error) { release(nil) }, func(next *document) { next.succeed(d, saved) })
	}, func(finish func(error)) {
		text, own, encoding := d.buffer.Snapshot(), d.id, source.Encoding(d.origin.Encoding)
		write := func() (savedCopy, error) { return saveCopy(w.profile, own, path, text, encoding) }
		get(w, new(lane), write, func(result savedCopy, err error) {
			saved = result
			d.savedAs(v, saved, err, finish)
		})
	})
	w.publish()
}

// savedCopy is the outcome of writing a text to a path.
type savedCopy struct {
	id   string // of the path's document
	text *buffer.Snapshot
	file *OutsideChange
}

// errOwnFile turns a Save As into a Save, which looks out for outside changes.
var errOwnFile = errors.New("the document's own file")

func saveCopy(profile *store.Profile, own, path string, text *buffer.Snapshot, encoding source.Encoding) (savedCopy, error) {
	path, err := source.Resolve(path)
	if err != nil {
		return savedCopy{}, err
	}
	saved := savedCopy{store.FileID(path), text, outsideOf(text.String(), encoding)}
	if saved.id == own {
		return saved, errOwnFile
	}
	return saved, source.SaveFile(path, text.String(), encoding, func() error {
		// Where the lock cannot be asked for, its holder sees an outside change.
		if holder, held, _ := lock.Probe(profile.LockPath(saved.id)); held {
			return &lock.HeldError{Holder: holder}
		}
		return nil
	})
}

// savedAs finishes the turn of the document whose text has gone into a file.
func (d *document) savedAs(v *visit, saved savedCopy, err error, finish func(error)) {
	if errors.Is(err, errOwnFile) {
		d.save(v, saved.text, finish)
		return
	}
	if err == nil {
		d.copied = saved.text
	}
	finish(err)
}

// succeed makes a file's document show what was saved into it, even if it had
// edits from earlier, and carries the caret over.
func (d *document) succeed(before *document, saved savedCopy) {
	v := d.visit
	d.writeInTurn(v, func(error) { d.buffer.Select(before.buffer.Selection()) }, func(finish func(error)) {
		if d.pristine() {
			finish(nil)
			return
		}
		d.takeSource(v, saved.file, true, finish)
	})
}

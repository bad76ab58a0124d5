package workspace

import (
	"errors"
	"io/fs"

	"werkbaum/internal/buffer"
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
	get(d.w, aside(), write, func(inFile *OutsideChange, err error) {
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

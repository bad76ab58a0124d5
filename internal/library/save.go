package library

import (
	"context"
	"errors"
	"io/fs"

	"werkbaum/internal/live"
	"werkbaum/internal/lock"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// ErrOwnFile turns a Save As into a Save, which looks out for outside changes.
var ErrOwnFile = errors.New("the document's own file")

// Save writes a text to the document's file, or makes a missing file anew, and
// returns what that then holds. It fails with ErrOutsideChange if the file holds
// something other than what is known, and with ErrNoSource if there is no file.
func (d *Document) Save(ctx context.Context, text string, known store.Origin) (Content, error) {
	if !d.Can().Save {
		return Content{}, ErrNoSource
	}
	f := file{path: d.kind.Path()}
	err := f.locked(ctx, func() error {
		now, err := f.fetch(ctx)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case now.Text == text:
			known = now.Origin
			return nil
		case now.Origin.Hash != known.Hash:
			return ErrOutsideChange
		default:
			known = now.Origin
		}
		return f.write(ctx, text, known)
	})
	return contentOf(text, source.Encoding(known.Encoding)), err
}

// Departure is a window's text on its way to a file or a server.
type Departure struct {
	From *Writer
	Name string
	Text string
	// Origin describes the file that the text came from, whose encoding a copy keeps.
	Origin store.Origin
	// Holder is set if the window has the lock. Without it, the document that
	// the text comes from is another window's, and stays as it is.
	Holder bool
}

// SaveAs writes a text to a file that the user has chosen, and returns that
// file's document. It fails with a *lock.HeldError if another window has it open.
//
// It needs no room in the profile. If that cannot take the file's document, the
// file is saved all the same, and no document is returned.
func (l *Library) SaveAs(ctx context.Context, path string, text Departure) (Opened, error) {
	path, err := source.Resolve(path)
	if err != nil {
		return Opened{}, err
	}
	id := l.fileID(path)
	if id == text.From.doc.ID {
		return Opened{}, ErrOwnFile
	}
	notHeld := func() error {
		if holder, held := l.Holder(id); held {
			return &lock.HeldError{Holder: holder}
		}
		return nil
	}
	encoding := source.Encoding(text.Origin.Encoding)
	write := func() error { return source.SaveFile(path, text.Text, encoding, notHeld) }
	if err := (file{path: path}).locked(ctx, write); err != nil {
		return Opened{}, err
	}
	saved := contentOf(text.Text, encoding)
	next, err := l.adoptFile(id, path, saved)
	if err == nil && (next.Text != saved.Text || next.Origin != saved.Origin) {
		// The profile knew that file, and may have edits that it never got.
		next.Stored, err = l.Document(next.Entry).Writer(next.Stored).Replace(saved.replacing(next.Text))
	}
	if err != nil {
		return Opened{}, nil
	}
	text.leave(ctx, next.ID)
	return next, nil
}

func (c Content) replacing(present string) Replacement {
	return Replacement{Draft: Draft{Text: c.Text, Source: &c, Meta: store.Meta{Named: true}}, Present: present, Keep: store.BeforeReload}
}

// leave sees to the document that Save As has left. A file's goes back to what
// that file holds, with its edits kept as a version. A failure leaves it as it
// is, which loses nothing.
func (d Departure) leave(ctx context.Context, next string) {
	old := d.From.doc
	if d.Holder && old.Can().Save {
		if content, err := old.Fetch(ctx); err == nil {
			_, _ = d.From.Replace(content.replacing(d.Text))
		}
	}
	d.move(next)
}

// move takes the history of a document that was only in the profile to its new
// place, and deletes it, so that no twin stays in the list. Any document's folds go along.
func (d Departure) move(next string) {
	old := d.From.doc
	if folds, err := old.profile.Settings.View(old.ID); err == nil {
		_ = old.profile.Settings.SetView(next, folds) // They are only a convenience.
	}
	if d.Holder && old.Can().Move && old.profile.CopyVersions(old.ID, next) == nil {
		_ = old.Delete() // If it stays, it is a copy.
	}
}

// Share puts a text on a server, and returns the shared document.
func (l *Library) Share(ctx context.Context, server string, text Departure) (Opened, error) {
	if text.From.doc.Can().Sync {
		return Opened{}, ErrShared
	}
	address, doc, err := live.Client{}.Share(ctx, server, text.Name, text.Text)
	if err != nil {
		return Opened{}, err
	}
	next, err := l.adoptShared(address, doc)
	if err == nil && ctx.Err() == nil {
		text.move(next.ID)
	}
	return next, err
}

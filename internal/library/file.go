package library

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/lock"
	"werkbaum/internal/plain"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// file is a plan in a file. As a document it has a working text in the profile,
// which reaches the file when it is saved.
type file struct {
	local
	path string
}

func (file) abilities() Abilities { return Abilities{Save: true} }
func (f file) Name() string       { return f.path }
func (f file) Path() string       { return f.path }

func (f file) fetch(context.Context) (Content, error) {
	read, err := source.ReadFile(f.path)
	if err != nil {
		return Content{}, err
	}
	content := contentOf(read.Text, read.Encoding)
	content.ReadOnly = read.ReadOnly
	return content, nil
}

func (f file) Read(context.Context) (string, error) {
	read, err := source.ReadFile(f.path)
	return read.Text, err
}

func (f file) Edit(ctx context.Context, change Change) (edited Edited, err error) {
	err = f.locked(ctx, func() error {
		return retry(ctx, func() (bool, error) {
			before, err := f.fetch(ctx)
			if err != nil {
				return false, err
			}
			after, err := change(before.Text)
			if edited = (Edited{before.Text, after}); err != nil || after == before.Text {
				return false, err
			}
			if err := plain.CheckLimits(after); err != nil {
				return false, &store.FileError{Path: f.path, Err: err}
			}
			err = f.write(ctx, after, before.Origin)
			return errors.Is(err, ErrOutsideChange), err
		})
	})
	return edited, err
}

// write replaces a file that holds what is known, or is missing. Otherwise it
// fails with ErrOutsideChange. It looks as late as it can.
func (f file) write(ctx context.Context, text string, known store.Origin) error {
	return source.SaveFile(f.path, text, source.Encoding(known.Encoding), func() error {
		now, err := f.fetch(ctx)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err == nil && now.Origin.Hash != known.Hash && now.Text != text:
			return ErrOutsideChange
		}
		return err
	})
}

// locked keeps this program's other writers from the file meanwhile. The lock
// lies beside the file, since they may use other profiles, or none.
func (f file) locked(ctx context.Context, work func() error) error {
	path, err := source.Resolve(f.path)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return work() // which says what is missing, where the lock would make the folder
	}
	name := ".werkbaum-" + store.Hash(spelling(filepath.Base(path)))[:16] + ".lock"
	var held *lock.Lock
	err = retry(ctx, func() (taken bool, err error) {
		held, err = lock.TryOnce(filepath.Join(filepath.Dir(path), name))
		_, taken = errors.AsType[*lock.HeldError](err)
		return taken, err
	})
	switch {
	case errors.Is(err, lock.ErrUnavailable):
		// A folder that takes no lock may still take the file, and write looks before it replaces.
	case err != nil:
		return cmp.Or(ctx.Err(), error(&store.FileError{Path: f.path, Err: store.ErrBusy}))
	}
	err = work()
	_ = held.Discard() // A lock file that stays behind is taken and removed by the next writer.
	return err
}

// spelling is equal for names that some file systems take to be one.
func spelling(path string) string { return strings.ToLower(norm.NFC.String(path)) }

// fileID returns the id of the document for a resolved path. Where case or the
// composition of accents makes no difference, the first spelling's id serves all.
func (l *Library) fileID(path string) string {
	id := store.FileID(path)
	if _, known := l.profile.Entry(id); known {
		return id
	}
	listing, _ := l.profile.List() // Without a listing, no other spelling is known.
	for _, entry := range append(listing.Documents, listing.Deleted...) {
		if other := l.kindOf(entry).Path(); spelling(other) == spelling(path) && atomicfile.Same(other, path) {
			return entry.ID
		}
	}
	return id
}

// Package atomicfile replaces a file so that a crash at any moment leaves
// either the old content or the new, whole.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"werkbaum/internal/failpoint"
)

// ErrNotAFile refuses a directory, a device or a pipe.
var ErrNotAFile = errors.New("not a regular file")

// Write gives the file at path the content that fill writes, and returns once
// that is on disk. It follows symbolic links, refuses a read-only file, and keeps
// the owner, permissions, access list, extended attributes and hard links. If
// fill fails, the file stays as it was.
func Write(path string, fill func(io.Writer) error) error { return WriteIf(path, fill, nil) }

// WriteIf is Write with a last word: confirm, if given, is called just before the
// new content takes the old one's place, and its error leaves the file as it was.
func WriteIf(path string, fill func(io.Writer) error, confirm func() error) error {
	return (&replacement{path: path, fill: fill, confirm: confirm}).run()
}

// WritePrivate is WriteIf for keys and passwords: only the user can read the
// result, whoever could read the file before.
func WritePrivate(path string, fill func(io.Writer) error, confirm func() error) error {
	return (&replacement{path: path, fill: fill, confirm: confirm, private: true}).run()
}

// Replace is Write for content that a library has already written and synced in a
// file beside path. That takes path's place, and as far as it may its owner and permissions.
func Replace(temporary, path string) error {
	if existing, err := os.Stat(path); err == nil {
		file, err := os.OpenFile(temporary, os.O_RDWR, 0)
		if err != nil {
			return err
		}
		inherit(file, path, existing)
		if err := cmp.Or(file.Sync(), file.Close()); err != nil {
			return err
		}
	}
	if err := replace(temporary, path); err != nil {
		return err
	}
	return SyncDir(filepath.Dir(path))
}

// replacement is one Write.
type replacement struct {
	path, temporary string
	fill            func(io.Writer) error
	confirm         func() error
	private         bool
	existing        fs.FileInfo // nil if there is no file yet
	inPlace         bool        // a new file cannot stand in for the old one
}

func (r *replacement) run() (err error) {
	if r.existing, err = writable(r.path); err != nil { // first, since a link to a pipe cannot be resolved
		return err
	}
	if r.path, err = Resolve(r.path); err != nil {
		return err
	}
	r.temporary = temporaryBeside(r.path)
	if err = r.writeTemporary(); err == nil {
		err = r.publish()
	}
	if err != nil {
		return discard(r.temporary, r.path, err)
	}
	if err := failpoint.At("file.syncdir"); err != nil {
		return err
	}
	return SyncDir(filepath.Dir(r.path))
}

func temporaryBeside(path string) string {
	return filepath.Join(filepath.Dir(path), ".werkbaum-"+rand.Text()+".tmp")
}

func (r *replacement) publish() error {
	if err := failpoint.At("file.rename"); err != nil {
		return err
	}
	if r.inPlace {
		return r.overwrite()
	}
	if err := r.confirmed(); err != nil {
		return err
	}
	if r.private {
		return whileInUse(func() error { return os.Rename(r.temporary, r.path) })
	}
	return replace(r.temporary, r.path)
}

func (r *replacement) confirmed() error {
	if r.confirm == nil {
		return nil
	}
	return r.confirm()
}

// whileInUse outlasts a virus scanner or an indexer, which on Windows keep
// others from a file for a moment after each change.
func whileInUse(try func() error) error {
	const patience = 3 * time.Second
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if err := try(); !inUse(err) || time.Since(start) > patience {
			return err
		}
	}
}

// writable describes the file at path, or returns nil if there is none.
// Renaming needs only the directory's permission, so the file's is checked here.
func writable(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "write", Path: path, Err: ErrNotAFile}
	case !Writable(path, info):
		return nil, &fs.PathError{Op: "write", Path: path, Err: fs.ErrPermission}
	}
	return info, nil
}

// Writable tells whether an existing file may be changed. One that is marked
// read-only may not, even by an administrator.
func Writable(path string, info fs.FileInfo) bool {
	return info.Mode().Perm()&0o222 != 0 && mayWrite(path)
}

func (r *replacement) writeTemporary() (err error) {
	if err := failpoint.At("file.create"); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if r.existing != nil || r.private {
		mode = 0o600 // nobody may open the copy of a private file before it is private too
	}
	file, err := os.OpenFile(r.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() {
		if closeErr := file.Close(); err == nil {
			err = closeErr
		}
	}()
	if r.existing != nil && !r.private {
		r.inPlace = hasOtherNames(r.path, r.existing) || !inherit(file, r.path, r.existing)
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := r.fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if err := failpoint.At("file.sync"); err != nil {
		return err
	}
	return file.Sync()
}

// discard removes the temporary file and makes the error name the user's file instead.
func discard(temporary, path string, cause error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](cause); ok && pathErr.Path == temporary {
		cause = &fs.PathError{Op: "write", Path: path, Err: pathErr.Err}
	}
	if linkErr, ok := errors.AsType[*os.LinkError](cause); ok {
		cause = &fs.PathError{Op: "write", Path: path, Err: linkErr.Err}
	}
	if _, err := os.Lstat(temporary); err != nil {
		return cause
	}
	return errors.Join(cause, os.Remove(temporary))
}

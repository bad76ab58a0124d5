// Package atomicfile replaces a file so that a crash at any moment leaves
// either the old content or the new, whole.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"werkbaum/internal/failpoint"
)

// ErrNotAFile refuses a directory, a device or a pipe.
var ErrNotAFile = errors.New("not a regular file")

// Write gives the file at path the content that fill writes. It follows
// symbolic links, keeps the permissions, refuses a read-only file, and returns
// once the result is on disk. If fill fails, the file stays as it was.
func Write(path string, fill func(io.Writer) error) error {
	return WriteIf(path, fill, func() error { return nil })
}

// WriteIf is Write with a last word: confirm is called just before the new
// content takes the old one's place, and its error leaves the file as it was.
func WriteIf(path string, fill func(io.Writer) error, confirm func() error) error {
	existing, err := writable(path) // first, since a link to a pipe cannot be resolved
	if err != nil {
		return err
	}
	if path, err = Resolve(path); err != nil {
		return err
	}
	dir := filepath.Dir(path)
	temporary := filepath.Join(dir, ".werkbaum-"+rand.Text()+".tmp")
	if err := writeNew(temporary, existing, fill); err != nil {
		return discard(temporary, path, err)
	}
	if err := publish(temporary, path, confirm); err != nil {
		return discard(temporary, path, err)
	}
	if err := failpoint.At("file.syncdir"); err != nil {
		return err
	}
	return SyncDir(dir)
}

func publish(temporary, path string, confirm func() error) error {
	if err := failpoint.At("file.rename"); err != nil {
		return err
	}
	if err := confirm(); err != nil {
		return err
	}
	return os.Rename(temporary, path)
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

func writeNew(path string, like fs.FileInfo, fill func(io.Writer) error) (err error) {
	if err := failpoint.At("file.create"); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if like != nil {
		mode = 0o600 // nobody may open the copy of a private file before it is private too
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() {
		if closeErr := file.Close(); err == nil {
			err = closeErr
		}
	}()
	if like != nil {
		if err := inherit(file, like); err != nil {
			return err
		}
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := fill(buffered); err != nil {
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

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
	"runtime"

	"werkbaum/internal/failpoint"
)

// Write gives the file at path the content that fill writes. It follows
// symbolic links, keeps the permissions, refuses a read-only file, and returns
// once the result is on disk. If fill fails, the file stays as it was.
func Write(path string, fill func(io.Writer) error) (err error) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	existing, err := writable(path)
	if err != nil {
		return err
	}
	dir := filepath.Dir(path)
	temporary := filepath.Join(dir, ".werkbaum-"+rand.Text()+".tmp")
	if err := writeNew(temporary, existing, fill); err != nil {
		return discard(temporary, path, err)
	}
	if err := failpoint.At("file.rename"); err != nil {
		return discard(temporary, path, err)
	}
	if err := os.Rename(temporary, path); err != nil {
		return discard(temporary, path, err)
	}
	if err := failpoint.At("file.syncdir"); err != nil {
		return err
	}
	return SyncDir(dir)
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
		return nil, &fs.PathError{Op: "write", Path: path, Err: errors.New("not a regular file")}
	case info.Mode().Perm()&0o222 == 0:
		return nil, &fs.PathError{Op: "write", Path: path, Err: fs.ErrPermission}
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, file.Close()
}

func writeNew(path string, like fs.FileInfo, fill func(io.Writer) error) (err error) {
	if err := failpoint.At("file.create"); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() {
		if closeErr := file.Close(); err == nil {
			err = closeErr
		}
	}()
	if like != nil {
		if err := file.Chmod(like.Mode().Perm()); err != nil {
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
	if err := os.Remove(temporary); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(cause, err)
	}
	return cause
}

// SyncDir makes the names in a directory durable. Windows has no such call.
func SyncDir(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

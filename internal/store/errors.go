package store

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// The causes that callers tell apart, with errors.Is.
var (
	ErrNotFound     = errors.New("no such document")
	ErrNoVersion    = errors.New("no such version")
	ErrExists       = errors.New("the document exists already")
	ErrAmbiguous    = errors.New("several documents have this name")
	ErrErased       = errors.New("the document was erased")
	ErrNotDeleted   = errors.New("the document is not deleted")
	ErrEmptyName    = errors.New("a name cannot be empty")
	ErrBusy         = errors.New("the file is busy: another process does not let go of it")
	ErrDamaged      = errors.New("the file is damaged")
	ErrNewer        = errors.New("the file was written by a newer Werkbaum; update the program to open it")
	ErrFull         = errors.New("the disk is full")
	ErrUnwritable   = errors.New("the profile cannot be written")
	ErrNoLocks      = errors.New("this file system has no file locks, which a profile needs; keep the profile on a local disk with --profile DIR")
	ErrNotDamaged   = errors.New("the document is not damaged")
	ErrNothingFound = errors.New("no text is left in the damaged file; put a backup in its place")
	ErrProfileName  = errors.New("not a profile name; for a directory, write a path with a separator")
)

// FileError names the file or directory in which something went wrong.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

// inFile names path as the place of err, and tells a full disk from other causes.
func inFile(path string, err error) error {
	if _, named := errors.AsType[*FileError](err); named || err == nil {
		return err
	}
	if isFull(err) {
		err = ErrFull
	}
	return &FileError{path, withoutPath(err)}
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// isFull looks at the wording too, since bbolt flattens the errors of growing a file.
func isFull(err error) bool {
	for _, errno := range fullErrnos {
		if errors.Is(err, errno) || strings.HasSuffix(err.Error(), errno.Error()) {
			return true
		}
	}
	return false
}

func damaged(detail any) error { return fmt.Errorf("%w (%v)", ErrDamaged, detail) }

func isReadOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, errReadOnlyDisk)
}

func unwritable(cause error) error {
	return fmt.Errorf("%w: %s", ErrUnwritable, withoutPath(cause).Error())
}

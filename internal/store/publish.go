package store

// bbolt's own first creation is not crash-safe. A file is therefore built whole
// in the scratch directory, and gets its name only if that name is free.

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/failpoint"
	"werkbaum/internal/lock"
)

var (
	temporaryFile = regexp.MustCompile(`^[A-Z2-7]{26,}\.tmp$`)
	errSwept      = errors.New("the new file was removed before it was complete")
)

// publish creates the file at path with what fill writes, or fails with ErrExists.
func (f *folder) publish(path string, fill func(*bolt.Tx) error) error {
	if _, err := os.Lstat(path); err == nil {
		return inFile(path, ErrExists)
	}
	if f.readOnly != nil {
		return f.readOnly
	}
	// Without this lock, the worst is that another process sweeps the file away and we say so.
	creating, _ := f.creators().Join()
	err := f.buildAndLink(path, fill)
	return inFile(path, cmp.Or(err, creating.Release()))
}

func (f *folder) buildAndLink(path string, fill func(*bolt.Tx) error) error {
	temporary := f.temporaryName()
	// A leftover holds nothing that was confirmed, and sweep removes it.
	defer func() { _ = os.Remove(temporary) }()
	if err := step("create.build", func() error { return build(temporary, fill) }); err != nil {
		return err
	}
	err := step("create.link", func() error { return f.link(temporary, path) })
	if err != nil && !errors.Is(err, ErrExists) {
		return err
	}
	// The loser of a race syncs too: it is about to rely on the winner's file.
	return cmp.Or(step("create.syncdir", func() error { return atomicfile.SyncDir(filepath.Dir(path)) }), err)
}

func build(path string, fill func(*bolt.Tx) error) error {
	db, err := bolt.Open(path, 0o600, &bolt.Options{PageSize: pageSize, Timeout: MaxWait, NoStatistics: true})
	if err != nil {
		return openError(err)
	}
	err = db.Update(func(tx *bolt.Tx) error {
		main, err := tx.CreateBucket(mainBucket)
		if err != nil {
			return err
		}
		if err := main.Put(formatKey, []byte(strconv.Itoa(Format))); err != nil {
			return err
		}
		return cmp.Or(fill(tx), failpoint.At("create.commit"))
	})
	return cmp.Or(err, db.Close())
}

func (f *folder) link(temporary, path string) error {
	err := step("create.hardlink", func() error { return os.Link(temporary, path) })
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrExist):
		return ErrExists
	case errors.Is(err, fs.ErrNotExist):
		return errSwept
	}
	return whileBusy(MaxWait, func() error { return f.renameIfFree(temporary, path) })
}

// renameIfFree serves file systems without hard links, such as a USB stick's.
func (f *folder) renameIfFree(temporary, path string) error {
	held, err := lock.Try(filepath.Join(f.dir, locksDir, "_rename.lock"), lock.Command)
	if _, taken := errors.AsType[*lock.HeldError](err); taken {
		return ErrBusy
	} else if err != nil {
		return err
	}
	if _, err = os.Lstat(path); err == nil {
		err = ErrExists
	} else if errors.Is(err, fs.ErrNotExist) {
		err = os.Rename(temporary, path)
	}
	return cmp.Or(err, held.Release())
}

func (f *folder) temporaryName() string { return filepath.Join(f.scratchDir(), rand.Text()+".tmp") }

func (f *folder) creators() lock.Group {
	return lock.Group(filepath.Join(f.dir, locksDir, "_creating"))
}

// sweep removes the temporary files of processes that died. It lists first: if
// nobody is creating a file afterwards, all that it saw are finished or dead.
func (f *folder) sweep() error {
	entries, err := os.ReadDir(f.scratchDir())
	if err != nil || len(entries) == 0 {
		return err
	}
	if busy, err := f.creators().HasOthers(nil); busy || err != nil {
		return nil
	}
	var failures []error
	for _, entry := range entries {
		if !temporaryFile.MatchString(entry.Name()) {
			continue
		}
		if err := os.Remove(filepath.Join(f.scratchDir(), entry.Name())); !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// step runs do unless the failpoint of that name fails.
func step(name string, do func() error) error {
	if err := failpoint.At(name); err != nil {
		return err
	}
	return do()
}

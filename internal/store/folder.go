package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/lock"
)

// The names in a profile's directory.
const (
	SettingsFile = "profile.db"
	docsDir      = "docs"
	locksDir     = "locks"
	scratchDir   = "tmp"
	damagedDir   = "damaged"
	rescueDir    = "rescue"
)

// folder is a profile's directory: where each file lies, and how a new one gets there.
type folder struct {
	dir      string
	readOnly error // why nothing can be written, if so
}

func (f *folder) makeDirs() error {
	for _, dir := range []string{f.dir, f.DocsDir(), f.scratchDir()} {
		if err := atomicfile.MakeDirs(dir); err != nil {
			return err
		}
		if err := checkWritable(dir); err != nil {
			return err
		}
	}
	f.makePrivate()
	return nil
}

// makePrivate closes a directory that the user made beforehand, unless it holds
// other things too. Where that fails, all that is in it is private all the same.
func (f *folder) makePrivate() {
	info, err := os.Stat(f.dir)
	if err != nil || info.Mode().Perm()&0o077 == 0 {
		return
	}
	entries, err := os.ReadDir(f.dir)
	foreign := func(entry os.DirEntry) bool {
		name := entry.Name()
		return !slices.Contains([]string{docsDir, locksDir, scratchDir, rescueDir, damagedDir}, name) && !strings.HasPrefix(name, SettingsFile)
	}
	if err == nil && !slices.ContainsFunc(entries, foreign) {
		_ = os.Chmod(f.dir, info.Mode().Perm()&0o700)
	}
}

// ReadOnly returns nil, or for a profile such as a mounted backup the
// ErrUnwritable with which every write to it fails.
func (f *folder) ReadOnly() error { return f.readOnly }

// Dir returns the profile's absolute directory.
func (f *folder) Dir() string { return f.dir }

// DocsDir returns the directory of the documents' files.
func (f *folder) DocsDir() string { return filepath.Join(f.dir, docsDir) }

// Path returns the path of a document's file.
func (f *folder) Path(id string) string { return filepath.Join(f.DocsDir(), Key(id)+".db") }

// LockPath returns the path of a document's lock, for package lock. The store
// never takes that lock: its writes are safe without it.
func (f *folder) LockPath(id string) string { return f.lockName(id, "lock") }

// InFront is the group of windows that have a document in front, whether they
// edit it or not. Join it before loading: it keeps a deleted document from expiring.
func (f *folder) InFront(id string) lock.Group { return lock.Group(f.lockName(id, "front")) }

// Editors is the group of windows that edit a document without its lock.
func (f *folder) Editors(id string) lock.Group { return lock.Group(f.lockName(id, "editor")) }

// ClientLockPath returns the path of the lock on a client id of a live document.
func (f *folder) ClientLockPath(id, client string) string {
	return f.lockName(id, "client."+Key(client)+".lock")
}

func (f *folder) lockName(id, ending string) string {
	return filepath.Join(f.dir, locksDir, Key(id)+"."+ending)
}

func (f *folder) scratchDir() string { return filepath.Join(f.dir, scratchDir) }

func (f *folder) exists(id string) bool {
	_, err := os.Lstat(f.Path(id))
	return !errors.Is(err, fs.ErrNotExist)
}

func (f *folder) settingsPath() string { return filepath.Join(f.dir, SettingsFile) }

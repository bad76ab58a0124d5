// Package store keeps a profile: one bbolt file per document, and one for
// settings. Any number of processes use a profile at once, with none in charge.
// A file is open only for one transaction, every decision is made inside the
// transaction that acts on it, and a method returns once its write is durable.
//
// Methods are safe for concurrent use. They touch the disk and wait up to 2 s
// for a busy file, so they do not belong on a UI thread.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/jonboulle/clockwork"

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

// Options are what a profile needs from its program.
type Options struct {
	// Clock dates documents, versions and tombstones. Nil is the system's.
	Clock clockwork.Clock
	// Shipped lists the documents that come with the program.
	Shipped []Original
	// RescueDirs take the text that a profile's own disk refuses; see Profile.Rescue.
	// Nil is the user's state directory, /var/tmp and the temporary directory.
	RescueDirs []string
}

// Profile is an open profile. It holds no file, so there is nothing to close.
type Profile struct {
	dir        string
	clock      clockwork.Clock
	shipped    []Original
	memory     memory
	room       room
	rescueDirs []string
	readOnly   error // why nothing can be written, if so
}

// Locate returns the directory of a profile, given its name or, with a path
// separator, its directory. The empty name is "default".
func Locate(profile string) (string, error) {
	if strings.ContainsAny(profile, "/"+string(filepath.Separator)) {
		return filepath.Abs(profile)
	}
	name := cmp.Or(profile, "default")
	if name == "." || !filepath.IsLocal(name) {
		return "", fmt.Errorf("%q: %w", name, ErrProfileName)
	}
	return filepath.Join(xdg.DataHome, "werkbaum", "profiles", name), nil
}

// Open opens the profile with a name or directory (see Locate), creates it if
// need be, and seeds the shipped documents. It reads no document. A profile
// that can only be read opens too; see ReadOnly.
func Open(profile string, options Options) (*Profile, error) {
	dir, err := Locate(profile)
	if err != nil {
		return nil, err
	}
	p := &Profile{dir: dir, clock: options.Clock, shipped: options.Shipped, rescueDirs: options.RescueDirs}
	if p.clock == nil {
		p.clock = clockwork.NewRealClock()
	}
	if p.rescueDirs == nil {
		p.rescueDirs = defaultRescueDirs()
	}
	// Before anything is created: a newer profile stays untouched.
	if err := p.refuseUnfit(); err != nil {
		return nil, err
	}
	if err := p.makeDirs(); err != nil {
		p.readOnly = &FileError{dir, unwritable(err)}
		if _, err := p.keys(); err != nil {
			return nil, p.readOnly
		}
		return p, nil
	}
	// On a full disk the other documents must still open. The next start tries again.
	if err := cmp.Or(p.ensureSettings(), p.seed()); err != nil && !errors.Is(err, ErrFull) {
		return nil, err
	}
	return p, nil
}

func (p *Profile) makeDirs() error {
	for _, dir := range []string{p.dir, p.DocsDir(), p.scratchDir()} {
		if err := atomicfile.MakeDirs(dir); err != nil {
			return err
		}
		if err := checkWritable(dir); err != nil {
			return err
		}
	}
	p.makePrivate()
	return nil
}

// makePrivate closes a directory that the user made beforehand, unless it holds
// other things too. Where that fails, all that is in it is private all the same.
func (p *Profile) makePrivate() {
	info, err := os.Stat(p.dir)
	if err != nil || info.Mode().Perm()&0o077 == 0 {
		return
	}
	entries, err := os.ReadDir(p.dir)
	foreign := func(entry os.DirEntry) bool {
		name := entry.Name()
		return !slices.Contains([]string{docsDir, locksDir, scratchDir, rescueDir, damagedDir}, name) && !strings.HasPrefix(name, SettingsFile)
	}
	if err == nil && !slices.ContainsFunc(entries, foreign) {
		_ = os.Chmod(p.dir, info.Mode().Perm()&0o700)
	}
}

// ReadOnly returns nil, or for a profile such as a mounted backup the
// ErrUnwritable with which every write to it fails.
func (p *Profile) ReadOnly() error { return p.readOnly }

// Dir returns the profile's absolute directory.
func (p *Profile) Dir() string { return p.dir }

// DocsDir returns the directory of the documents' files.
func (p *Profile) DocsDir() string { return filepath.Join(p.dir, docsDir) }

// Path returns the path of a document's file.
func (p *Profile) Path(id string) string { return filepath.Join(p.DocsDir(), Key(id)+".db") }

// LockPath returns the path of a document's lock, for package lock. The store
// never takes that lock: its writes are safe without it.
func (p *Profile) LockPath(id string) string { return p.lockName(id, "lock") }

// InFront is the group of windows that have a document in front, whether they
// edit it or not. Join it before loading: it keeps a deleted document from expiring.
func (p *Profile) InFront(id string) lock.Group { return lock.Group(p.lockName(id, "front")) }

// Editors is the group of windows that edit a document without its lock.
func (p *Profile) Editors(id string) lock.Group { return lock.Group(p.lockName(id, "editor")) }

// ClientLockPath returns the path of the lock on a client id of a live document.
func (p *Profile) ClientLockPath(id, client string) string {
	return p.lockName(id, "client."+Key(client)+".lock")
}

func (p *Profile) lockName(id, ending string) string {
	return filepath.Join(p.dir, locksDir, Key(id)+"."+ending)
}

func (p *Profile) scratchDir() string { return filepath.Join(p.dir, scratchDir) }

// now is in the form in which a time comes back from a file, so == holds.
func (p *Profile) now() time.Time { return p.clock.Now().Round(0).UTC() }

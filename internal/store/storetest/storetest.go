// Package storetest sets up profiles for tests, and does to them what the world
// does: it damages files, keeps them busy, fills the disk, and kills and
// freezes processes.
package storetest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/store"
)

// New opens a profile in a fresh directory; see Open.
func New(t testing.TB, options store.Options) *store.Profile {
	t.Helper()
	return Open(t, filepath.Join(t.TempDir(), "profile"), options)
}

// Open opens the profile in dir. When the test ends, every file in it must pass
// bbolt's check, unless the test damaged it with Damage.
func Open(t testing.TB, dir string, options store.Options) *store.Profile {
	t.Helper()
	profile, err := store.Open(dir, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := Check(dir); err != nil {
			t.Error(err)
		}
	})
	return profile
}

// Add creates a local document whose id and name are id.
func Add(t testing.TB, profile *store.Profile, id, text string) store.Document {
	t.Helper()
	doc, err := profile.Create(store.Draft{ID: id, Meta: store.Meta{Name: id, Named: true}, Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// VersionTexts returns the texts of a document's earlier versions, newest first.
func VersionTexts(t testing.TB, profile *store.Profile, id string) []string {
	t.Helper()
	versions, err := profile.Versions(id)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, version := range versions {
		text, err := profile.VersionText(id, version.ID)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
	return texts
}

// Check runs bbolt's consistency check on every file of the profile in dir.
func Check(dir string) error {
	paths, err := filepath.Glob(filepath.Join(dir, "docs", "*.db"))
	failures := []error{err}
	for _, path := range append(paths, filepath.Join(dir, store.SettingsFile)) {
		if _, meant := damagedPaths.Load(path); meant {
			continue
		}
		if err := checkFile(path); err != nil && !errors.Is(err, os.ErrNotExist) {
			failures = append(failures, fmt.Errorf("%s: %w", path, err))
		}
	}
	return errors.Join(failures...)
}

func checkFile(path string) error {
	db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: 10 * time.Second})
	if err != nil {
		return err
	}
	defer db.Close()
	return db.View(func(tx *bolt.Tx) error {
		var failures []error
		for err := range tx.Check() {
			failures = append(failures, err)
		}
		return errors.Join(failures...)
	})
}

// Hold keeps the file at path busy, as a frozen process would, until release is
// called or the test ends.
func Hold(t testing.TB, path string) (release func()) {
	t.Helper()
	db, err := bolt.Open(path, 0, &bolt.Options{Timeout: 10 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
	release = sync.OnceFunc(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(release)
	return release
}

// BreakLocks makes it impossible to ask for any lock of a profile.
func BreakLocks(t testing.TB, profile *store.Profile) {
	t.Helper()
	dir := filepath.Dir(profile.LockPath("any"))
	if err := errors.Join(os.RemoveAll(dir), os.WriteFile(dir, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
}

// FailAt makes the failpoint of that name return err, in the whole process,
// until mend is called or the test ends. Such a test cannot be parallel.
func FailAt(t testing.TB, name string, err error) (mend func()) {
	mend = sync.OnceFunc(failpoint.Install(func(reached string) error {
		if reached == name {
			return err
		}
		return nil
	}))
	t.Cleanup(mend)
	return mend
}

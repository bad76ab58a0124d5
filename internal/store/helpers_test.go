package store_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

const day = 24 * time.Hour

var (
	errInjected = errors.New("injected failure")
	epoch       = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	originals   = []store.Original{{ID: "tour", Name: "Tour", Text: "a tour"}, {ID: "own", Name: "Own", Text: "our plan"}}
)

func newProfile(t testing.TB) *store.Profile { return storetest.New(t, store.Options{}) }

// timedProfile has the shipped documents and a clock that the test moves.
func timedProfile(t testing.TB) (*store.Profile, *clockwork.FakeClock) {
	clock := clockwork.NewFakeClockAt(epoch)
	return storetest.New(t, store.Options{Clock: clock, Shipped: originals}), clock
}

// window writes as a window does: from the revision that it knows, in one run.
type window struct {
	t    testing.TB
	p    *store.Profile
	id   string
	base store.Revision
	run  store.Run
}

func open(t testing.TB, p *store.Profile, id string) *window {
	return &window{t, p, id, load(t, p, id).Revision, store.NewRun()}
}

func (w *window) edit(text string) store.Write {
	return store.Write{Text: text, Base: w.base, Run: w.run}
}

func (w *window) types(text string) store.Written {
	w.t.Helper()
	written, err := w.p.Write(w.id, w.edit(text))
	expect.NoError(w.t, err)
	w.base = written.Revision
	return written
}

func load(t testing.TB, p *store.Profile, id string) store.Document {
	t.Helper()
	doc, err := p.Load(id)
	expect.NoError(t, err)
	return doc
}

func ids(entries []store.Entry) (ids []string) {
	for _, entry := range entries {
		ids = append(ids, entry.ID)
	}
	return ids
}

func wantList(t testing.TB, p *store.Profile, want ...string) {
	t.Helper()
	expect.Equal(t, ids(expect.Must(p.List()).Documents), want)
}

func wantDeleted(t testing.TB, p *store.Profile, want ...string) {
	t.Helper()
	expect.Equal(t, ids(expect.Must(p.List()).Deleted), want)
}

func wantVersions(t testing.TB, p *store.Profile, id string, want ...string) {
	t.Helper()
	expect.Equal(t, storetest.VersionTexts(t, p, id), want)
}

// snapshot maps the name of each bbolt file to its time and a hash of its content.
func snapshot(t testing.TB, p *store.Profile) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, path := range append(expect.Must(filepath.Glob(filepath.Join(p.DocsDir(), "*"))), settingsPath(p)) {
		files[filepath.Base(path)] = fmt.Sprint(expect.Must(os.Stat(path)).ModTime(), store.Hash(string(expect.Must(os.ReadFile(path)))))
	}
	return files
}

func settingsPath(p *store.Profile) string { return filepath.Join(p.Dir(), store.SettingsFile) }

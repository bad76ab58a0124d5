package workspace_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
	"werkbaum/internal/failpoint"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/internal/workspace/workspacetest"
	"werkbaum/test/expect"
)

// desk is one profile and the windows on it. They share the test's goroutine
// and nothing else: each has its own store.Profile, locks and watcher.
type desk struct {
	*workspacetest.Loop
	t       testing.TB
	options store.Options
	profile *store.Profile // the test's own view, like a command line's
}

// newDesk makes a local document for each id, whose text is its id and a line end.
func newDesk(t testing.TB, ids ...string) *desk {
	return deskIn(t, t.TempDir(), store.Options{}, ids...)
}

func deskIn(t testing.TB, dir string, options store.Options, ids ...string) *desk {
	if options.Clock == nil {
		options.Clock = clockwork.NewRealClock()
	}
	d := &desk{Loop: workspacetest.NewLoop(), t: t, options: options, profile: storetest.Open(t, dir, options)}
	for _, id := range ids {
		storetest.Add(t, d.profile, id, id+"\n")
	}
	return d
}

// window is a workspace, with the test's ways of using it.
type window struct {
	*workspace.Workspace
	desk    *desk
	changes workspace.Change // all that it was notified of
	states  []workspace.State
}

func (d *desk) start(target workspace.Target) *window {
	d.t.Helper()
	profile, err := store.Open(d.profile.Dir(), d.options)
	expect.NoError(d.t, err)
	w := &window{desk: d}
	w.Workspace = d.Start(d.t, profile, d.options.Clock, target, func(change workspace.Change) {
		w.changes |= change
		w.states = append(w.states, w.State())
	})
	return w
}

func (d *desk) open(id string) *window {
	d.t.Helper()
	return d.start(workspace.Document(id))
}

func (d *desk) until(what string, condition func() bool) {
	d.t.Helper()
	d.Until(d.t, what, condition)
}

func (d *desk) load(id string) store.Document {
	d.t.Helper()
	doc, err := d.profile.Load(id)
	expect.NoError(d.t, err)
	return doc
}

func (d *desk) wantStored(id, text string) {
	d.t.Helper()
	expect.Alike(d.t, d.load(id).Text, text)
}

// wantVersions compares a document's earlier versions, newest first.
func (d *desk) wantVersions(id string, texts ...string) {
	d.t.Helper()
	expect.Alike(d.t, storetest.VersionTexts(d.t, d.profile, id), texts)
}

func (d *desk) reasons(id string) (reasons []store.Reason) {
	d.t.Helper()
	versions, err := d.profile.Versions(id)
	expect.NoError(d.t, err)
	for _, version := range versions {
		reasons = append(reasons, version.Reason)
	}
	return reasons
}

// put writes a text as another process would, without the lock.
func (d *desk) put(id, text string) {
	d.t.Helper()
	_, err := d.profile.Write(id, store.Write{Text: text, Base: d.load(id).Revision, Run: store.NewRun()})
	expect.NoError(d.t, err)
}

func (d *desk) remove(id string) {
	d.t.Helper()
	_, err := d.profile.Delete(id)
	expect.NoError(d.t, err)
}

// files returns the content and time of every file in these parts of the profile.
func (d *desk) files(parts ...string) map[string]string {
	d.t.Helper()
	files := map[string]string{}
	for _, part := range parts {
		err := filepath.WalkDir(filepath.Join(d.profile.Dir(), part), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), "reserve") { // room for a rescue
				return err
			}
			info, err := entry.Info()
			if err == nil {
				files[entry.Name()] = store.Hash(readFile(d.t, path)) + info.ModTime().String()
			}
			return err
		})
		if !errors.Is(err, fs.ErrNotExist) {
			expect.NoError(d.t, err)
		}
	}
	return files
}

// restingFiles is all files of the profile, once a starting window has set aside its room for a rescue.
func (d *desk) restingFiles() map[string]string {
	d.t.Helper()
	d.until("the reserve", func() bool {
		_, err := os.Stat(filepath.Join(d.profile.Dir(), "rescue", "reserve"))
		return err == nil
	})
	return d.files(".")
}

func (w *window) text() string { return w.Buffer().String() }

// press types at the end of the text, and runs no event loop.
func (w *window) press(text string) error {
	w.Buffer().Select(buffer.At(w.Buffer().Snapshot().Len()))
	return w.Buffer().Type(text)
}

// write types as a user does, whose keys wait while a document opens, and waits until it is stored.
func (w *window) write(text string) {
	w.desk.t.Helper()
	w.await("editable", workspace.State.Editable)
	expect.NoError(w.desk.t, w.press(text))
	w.awaitStored()
}

func (w *window) await(what string, condition func(workspace.State) bool) {
	w.desk.t.Helper()
	w.desk.until(what, func() bool { return condition(w.State()) })
}

func (w *window) awaitStored() {
	w.desk.t.Helper()
	w.await("stored", func(s workspace.State) bool { return s.Storage == workspace.Stored })
}

func (w *window) awaitTitle(title workspace.Title) {
	w.desk.t.Helper()
	w.await("the title", func(s workspace.State) bool { return s.Title() == title && !s.Opening })
}

func (w *window) awaitText(text string) {
	w.desk.t.Helper()
	w.desk.until("the text "+text, func() bool { return w.text() == text && !w.State().Opening })
}

func (w *window) awaitList(names ...string) {
	w.desk.t.Helper()
	w.desk.until("the list", func() bool { return slices.Equal(namesOf(w.List()), names) })
}

func namesOf(entries []store.Entry) (names []string) {
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return names
}

func (w *window) try(operation func(func(error))) error {
	w.desk.t.Helper()
	return w.desk.Call(w.desk.t, operation)
}

func (w *window) do(operation func(func(error))) {
	w.desk.t.Helper()
	expect.NoError(w.desk.t, w.try(operation))
}

func (w *window) opening(target workspace.Target) func(func(error)) {
	return func(done func(error)) { w.Open(target, done) }
}

func (w *window) switchTo(id string) {
	w.desk.t.Helper()
	w.do(w.opening(workspace.Document(id)))
}

// settle returns once the window has compared its document with the profile, and
// with its file if it may edit.
func (w *window) settle() {
	w.desk.t.Helper()
	w.switchTo(w.State().ID)
	_ = w.try(func(done func(error)) { w.RestoreVersion(0, done) }) // there is none, but it waits for its turn
}

func (w *window) close() {
	w.desk.t.Helper()
	w.do(w.Close)
	expect.NoError(w.desk.t, w.Shutdown())
}

// wantQuiet checks that the window has never warned or asked.
func (w *window) wantQuiet() {
	w.desk.t.Helper()
	for _, state := range append(w.states, w.State()) {
		if state.Title() != workspace.TitlePlain && state.Title() != workspace.TitleModified || state.Overwritten != 0 || state.Question != nil {
			w.desk.t.Fatalf("the window warned: %+v", state)
		}
	}
}

// with binds the first argument of an operation.
func with[T any](operation func(T, func(error)), argument T) func(func(error)) {
	return func(done func(error)) { operation(argument, done) }
}

// result waits for an operation that has one.
func result[T any](w *window, operation func(func(T, error))) (value T) {
	w.desk.t.Helper()
	w.do(func(done func(error)) {
		operation(func(got T, err error) {
			value = got
			done(err)
		})
	})
	return value
}

// stall stops the first goroutine that reaches a failpoint. Reached waits for that.
func stall(t testing.TB, name string) (reached, resume func()) {
	arrived, resumed := make(chan struct{}), make(chan struct{})
	first := make(chan struct{}, 1)
	first <- struct{}{}
	remove := failpoint.Install(func(at string) error {
		if at != name {
			return nil
		}
		select {
		case <-first:
			close(arrived)
			<-resumed
		default:
		}
		return nil
	})
	resume = sync.OnceFunc(func() {
		remove()
		close(resumed)
	})
	t.Cleanup(resume)
	return func() {
		select {
		case <-arrived:
		case <-time.After(time.Minute):
			t.Fatalf("nothing reached %s", name)
		}
	}, resume
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	expect.NoError(t, err)
	return string(content)
}

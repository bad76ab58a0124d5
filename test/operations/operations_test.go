// Package operations has the window and the command line pass one table of
// cases, so that an operation means the same in both.
package operations

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/cli"
	"werkbaum/internal/library"
	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/internal/workspace/workspacetest"
)

const first, earlier = "Roof\n", "Cellar\n"

// user does something to the document of a case.
type user interface {
	rename(name string) error
	snapshot() error
	goBack(store.VersionID) error
	remove() error
	restore() error
	erase() error
}

// outcome is what is left. The zero value of a field is how the document starts.
type outcome struct {
	Name, Text        string
	Deleted, Erased   bool
	Versions          []string // newest first, less the one from the start
	File              string
	Title, ServerText string
	Milestones        int // added on the server
}

func then(steps ...func(user) error) func(user) error {
	return func(u user) error {
		for _, step := range steps {
			if err := step(u); err != nil {
				return err
			}
		}
		return nil
	}
}

func renameTo(name string) func(user) error { return func(u user) error { return u.rename(name) } }

func goBack(u user) error { return u.goBack(1) }

var cases = []struct {
	name, kinds string
	do          func(user) error
	err         error
	want        outcome
}{
	{"rename", "local unnamed file", renameTo(" Barn "), nil, outcome{Name: "Barn"}},
	{"rename", "shared", renameTo(" Barn "), nil, outcome{Name: "Barn", Title: "Barn", Milestones: 1}},
	{"rename to nothing", "local file shared", renameTo(" "), store.ErrEmptyName, outcome{}},
	{"snapshot", "local file", then(user.snapshot, user.snapshot), nil, outcome{Versions: []string{first, first}}},
	{"snapshot", "shared", user.snapshot, nil, outcome{Versions: []string{first}, Milestones: 1}},
	{"go back", "local file", goBack, nil, outcome{Text: earlier, Versions: []string{first}}},
	{"go back", "unnamed", goBack, nil, outcome{Name: "Cellar", Text: earlier, Versions: []string{first}}},
	{"go back", "shared", goBack, nil, outcome{Text: earlier, Versions: []string{first}, ServerText: earlier, Milestones: 1}},
	{"go back once named", "unnamed", then(renameTo("Barn"), goBack), nil, outcome{Name: "Barn", Text: earlier, Versions: []string{first}}},
	{"go back to nothing", "local", func(u user) error { return u.goBack(9) }, store.ErrNoVersion, outcome{}},
	{"delete", "local file shared", user.remove, nil, outcome{Deleted: true}},
	{"restore", "local file shared", then(user.remove, user.restore), nil, outcome{}},
	{"erase", "local file shared", then(user.remove, user.erase), nil, outcome{Deleted: true, Erased: true}},
	{"erase what is not deleted", "local file shared", user.erase, store.ErrNotDeleted, outcome{}},
	{"restore what is erased", "local file", then(user.remove, user.erase, user.restore), store.ErrErased, outcome{Deleted: true, Erased: true}},
}

func TestWindowAndCommandLineDoTheSame(t *testing.T) {
	users := map[string]func(*subject) (user, func()){"window": openWindow, "command line": openShell}
	for _, c := range cases {
		for kind := range strings.FieldsSeq(c.kinds) {
			for where, open := range users {
				t.Run(fmt.Sprint(c.name, "/", kind, "/", where), func(t *testing.T) {
					s := newSubject(t, kind)
					u, end := open(s)
					if err := c.do(u); !errors.Is(err, c.err) {
						t.Errorf("got the error %v, want %v", err, c.err)
					}
					end()
					if diff := cmp.Diff(c.want, s.outcome()); diff != "" {
						t.Errorf("-want +got:\n%s", diff)
					}
				})
			}
		}
	}
}

// subject is a document named Roof with the text first, and the version earlier.
type subject struct {
	t        *testing.T
	profile  *store.Profile
	id, path string
	server   *livetest.Server
	address  live.Address
}

func (s *subject) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func newSubject(t *testing.T, kind string) *subject {
	s := &subject{t: t, profile: storetest.New(t, store.Options{})}
	var doc library.Opened
	var err error
	switch lib := library.New(s.profile); kind {
	case "file":
		s.path = filepath.Join(t.TempDir(), "Roof")
		s.must(os.WriteFile(s.path, []byte(first), 0o644))
		doc, err = lib.OpenFile(t.Context(), s.path)
	case "shared":
		s.server = livetest.Start(t)
		s.address = s.server.Share("Roof", first)
		doc, err = lib.Open(t.Context(), s.address.Link())
	default:
		doc.Document, err = s.profile.Create(store.Draft{ID: "plan", Meta: store.Meta{Name: "Roof", Named: kind == "local"}, Text: first})
	}
	s.must(err)
	s.id = doc.ID
	_, err = s.profile.AddVersion(s.id, earlier, store.OnDemand)
	s.must(err)
	return s
}

func (s *subject) outcome() outcome {
	unless := func(start, now string) string {
		if now == start {
			return ""
		}
		return fmt.Sprint(now, strings.Repeat("(empty)", 1-min(1, len(now))))
	}
	doc, err := s.profile.Load(s.id)
	s.must(err)
	o := outcome{Name: unless("Roof", doc.Name), Deleted: doc.Deleted(), Erased: doc.Erased}
	if versions := storetest.VersionTexts(s.t, s.profile, s.id); !doc.Erased {
		o.Text, o.Versions = unless(first, doc.Text), append(o.Versions, versions[:len(versions)-1]...)
	}
	if s.path != "" {
		content, err := os.ReadFile(s.path)
		s.must(err)
		o.File = unless(first, string(content))
	}
	if s.server != nil {
		history, err := livetest.Direct.History(s.t.Context(), s.address)
		s.must(err)
		now := s.server.Get(s.address)
		o.Title, o.ServerText, o.Milestones = unless("Roof", now.Title), unless(first, now.Content), len(history)-1
	}
	return o
}

type window struct {
	*subject
	loop  *workspacetest.Loop
	space *workspace.Workspace
}

func openWindow(s *subject) (user, func()) {
	w := window{subject: s, loop: workspacetest.NewLoop()}
	w.space = w.loop.Start(s.t, s.profile, clockwork.NewRealClock(), workspace.Document(s.id), nil)
	return w, func() { s.must(errors.Join(w.loop.Call(s.t, w.space.Close), w.space.Shutdown())) }
}

func (w window) on(operation func(id string, done func(error))) error {
	return w.loop.Call(w.t, func(done func(error)) { operation(w.id, done) })
}

func (w window) rename(name string) error {
	return w.on(func(id string, done func(error)) { w.space.Rename(id, name, done) })
}

func (w window) goBack(version store.VersionID) error {
	return w.on(func(_ string, done func(error)) { w.space.RestoreVersion(version, done) })
}

func (w window) snapshot() error { return w.loop.Call(w.t, w.space.TakeVersion) }
func (w window) remove() error   { return w.on(w.space.Delete) }
func (w window) restore() error  { return w.on(w.space.Restore) }
func (w window) erase() error    { return w.on(w.space.Erase) }

type shell struct{ *subject }

func openShell(s *subject) (user, func()) { return shell{s}, func() {} }

func (s shell) docs(input string, output io.Writer, command string, rest ...string) error {
	root := cli.New(nil)
	root.SetArgs(append([]string{"--profile", s.profile.Dir(), "--lang", "en", "docs", command, s.id}, rest...))
	root.SetIn(strings.NewReader(input))
	root.SetOut(output)
	return root.Execute()
}

func (s shell) goBack(version store.VersionID) error {
	var text strings.Builder
	if err := s.docs("", &text, "cat", "--version", fmt.Sprint(version)); err != nil {
		return err
	}
	return s.docs(text.String(), io.Discard, "put")
}

func (s shell) rename(name string) error { return s.docs("", io.Discard, "rename", name) }
func (s shell) snapshot() error          { return s.docs("", io.Discard, "snapshot") }
func (s shell) remove() error            { return s.docs("", io.Discard, "rm") }
func (s shell) restore() error           { return s.docs("", io.Discard, "restore") }
func (s shell) erase() error             { return s.docs("", io.Discard, "erase") }

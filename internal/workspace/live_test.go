package workspace_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
	"werkbaum/internal/change"
	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/store"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

// team is a desk with a real server that has one document. The windows' time
// stands still, except in soon.
type team struct {
	*desk
	clock   *clockwork.FakeClock
	server  *livetest.Server
	address live.Address
	id      string
}

func newTeam(t *testing.T, text string) *team {
	m := &team{clock: clockwork.NewFakeClockAt(time.Now()), server: livetest.Start(t)}
	m.desk = deskIn(t, t.TempDir(), store.Options{Clock: m.clock}, "x")
	m.address = m.server.Share("Plan", text)
	m.id = m.address.DocumentID()
	return m
}

func (m *team) soon(what string, condition func() bool) {
	m.t.Helper()
	m.until(what, func() bool {
		m.clock.Advance(100 * time.Millisecond)
		return condition()
	})
}

func (m *team) sharing(w *window, what string, condition func(workspace.Sharing) bool) {
	m.t.Helper()
	m.soon(what, func() bool { return condition(w.State().Sharing) })
}

func (m *team) join() *window {
	m.t.Helper()
	w := m.start(workspace.Location(m.address.Link()))
	w.await("an answer", func(s workspace.State) bool { return s.Sharing.Connection != live.Connecting })
	return w
}

// agree waits until the server and the windows have a text, and nothing is on its way.
func (m *team) agree(text string, windows ...*window) {
	m.t.Helper()
	for _, w := range windows {
		m.soon("the text "+text, func() bool {
			s := w.State()
			return w.text() == text && !s.Sharing.Unsent && s.Sharing.Connection == live.Online && s.Storage == workspace.Stored
		})
	}
	expect.Alike(m.t, m.server.Get(m.address).Content, text)
}

// change replaces the first occurrence of a string, and runs no event loop.
func (w *window) change(old, replacement string) {
	w.desk.t.Helper()
	start := strings.Index(w.text(), old)
	w.Buffer().Select(buffer.Selection{Anchor: start, Caret: start + len(old)})
	expect.NoError(w.desk.t, w.Buffer().Type(replacement))
}

func TestTwoWindowsTypeInOneSharedDocument(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a\r\nb\r\nc")
	a := m.join()
	m.until("the last active document", func() bool { id, _ := m.profile.Settings.LastActive(); return id == m.id })
	b := m.start(workspace.LastActive())
	a.change("a", "A")
	b.change("c", "C")
	m.agree("A\nb\nC", a, b)
	c := m.start(workspace.LastActive())
	expect.Alike(t, []any{c.State().ID, c.State().Editable(), c.text()}, []any{m.id, true, "A\nb\nC"})
	for _, w := range []*window{a, b, c} {
		w.wantQuiet()
	}
	m.wantStored(m.id, "A\nb\nC")
	m.wantVersions(m.id)
}

func TestForeignEditsSpareCaretAndUndo(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a\nb")
	w := m.join()
	w.write("!")
	m.agree("a\nb!", w)
	m.server.Write(m.address, "top\na\nb!\nend")
	m.agree("top\na\nb!\nend", w)
	expect.Alike(t, w.Buffer().Selection(), buffer.At(len("top\na\nb!")))
	expect.NoError(t, w.Buffer().Undo())
	m.agree("top\na\nb\nend", w)
}

func TestShare(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "")
	w := m.open("x")
	share := func(server string) func(func(string, error)) {
		return func(done func(string, error)) { w.Share(server, done) }
	}
	fails := func(server string, want error) {
		t.Helper()
		expect.Error(t, w.try(func(done func(error)) { share(server)(func(_ string, err error) { done(err) }) }), want)
	}
	fails(m.server.URL+"/nothing", live.ErrNotServer)
	expect.Alike(t, []any{w.State().ID, w.State().Editable(), w.ShareServer()}, []any{"x", true, ""})

	w.do(w.TakeVersion)
	link := result(w, share(m.server.URL))
	var err error
	m.address, err = live.ParseAddress(link)
	expect.NoError(t, err)
	expect.Alike(t, []any{w.State().Kind, w.State().Sharing.Link, w.ShareServer()}, []any{store.Live, link, m.server.URL})
	w.write("more")
	m.agree("x\nmore", w)
	m.wantStored("x", "x\n")
	w.awaitList("x") // It has moved, with its history.
	expect.Alike(t, w.List()[0].ID, w.State().ID)
	m.wantVersions(w.State().ID, "x\n")
	w.wantQuiet()
	fails(m.server.URL, workspace.ErrShared)
}

func TestJoiningWhatIsNotThereLeavesNoTrace(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.open("x")
	m.server.Delete(m.address)
	expect.Error(t, w.try(w.opening(workspace.Location(m.address.Link()))), live.ErrNotFound)
	_, err := live.ParseAddress(m.server.URL)
	expect.Error(t, err, live.ErrNotAddress)
	_, err = m.profile.Load(m.id)
	expect.Error(t, err, store.ErrNotFound)
}

func TestAConflictKeepsTheLoser(t *testing.T) {
	t.Parallel()
	const mine, theirs = "A\nb\nM\nd\ne!", "a\nb\nT\nd\ne"
	for _, keepMine := range []bool{false, true} {
		m := newTeam(t, "a\nb\nc\nd\ne")
		w := m.join()
		w.change("a", "A")
		w.change("c", "M")
		m.server.Write(m.address, theirs)
		m.soon("the conflict", func() bool { return w.State().Question != nil })
		expect.Alike(t, w.State().Question.Merged.Conflicts, []change.Conflict{{Label: "M", Sides: [2]change.Version{{Line: 3, Text: "M"}, {Line: 3, Text: "T"}}}})
		w.write("!")
		if keepMine {
			w.do(w.KeepMine)
			m.wantVersions(m.id, theirs)
			m.agree(mine, w)
		} else {
			w.do(w.TakeTheirs)
			m.wantVersions(m.id, mine)
			m.agree("A\nb\nT\nd\ne!", w)
		}
		expect.Alike(t, m.reasons(m.id), []store.Reason{store.Conflict})
	}
}

func TestRenamingGoesThroughTheServer(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	rename := func(name string) func(func(error)) { return func(done func(error)) { w.Rename(m.id, name, done) } }
	w.do(rename(" Barn "))
	expect.Alike(t, []string{w.State().Name, m.server.Get(m.address).Title}, []string{"Barn", "Barn"})
	_, err := livetest.Direct.Rename(t.Context(), m.address, "Shed")
	expect.NoError(t, err)
	m.soon("the new name", func() bool { return w.State().Name == "Shed" })
	expect.Error(t, w.try(rename(" ")), store.ErrEmptyName)
	m.server.Disconnect()
	if w.try(rename("Hut")) == nil || w.State().Name != "Shed" {
		t.Fatalf("renamed to %q without the server", w.State().Name)
	}
}

func TestMilestones(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	w.SetDisplayName(" Kim ")
	w.write("b")
	w.do(w.TakeVersion)
	m.agree("ab", w)
	w.write("c")
	m.agree("abc", w)
	milestones := result(w, w.Milestones)
	expect.Alike(t, []any{len(milestones), milestones[1].Content, milestones[1].DisplayName}, []any{3, "ab", "Kim"})
	w.do(with(w.RestoreMilestone, milestones[2]))
	m.agree("a", w)
	m.wantVersions(m.id, "abc", "ab")
}

func TestDeletedOnTheServer(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	m.server.Delete(m.address)
	w.write("\nb")
	m.sharing(w, "the deletion", func(s workspace.Sharing) bool { return s.Deleted && s.Unsent })
	w.do(w.RestoreOnServer)
	m.agree("a\nb", w)
	expect.Alike(t, w.State().Sharing.Deleted, false)
}

func TestAnImportedSharedDocumentConnects(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "server")
	meta := store.Meta{Name: "Old", Kind: store.Live, Source: string(m.address)}
	_, err := m.profile.Create(store.Draft{ID: m.id, Meta: meta, Text: "browser"})
	expect.NoError(t, err)
	w := m.open(m.id)
	m.agree("server", w)
	m.soon("the name", func() bool { return w.State().Name == "Plan" })
	m.wantVersions(m.id, "browser")
}

func TestAnAnswerNeverReachesAnotherDocument(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	arrived, release := make(chan struct{}), make(chan struct{})
	m.server.Inject(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPatch {
			close(arrived)
			<-release
		}
		next.ServeHTTP(rw, r)
	})
	w.write("\nb")
	w.switchTo("x") // no time passes, so it is the switch that sends
	m.until("the patch", func() bool {
		select {
		case <-arrived:
			return true
		default:
			return false
		}
	})
	m.server.Write(m.address, "top\na")
	close(release)
	w.do(w.Close)
	expect.Alike(t, []any{w.text(), w.State().Sharing}, []any{"x\n", workspace.Sharing{}})
	w.switchTo(m.id)
	m.agree("top\na\nb", w)
}

func TestATextPastTheServersLimitStaysHere(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	expect.NoError(t, w.Buffer().ReplaceAll(strings.Repeat("a", live.MaxText+1)))
	m.sharing(w, "the refusal", func(s workspace.Sharing) bool { return errors.Is(s.Problem, live.ErrTooLong) })
	expect.NoError(t, w.Buffer().Undo())
	m.agree("a", w)
}

package workspace_test

import (
	"fmt"
	"io"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

// sharer joins a document, adds the line b on the test's word, and runs until it is killed.
func sharer(args []string) error {
	c, err := startChild(args[0], workspace.Location(args[1]))
	if err != nil {
		return err
	}
	c.loop.Run(time.Minute, func() bool { return c.State().Sharing.Connection == live.Online })
	storetest.Await("online")
	if err := c.write("\nb"); err != nil {
		return err
	}
	fmt.Println("stored")
	c.loop.Run(time.Minute, func() bool { return false })
	return nil
}

func (m *team) startSharer() *storetest.Process {
	p := storetest.Start(m.t.(*testing.T), "sharer", m.profile.Dir(), m.address.Link())
	p.Expect("online")
	return p
}

// wiretap records the bodies of patches.
type wiretap struct {
	mutex   sync.Mutex
	patches []string
}

func (tap *wiretap) before(fault livetest.Fault) livetest.Fault {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method != http.MethodPatch {
			next.ServeHTTP(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body) // the server refuses what is cut short
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		tap.mutex.Lock()
		defer tap.mutex.Unlock()
		tap.patches = append(tap.patches, string(body))
		fault(w, r, next)
	}
}

func (tap *wiretap) heard() []string {
	tap.mutex.Lock()
	defer tap.mutex.Unlock()
	return tap.patches
}

func TestAKilledWindowsPatchIsAppliedExactlyOnce(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]livetest.Fault{"it never arrived": livetest.Unreachable, "its answer was lost": livetest.LoseAnswers} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m, tap := newTeam(t, "a"), &wiretap{}
			m.server.Inject(tap.before(fault))
			p := m.startSharer()
			p.Send("go")
			m.until("the patch", func() bool { return len(tap.heard()) > 0 })
			p.Kill()
			m.server.Inject(tap.before(func(w http.ResponseWriter, r *http.Request, next http.Handler) { next.ServeHTTP(w, r) }))
			before := len(tap.heard())
			m.agree("a\nb", m.join())
			expect.Alike(t, tap.heard()[before:], tap.heard()[:1])
			expect.Alike(t, m.server.Get(m.address).Version, 2)
		})
	}
}

func TestTheNextWindowSendsTheWorkOfSeveralKilledOnes(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	processes := []*storetest.Process{m.startSharer(), m.startSharer(), m.startSharer()}
	m.server.Disconnect()
	for _, p := range processes {
		p.Send("go")
		p.Expect("stored")
		p.Kill()
	}
	first, second := m.join(), m.join()
	expect.Alike(t, first.text(), "a\nb")
	m.server.Inject(nil)
	m.agree("a\nb\nb\nb", first, second)
	expect.Alike(t, m.server.Get(m.address).Version, 4)
	m.soon("one record for each window", func() bool { clients, _ := m.profile.Clients(m.id); return len(clients) == 2 })
}

// quitOffline leaves a window's work behind.
func (m *team) quitOffline(w *window) {
	m.t.Helper()
	m.sharing(w, "offline", func(s workspace.Sharing) bool { return s.Connection == live.Offline })
	expect.Error(m.t, w.try(w.Close), workspace.ErrUnsent)
	expect.NoError(m.t, w.Shutdown())
}

func TestAnOpenWindowAdoptsAnOrphanAndAsksAboutItsConflict(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a\nb\nc")
	stays, goes := m.join(), m.join()
	m.server.Disconnect()
	goes.change("a", "orphan")
	stays.change("c", "C")
	m.quitOffline(goes)
	m.server.Write(m.address, "other\nb\nc")
	m.server.Inject(nil)
	m.soon("the conflict", func() bool { return stays.State().Question != nil })
	expect.Alike(t, stays.State().Sharing.TakenOver, true)
	stays.do(stays.KeepMine)
	m.agree("orphan\nb\nC", stays)
	m.sharing(stays, "work of its own", func(s workspace.Sharing) bool { return !s.TakenOver })
}

func TestAnOpenWindowShowsAnOrphansWorkWhileOffline(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	stays, goes := m.join(), m.join()
	m.server.Disconnect()
	goes.write("\nb")
	m.quitOffline(goes)
	m.soon("the orphan's text", func() bool { return stays.text() == "a\nb" })
	stays.write("\nc")
	m.server.Inject(nil)
	m.agree("a\nb\nc", stays)
}

func TestAnOrphanDoesNotTakeTheEditorFromUnsentTyping(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a\nb")
	stays, goes := m.join(), m.join()
	m.server.Disconnect()
	stays.change("a", "mine")
	goes.change("b", "orphan")
	m.quitOffline(goes)
	since := m.clock.Now()
	m.soon("several rounds", func() bool {
		expect.Alike(t, stays.text(), "mine\nb")
		return m.clock.Since(since) > 4*workspace.OrphanInterval
	})
	m.server.Inject(nil)
	m.agree("mine\norphan", stays)
}

func TestOfflineWorkWarnsAndGoesLater(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	m.server.Disconnect()
	w.write("\nb")
	w.await("offline", func(s workspace.State) bool { return s.Sharing.Connection == live.Offline })
	m.clock.Advance(live.Patience - 1)
	expect.Alike(t, []bool{w.State().Sharing.Unsent, w.State().Sharing.Overdue}, []bool{true, false})
	m.clock.Advance(1)
	m.until("the warning", func() bool { return w.states[len(w.states)-1].Sharing.Overdue })
	w.switchTo("x")
	expect.Alike(t, w.State().Stranded, workspace.Stranded{ID: m.id, Name: "Plan"})
	m.server.Inject(nil)
	m.soon("the end of the warning", func() bool { return w.State().Stranded.ID == "" })
	w.do(w.Close)
	expect.Alike(t, m.server.Get(m.address).Content, "a\nb")
}

func TestAConflictAfterSwitchingWaitsForAnyWindow(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	w.change("a", "mine")
	m.server.Write(m.address, "theirs")
	w.switchTo("x")
	w.await("the warning", func(s workspace.State) bool { return s.Stranded.ID == m.id })
	expect.Error(t, w.try(w.Close), workspace.ErrUnsent)
	other := m.join()
	m.soon("the conflict", func() bool { return other.State().Question != nil })
	m.soon("the end of the warning", func() bool { return w.State().Stranded.ID == "" })
	other.do(other.KeepMine)
	m.agree("mine", other)
}

func TestShutdownSendsWhatWasJustTyped(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	expect.NoError(t, w.press("b"))
	expect.NoError(t, w.Shutdown())
	expect.Alike(t, m.server.Get(m.address).Content, "ab")
}

func TestCloseDoesNotWaitForASilentServer(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	silent := make(chan struct{})
	defer close(silent)
	m.server.Inject(func(http.ResponseWriter, *http.Request, http.Handler) { <-silent })
	w.write("b")
	var err error
	w.Close(func(result error) { err = result })
	m.soon("the answer", func() bool { return err != nil })
	expect.Error(t, err, workspace.ErrUnsent)
}

func TestLeavingKeepsUnsentTextAsAVersion(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	m.server.Disconnect()
	expect.NoError(t, w.press("\nunsent"))
	w.do(with(w.Delete, m.id))
	expect.Alike(t, []any{w.State().ID, m.load(m.id).Deleted()}, []any{"x", true})
	m.wantVersions(m.id, "a\nunsent")
	expect.Alike(t, m.reasons(m.id), []store.Reason{store.Unsent})
	w.do(w.Close)

	m.server.Inject(nil)
	w.do(w.opening(workspace.Location(string(m.address))))
	m.agree("a", w)
	expect.Alike(t, m.load(m.id).Deleted(), false)
}

func TestTheFeedDoesNotBringBackWhatWasLeftElsewhere(t *testing.T) {
	t.Parallel()
	m := newTeam(t, "a")
	w := m.join()
	m.remove(m.id)
	w.awaitTitle(workspace.TitleDeletedElsewhere)
	m.server.Write(m.address, "top\na")
	m.agree("top\na", w)
	expect.Alike(t, m.load(m.id).Deleted(), true)
	w.write("!")
	expect.Alike(t, m.load(m.id).Deleted(), false)
}

func TestASharedDocumentIsNotSavedWithoutItsRecord(t *testing.T) {
	m := newTeam(t, "a")
	w := m.join()
	remove := failpoint.Install(func(at string) error {
		if at == "client.commit" {
			return store.ErrFull
		}
		return nil
	})
	defer remove()
	expect.NoError(t, w.press("b"))
	since := m.clock.Now()
	m.soon("a while", func() bool { return w.State().Storage == workspace.NotSaved && m.clock.Since(since) > 5*time.Second })
	expect.Alike(t, m.server.Get(m.address).Content, "a")
	expect.Error(t, w.try(with(w.Delete, m.id)), workspace.ErrNotSaved)
	remove()
	m.agree("ab", w)
}

func TestAnIdleOrphanStaysUntilTheOwnRecordIsStored(t *testing.T) {
	m := newTeam(t, "a")
	clients := func() []string {
		ids, err := m.profile.Clients(m.id)
		expect.NoError(t, err)
		return ids
	}
	goes := m.join()
	m.agree("a", goes)
	orphan := clients()[0]
	stays := m.join()
	m.agree("a", stays)

	var locks atomic.Int32
	remove := failpoint.Install(func(at string) error {
		switch {
		case at == "lock.take" && strings.Contains(string(debug.Stack()), "Orphans"):
			locks.Add(1)
		case at == "client.commit" && !strings.Contains(string(debug.Stack()), "DeleteClient"):
			return store.ErrFull // a full disk still lets a record be removed
		}
		return nil
	})
	defer remove()
	expect.NoError(t, stays.press("b"))
	m.soon("the failure", func() bool { return stays.State().Storage == workspace.NotSaved })
	expect.NoError(t, goes.Shutdown())
	locks.Store(0)
	m.soon("several rounds", func() bool { return locks.Load() >= 6 || !slices.Contains(clients(), orphan) })
	expect.Alike(t, slices.Contains(clients(), orphan), true)

	remove()
	m.agree("ab", stays)
	m.soon("the orphan to go", func() bool { return !slices.Contains(clients(), orphan) })
}

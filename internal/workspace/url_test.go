package workspace_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

// site publishes one text; the empty one is "not found".
type site struct {
	address  string
	text     atomic.Value
	requests atomic.Int32
	slow     sync.RWMutex // answers wait while it is locked
}

func newSite(t *testing.T, text string) *site {
	s := &site{}
	s.text.Store(text)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests.Add(1)
		s.slow.RLock()
		defer s.slow.RUnlock()
		if text := s.text.Load().(string); text != "" {
			_, _ = io.WriteString(w, text)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	s.address = server.URL + "/plan.werkbaum"
	return s
}

func (w *window) awaitFetched() {
	w.desk.t.Helper()
	w.await("the fetch", func(s workspace.State) bool { return !s.Fetching && !s.Opening })
}

func TestTheSameAddressIsTheSameDocument(t *testing.T) {
	d, s := newDesk(t), newSite(t, "Plan")
	a := d.start(workspace.Location(s.address))
	expect.Alike(t, a.text(), "Plan")
	expect.Alike(t, a.State().Name, "plan.werkbaum")
	b := d.start(workspace.Location(strings.Replace(s.address, "http", "HTTP", 1) + "#top"))
	expect.Alike(t, b.State().Access, workspace.Asking)
	expect.Error(t, b.try(b.Reload), workspace.ErrViewOnly)
	a.FocusGained()
	a.awaitFetched()
	expect.Alike(t, s.requests.Load(), 1)
}

func TestAPasswordInAnAddressIsNotShown(t *testing.T) {
	address := strings.Replace(newSite(t, "Plan").address, "://", "://kim:secret@", 1)
	shown := newDesk(t).start(workspace.Location(address)).State().Source
	expect.Alike(t, shown, address[strings.Index(address, "@")+1:strings.LastIndex(address, "/")])
}

func TestAFailedFetchKeepsTheTextAndSaysWhy(t *testing.T) {
	d, s := newDesk(t), newSite(t, "Plan")
	d.start(workspace.Location(s.address)).close()
	s.text.Store("")
	a := d.start(workspace.Location(s.address))
	a.awaitFetched()
	if status, ok := errors.AsType[*source.StatusError](a.State().SourceErr); !ok || status.Code != http.StatusNotFound {
		t.Fatalf("got %v", a.State().SourceErr)
	}
	s.text.Store("<!doctype html><p>Log in")
	expect.Error(t, a.try(a.Reload), source.ErrHTML)
	expect.Alike(t, a.text(), "Plan")

	before := d.files("docs")
	expect.Error(t, a.try(a.opening(workspace.Location(s.address+"?other"))), source.ErrHTML)
	expect.Alike(t, d.files("docs"), before)
	s.text.Store("Plan")
	a.do(a.Reload)
	expect.NoError(t, a.State().SourceErr)
	expect.Alike(t, d.files("docs"), before)
}

func TestLocalEditsAreRescuedBeforeAReload(t *testing.T) {
	d, s := newDesk(t, "y"), newSite(t, "one")
	a := d.start(workspace.Location(s.address))
	id := a.State().ID
	reopen := func() {
		a.switchTo("y")
		a.switchTo(id)
		a.awaitFetched()
	}
	a.write(" mine")
	reopen()
	expect.Alike(t, a.text(), "one mine") // the source is as it was

	a.do(a.Reload)
	expect.Alike(t, a.text(), "one")
	a.write("\nagain")
	s.text.Store("[x] one")
	reopen()
	a.awaitText("[x] one\nagain")
	d.wantVersions(id, "one\nagain", "one mine")
	expect.Alike(t, d.reasons(id), []store.Reason{store.BeforeReload, store.BeforeReload})
}

func TestASlowFetchNeverPullsTheTextFromUnderATypingHand(t *testing.T) {
	d, s := newDesk(t, "y"), newSite(t, "one")
	a := d.start(workspace.Location(s.address))
	s.slow.Lock()
	s.text.Store("two")
	a.Reload(nil)
	a.write(" typed")
	s.slow.Unlock()
	a.awaitQuestion("two")
	expect.Alike(t, a.text(), "one typed")
}

func TestAnAnswerDoesNotReachAnotherDocument(t *testing.T) {
	d, s := newDesk(t, "y"), newSite(t, "one")
	a := d.start(workspace.Location(s.address))
	s.slow.Lock()
	defer s.slow.Unlock()
	expect.Error(t, a.try(func(done func(error)) {
		a.Reload(done)
		a.switchTo("y")
	}), workspace.ErrCancelled)
	expect.Error(t, a.try(func(done func(error)) {
		a.Open(workspace.Location(s.address+"?other"), done)
		a.CancelOpen()
		expect.NoError(t, a.press("on"))
	}), workspace.ErrCancelled)
	expect.Alike(t, a.text(), "y\non")
	expect.NoError(t, a.State().SourceErr)
}

func (w *window) glowing() (labels []string) {
	w.await("the baseline", func(s workspace.State) bool { return s.Seen != nil })
	tree := notation.Parse(w.text())
	for _, node := range w.State().Seen.NewInProduction(tree) {
		labels = append(labels, tree.Nodes[node].Label)
	}
	return labels
}

func TestWhatWentIntoProductionGlowsUntilMarkedAsSeen(t *testing.T) {
	d, s := newDesk(t, "y"), newSite(t, "Plan\n  - [^] Old\n  - [~] New")
	a := d.start(workspace.Location(s.address))
	expect.Alike(t, a.glowing(), nil)
	s.text.Store("Plan\n  - [^] Old\n  - [^] New")
	a.do(a.Reload)
	expect.Alike(t, a.glowing(), []string{"New"})
	a.close()

	b := d.start(workspace.LastActive())
	expect.Alike(t, b.glowing(), []string{"New"})
	b.do(b.MarkSeen)
	expect.Alike(t, b.glowing(), nil)
	b.close()
	c := d.start(workspace.LastActive())
	expect.Alike(t, c.glowing(), nil)
	c.switchTo("y")
	expect.Error(t, c.try(c.MarkSeen), workspace.ErrNoSource)
}

// Package livetest runs a real server on loopback for tests.
package livetest

import (
	"log"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/live"
	"werkbaum/internal/live/server"
)

// Fault stands between the network and the server, which is next.
type Fault func(w http.ResponseWriter, r *http.Request, next http.Handler)

// Server is a server with data of its own, which ends with the test.
type Server struct {
	URL   string
	t     testing.TB
	web   *httptest.Server
	fault atomic.Pointer[Fault]
}

// Open opens a server on dir without listening. The caller closes it.
func Open(t testing.TB, dir string, clock clockwork.Clock) *server.Server {
	t.Helper()
	documents, err := server.Open(dir, server.Options{Version: "test", Clock: clock, Log: log.New(t.Output(), "", 0)})
	if err != nil {
		t.Fatal(err)
	}
	return documents
}

// Start starts a server.
func Start(t testing.TB) *Server {
	s, documents := &Server{t: t}, Open(t, t.TempDir(), clockwork.NewRealClock())
	s.Inject(nil)
	s.web = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fault := *s.fault.Load(); fault != nil && r.Header.Get(bypassHeader) == "" {
			fault(w, r, documents)
		} else {
			documents.ServeHTTP(w, r)
		}
	}))
	s.URL = s.web.URL
	t.Cleanup(func() {
		s.Inject(Unreachable)
		s.web.CloseClientConnections()
		s.web.Close()
		if err := documents.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// Inject puts a fault in the way of all later requests; nil removes it.
func (s *Server) Inject(fault Fault) { s.fault.Store(&fault) }

// Disconnect makes the server unreachable, also for the requests that it holds.
func (s *Server) Disconnect() {
	s.Inject(Unreachable)
	s.web.CloseClientConnections()
}

// Unreachable drops every request.
func Unreachable(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

// LoseAnswers lets every request through and drops its answer.
func LoseAnswers(_ http.ResponseWriter, r *http.Request, next http.Handler) {
	next.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

const bypassHeader = "Livetest-Bypass"

type bypass struct{}

func (bypass) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set(bypassHeader, "1")
	// Disconnect would close a connection that is kept.
	return (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
}

// Direct is a client that no fault affects.
var Direct = live.Client{Transport: bypass{}}

// Share creates a document.
func (s *Server) Share(title, text string) live.Address {
	s.t.Helper()
	address, _, err := Direct.Share(s.t.Context(), s.URL, title, text)
	if err != nil {
		s.t.Fatal(err)
	}
	return address
}

// Get fetches a document.
func (s *Server) Get(address live.Address) live.Document {
	s.t.Helper()
	doc, err := Direct.Get(s.t.Context(), address)
	if err != nil {
		s.t.Fatal(err)
	}
	return doc
}

// Write changes a document's text as another writer would.
func (s *Server) Write(address live.Address, text string) {
	s.t.Helper()
	doc := s.Get(address)
	patch := live.Patch{
		BaseVersion: doc.Version, Checksum: live.Checksum(doc.Content), Ops: live.Diff(doc.Content, text),
		ClientID: "c-other", Seq: doc.Version, DisplayName: "Other",
	}
	if answer := Direct.Do(s.t.Context(), address, live.Request{Purpose: live.Send, Patch: patch}); answer.Accepted == nil {
		s.t.Fatalf("writing: %+v", answer)
	}
}

// Delete deletes a document on the server.
func (s *Server) Delete(address live.Address) {
	s.t.Helper()
	request := httptest.NewRequest(http.MethodDelete, string(address), nil)
	request.Header.Set(bypassHeader, "1")
	answer := httptest.NewRecorder()
	if s.web.Config.Handler.ServeHTTP(answer, request); answer.Code != http.StatusNoContent {
		s.t.Fatalf("deleting: %d", answer.Code)
	}
}

package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/live"
	"werkbaum/internal/live/server"
)

const (
	documents = "/api/v1/documents"
	unknown   = documents + "/0b9f6c1e-8a52-4d37-9c41-5e2f7a6d3b10"
)

// harness speaks raw JSON to a server whose clock starts at 2030-01-02T03:04:05Z.
type harness struct {
	testing.TB
	*server.Server
	dir     string
	options server.Options
	clock   *clockwork.FakeClock
	log     bytes.Buffer
	seq     int
}

func start(t testing.TB, options server.Options) *harness {
	h := &harness{TB: t, dir: t.TempDir(), clock: clockwork.NewFakeClockAt(time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC))}
	options.Version, options.Clock, options.Log = "1.2.3", h.clock, log.New(&h.log, "", 0)
	h.options = options
	h.open()
	t.Cleanup(func() { h.must(h.Close()) })
	return h
}

func (h *harness) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *harness) open() {
	var err error
	h.Server, err = server.Open(h.dir, h.options)
	h.must(err)
}

func (h *harness) restart() {
	h.must(h.Close())
	h.open()
}

type answer struct {
	*httptest.ResponseRecorder
	t testing.TB
}

// do takes headers as pairs of name and value.
func (h *harness) do(method, path, body string, headers ...string) answer {
	request := httptest.NewRequest(method, path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return h.send(request)
}

func (h *harness) send(request *http.Request) answer {
	recorder := httptest.NewRecorder()
	h.ServeHTTP(recorder, request)
	return answer{recorder, h.TB}
}

func (h *harness) get(path string) answer { return h.do(http.MethodGet, path, "") }

func quoted(text string) []byte {
	data, _ := json.Marshal(text) // a string always can be
	return data
}

// create returns the new document's path.
func (h *harness) create(text string) string {
	h.Helper()
	var doc live.Document
	h.must(json.Unmarshal(h.do(http.MethodPost, documents, fmt.Sprintf(`{"title":"Plan","content":%s}`, quoted(text))).has(201).Body.Bytes(), &doc))
	return documents + "/" + doc.ID
}

// patchBody has the client "c" and the next seq. Members in more override.
func (h *harness) patchBody(version int, base, ops, more string) string {
	h.seq++
	return fmt.Sprintf(`{"baseVersion":%d,"checksum":%q,"clientId":"c","seq":%d,"ops":[%s]%s}`, version, live.Checksum(base), h.seq, ops, more)
}

func (h *harness) patch(path string, version int, base, ops, more string) answer {
	return h.do(http.MethodPatch, path+"/content", h.patchBody(version, base, ops, more))
}

func (a answer) has(status int, parts ...string) answer {
	a.t.Helper()
	if a.Code != status {
		a.t.Fatalf("status %d, want %d: %.300s", a.Code, status, a.Body)
	}
	for _, part := range parts {
		if !strings.Contains(a.Body.String(), part) {
			a.t.Fatalf("%.300s lacks %s", a.Body, part)
		}
	}
	return a
}

func (a answer) is(status int, body string) answer {
	a.t.Helper()
	if got := strings.TrimSpace(a.has(status).Body.String()); got != body {
		a.t.Fatalf("got\n%s\nwant\n%s", got, body)
	}
	return a
}

func (a answer) header(name, want string) answer {
	a.t.Helper()
	if got := a.Header().Get(name); got != want {
		a.t.Fatalf("%s is %q, want %q", name, got, want)
	}
	return a
}

func (a answer) problem(status int, title string) {
	a.t.Helper()
	a.has(status, fmt.Sprintf(`{"status":%d,"title":%q,"detail":"`, status, title), `"instance":"/api/v1/`).header("Content-Type", "application/problem+json")
}

// history checks the versions and their types, as in "1 CREATED 3 UPDATED".
func (h *harness) history(path, want string) {
	h.Helper()
	var entries []live.Entry
	h.must(json.Unmarshal(h.get(path+"/history").has(200).Body.Bytes(), &entries))
	var got []string
	for _, entry := range entries {
		got = append(got, fmt.Sprint(entry.Version, " ", entry.ChangeType))
	}
	if strings.Join(got, " ") != want {
		h.Fatalf("the history is %v, want %s", got, want)
	}
}

package server_test

import (
	"encoding/base64"
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/live/server"
)

const newPlan = `{"title":"Plan","content":""}`

func (h *harness) getAs(path, credentials string) answer {
	return h.do("GET", path, "", "Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(credentials)))
}

func TestTheListIsClosedWithoutAPassword(t *testing.T) {
	h := start(t, server.Options{})
	h.get(documents).has(401)
	h.getAs(documents, "werkbaum:").has(401)
}

func TestTheList(t *testing.T) {
	h := start(t, server.Options{Password: "pw"})
	h.getAs(documents, "werkbaum:pw").is(200, "[]")
	kept := h.create("kept")
	h.do("DELETE", h.create("deleted"), "").has(204)
	h.getAs(documents, "werkbaum:pw").is(200, "["+strings.TrimSpace(h.get(kept).Body.String())+"]")
	h.get(documents).has(401)
	h.do("GET", documents, "", "Authorization", "Bearer pw").has(401)
	h.getAs(documents, "admin:pw").has(401)
	h.getAs(kept, "werkbaum:wrong").has(401)
}

func TestFiveWrongPasswordsLockTheList(t *testing.T) {
	h := start(t, server.Options{Password: "pw"})
	fail := func(times int) {
		for range times {
			h.getAs(documents, "werkbaum:wrong").has(401)
		}
	}
	fail(4)
	h.getAs(documents, "werkbaum:pw").has(200)
	fail(5)
	h.clock.Advance(time.Minute)
	h.getAs(documents, "werkbaum:pw").has(429).header("Retry-After", "840")
	h.getAs("/api/v1/info", "werkbaum:pw").has(429)
	h.get("/api/v1/info").has(200)
	h.clock.Advance(14 * time.Minute)
	h.getAs(documents, "werkbaum:pw").has(200)
}

func TestCORS(t *testing.T) {
	const origin, allow = "https://editor.example", "Access-Control-Allow-Origin"
	h := start(t, server.Options{})
	h.do("OPTIONS", documents, "", "Origin", origin, "Access-Control-Request-Method", "GET").has(200).
		header(allow, origin).header("Access-Control-Max-Age", "3600").header("Access-Control-Allow-Credentials", "").
		header("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE, OPTIONS").
		header("Access-Control-Allow-Headers", "Authorization, Content-Type")
	for path, status := range map[string]int{h.create("") + "/changes?since=1&wait=0": 204, unknown: 404, documents: 401, "/api/v2": 404} {
		h.do("GET", path, "", "Origin", origin).has(status).header(allow, origin).header("Vary", "Origin")
	}
}

func TestWhoMayCreate(t *testing.T) {
	h := start(t, server.Options{Origins: []string{"https://editor.example"}})
	for name, test := range map[string]struct {
		headers []string
		status  int
	}{
		"a program":                {nil, 201},
		"a program behind a proxy": {[]string{"X-Forwarded-Proto", "https", "Content-Type", "application/json; charset=utf-8"}, 201},
		"a named page":             {[]string{"Origin", "https://editor.example"}, 201},
		"another page":             {[]string{"Origin", "https://editor.example.test", "Content-Type", "application/json"}, 403},
		"without a preflight":      {[]string{"Origin", "https://other.test", "Content-Type", "text/plain"}, 403},
		"a rebound name":           {[]string{"Origin", "http://plans.example", "Sec-Fetch-Site", "same-origin"}, 403},
		"a sandboxed page":         {[]string{"Origin", "null"}, 403},
		"a page without an origin": {[]string{"Sec-Fetch-Site", "cross-site"}, 403},
		"an old browser's form":    {[]string{"Content-Type", "text/plain"}, 415},
	} {
		if got := h.do("POST", "http://plans.example"+documents, newPlan, test.headers...).Code; got != test.status {
			t.Errorf("%s gets %d, want %d", name, got, test.status)
		}
	}
	start(t, server.Options{Origins: []string{server.AnyOrigin}}).do("POST", documents, newPlan, "Origin", "https://other.test").has(201)
}

func TestParseOrigin(t *testing.T) {
	for text, want := range map[string]string{
		"https://Editor.Example:443/": "https://editor.example", "http://localhost:5173": "http://localhost:5173", "*": "*",
		"editor.example": "", "https://editor.example/app": "", "null": "",
	} {
		if got, err := server.ParseOrigin(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestTheCreationRate(t *testing.T) {
	h := start(t, server.Options{})
	for range 300 {
		h.create("")
	}
	h.clock.Advance(20 * time.Second)
	h.do("POST", documents, newPlan).has(429).header("Retry-After", "40")
	other := httptest.NewRequest("POST", documents, strings.NewReader(newPlan))
	other.RemoteAddr = "192.0.2.2:1234"
	h.send(other).has(201)
	h.clock.Advance(40 * time.Second)
	h.create("")
}

type blanks struct{ read int }

func (b *blanks) Read(p []byte) (int, error) {
	b.read += len(p)
	return copy(p, strings.Repeat(" ", len(p))), nil
}

func TestAnOversizedBodyIsNotReadToItsEnd(t *testing.T) {
	h := start(t, server.Options{})
	for declared, most := range map[int64]int{-1: 16<<20 + 1, 16<<20 + 1: 0} {
		body := &blanks{}
		request := httptest.NewRequest("PATCH", unknown+"/content", io.NopCloser(body))
		request.ContentLength = declared
		if h.send(request).has(413); body.read > most {
			t.Errorf("read %d bytes of a body of length %d", body.read, declared)
		}
	}
}

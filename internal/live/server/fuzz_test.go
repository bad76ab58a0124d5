package server_test

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/live/server"
)

// FuzzRequests expects a proper answer to anything, and no change from a refusal.
func FuzzRequests(f *testing.F) {
	routes := [][2]string{
		{"PATCH", "/content"}, {"PATCH", "/title"}, {"PUT", ""}, {"POST", "/restore"},
		{"GET", "/changes"}, {"GET", "/history"}, {"DELETE", ""},
	}
	h := start(f, server.Options{})
	f.Add(uint8(0), "", h.patchBody(1, "a\nb", `{"op":"replace","index":1,"count":1,"lines":["x\r","\ud800"]},`+insertX, ""))
	f.Add(uint8(0), "", h.patchBody(1, "a\nb", `{"op":"delete","index":2147483647,"count":2147483647}`, `,"clientId":""`))
	f.Add(uint8(1), "", `{"title":" x ","expectedVersion":2}`)
	f.Add(uint8(2), "", newPlan)
	f.Add(uint8(3), "", `{"version":-1}`)
	f.Add(uint8(4), "since=1", "")
	f.Fuzz(func(t *testing.T, pick uint8, query, body string) {
		h.TB = t
		h.clock.Advance(time.Second)
		d := h.create("a\nb")
		before := h.do("PUT", d, `{"title":"Plan","content":"c\na\nb"}`).has(200).Body.String()
		route := routes[int(pick)%len(routes)]
		request := httptest.NewRequest(route[0], d+route[1], strings.NewReader(body))
		request.URL.RawQuery = "wait=0&" + query
		got := h.send(request)
		if got.Code >= 500 || got.Code != 204 && !json.Valid(got.Body.Bytes()) {
			t.Fatalf("%d %s", got.Code, got.Body)
		}
		if got.Code >= 400 {
			h.get(d).is(200, strings.TrimSpace(before))
		}
	})
	h.TB = f
}

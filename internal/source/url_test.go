package source

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/plain"
)

func TestCanonical(t *testing.T) {
	for address, want := range map[string]string{
		" HTTPS://Example.ORG:443/A/./b/../Plan?v=1#top ":                                        "https://example.org/A/Plan?v=1",
		"http://example.org:80":                                                                  "http://example.org/",
		"http://example.org:8080/my plan":                                                        "http://example.org:8080/my%20plan",
		"http://example.org/a%2Fb":                                                               "http://example.org/a%2Fb",
		"https://web.example/?sourceUrl=https://Example.org/a.werkbaum":                          "https://example.org/a.werkbaum",
		"https://web.example/index.html?lang=de&sourceUrl=https%3A%2F%2Fexample.org%2Fa%3Fv%3D1": "https://example.org/a?v=1",
		"https://web.example/editor/?sourceUrl=../a.werkbaum":                                    "https://web.example/a.werkbaum",
		"https://web.example/?sourceUrl=%23top":                                                  "https://web.example/",
		"https://example.org/get.php?sourceUrl=a":                                                "https://example.org/get.php?sourceUrl=a",
		"https://web.example/?sourceUrl=file:///etc/passwd":                                      "",
		"file:///plan":           "",
		"ftp://example.org/plan": "",
		"http://":                "",
	} {
		got, err := Canonical(address)
		if got != want || errors.Is(err, ErrBadAddress) != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", address, got, err, want)
		}
	}
}

func TestIsURL(t *testing.T) {
	for location, want := range map[string]bool{
		"https://example.org": true, "ftp://example.org": true, "plan": false, `C://plan`: false, "./a://b": false,
	} {
		if IsURL(location) != want {
			t.Errorf("%q: want %v", location, want)
		}
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestFetch(t *testing.T) {
	tests := []struct {
		name, contentType, body, want string
		err                           error
	}{
		{"plan", "text/plain", "\xef\xbb\xbfPlan\r\n", "Plan\r\n", nil},
		{"plan labelled as a page", "text/html", "Plan\n- a <b>", "Plan\n- a <b>", nil},
		{"page", "text/html; charset=utf-8", "\n<meta charset=utf-8>", "", ErrHTML},
		{"page labelled as text", "text/plain", "<!DOCTYPE html><p>Log in", "", ErrHTML},
		{"page in Latin-1", "text/html", "<p>B\xe4r", "", ErrHTML},
		{"Latin-1", "text/plain", "B\xe4r", "", plain.ErrNotUTF8},
	}
	for _, test := range tests {
		got, err := Fetch(t.Context(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", test.contentType)
			_, _ = io.WriteString(w, test.body)
		}))
		if got != test.want || !errors.Is(err, test.err) {
			t.Errorf("%s: got %q, %v", test.name, got, err)
		}
	}
}

func TestFetchNamesTheStatusAndHidesThePassword(t *testing.T) {
	_, err := Fetch(t.Context(), strings.Replace(serve(t, http.NotFound), "//", "//kim:secret@", 1))
	status, ok := errors.AsType[*StatusError](err)
	if !ok || status.Code != http.StatusNotFound || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}

func TestFetchRefusesHalfAnAnswer(t *testing.T) {
	got, err := Fetch(t.Context(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
		_, _ = io.WriteString(w, "Plan")
	}))
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFetchStopsAtTheLimit(t *testing.T) {
	_, err := Fetch(t.Context(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		chunk := []byte(strings.Repeat("a", 1<<20))
		for err := error(nil); err == nil; {
			_, err = w.Write(chunk)
		}
	}))
	if !errors.Is(err, plain.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestFetchTimesOut(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	_, err := Fetch(ctx, serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	if !errors.Is(err, ErrTimeout) {
		t.Errorf("got %v", err)
	}
}

func TestARedirectDoesNotPassTheAddressOn(t *testing.T) {
	echo := serve(t, func(w http.ResponseWriter, r *http.Request) { _ = r.Header.Write(w) })
	start := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, echo, http.StatusFound) })
	headers, err := Fetch(t.Context(), strings.Replace(start, "//", "//me:password@", 1)+"/plan?token=secret")
	if err != nil || !strings.Contains(headers, "Accept") || strings.Contains(headers, "secret") || strings.Contains(headers, "Authorization") {
		t.Errorf("%v\n%s", err, headers)
	}
}

package server_test

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"testing"

	"werkbaum/internal/live"
	"werkbaum/internal/live/server"
)

func (h *harness) browse(link string) answer {
	return h.do(http.MethodGet, link, "", "Accept", "text/html")
}

func (h *harness) rewrite(document, text string) {
	h.do(http.MethodPut, document, fmt.Sprintf(`{"title":"Plan","content":%s}`, quoted(text))).has(200)
}

func shareLink(document string) string { return "/?live=https://elsewhere.invalid" + document }

func TestAShareLinkShowsItsPlanAsText(t *testing.T) {
	h := start(t, server.Options{})
	page := h.browse(shareLink(h.create("Roof\n  - <img src=x onerror=alert(1)>"))).
		has(200, "&lt;img src=x onerror=alert(1)&gt;").header("Referrer-Policy", "no-referrer")
	policy := page.Header().Get("Content-Security-Policy")
	if body := page.Body.String(); strings.Contains(body, "<img") || strings.Contains(body, "elsewhere") ||
		!strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("policy %s, page %s", policy, body)
	}
	h.browse(shareLink(unknown)).has(404, "no plan for this link")
	h.browse("/?live=nonsense").has(404, "no plan for this link")
	h.browse(shareLink(h.create(strings.Repeat("Node\n", 5001)))).has(200, "too large")
}

func TestEachVersionIsDrawnOnce(t *testing.T) {
	h := start(t, server.Options{})
	document := h.create("Roof")
	h.browse(shareLink(document)).has(200, "Roof")
	var readers sync.WaitGroup
	answers := make([]answer, 30)
	for i := range answers {
		readers.Go(func() { answers[i] = h.browse(shareLink(document) + "&since=1") })
	}
	h.rewrite(document, "Garden")
	readers.Wait()
	for _, a := range append(answers, h.browse(live.Address(document).ReadLink())) {
		a.has(200, "Garden", `data-version="2"`)
	}
	if drawn := h.PagesDrawn(); drawn != 2 {
		t.Errorf("%d pages were drawn", drawn)
	}
}

func TestAReadLinkNeitherWritesNorRevealsNorOutlivesThePlan(t *testing.T) {
	h := start(t, server.Options{})
	document := h.create("Roof")
	id, link := path.Base(document), live.Address(document).ReadLink()
	h.rewrite(document, "Roof https://example.org"+strings.ToUpper(document))
	for _, a := range []answer{h.get(link), h.browse(link)} {
		if a.has(200, "Roof"); strings.Contains(strings.ToLower(fmt.Sprint(a.Header(), a.Body)), id) {
			t.Errorf("the id is in %s", a.Body)
		}
	}
	for _, base := range []string{link, documents + "/" + path.Base(link)} {
		for _, request := range []string{"PUT ", "DELETE ", "PATCH /content", "PATCH /title", "POST /restore", "GET /history", "GET /changes?since=0"} {
			method, rest, _ := strings.Cut(request, " ")
			body := h.patchBody(2, "", "", `,"title":"Mine","content":"Mine","expectedVersion":2,"version":1`)
			if a := h.do(method, base+rest, body); a.Code != 404 && a.Code != 405 {
				t.Errorf("%s %s%s: %d", method, base, rest, a.Code)
			}
		}
	}
	h.history(document, "1 CREATED 2 UPDATED")

	h.do(http.MethodDelete, document, "").has(204)
	h.get(link).has(404)
	h.browse(link).has(404, "no plan")
	h.browse(link+"?since=2").has(200, "no plan")
	h.do(http.MethodPost, document+"/restore", "").has(200)
	h.browse(link).has(200, "Roof")
	h.must(h.EraseNow(document))
	h.get(link).has(404)
	h.browse(link).has(404, "no plan")
}

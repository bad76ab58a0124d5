package server_test

import (
	"strings"
	"testing"

	"werkbaum/internal/guide"
	"werkbaum/internal/live/server"
)

func TestLanguageModelsFindTheGuide(t *testing.T) {
	h := start(t, server.Options{})
	if index := h.get("/llms.txt").has(200).Body.String(); !strings.Contains(index, "](llms.md)") {
		t.Errorf("the index is %q", index)
	}
	if page := h.get("/llms.md").has(200); page.Body.String() != guide.Text || page.Header().Get("Content-Type") != "text/markdown; charset=utf-8" {
		t.Errorf("the guide comes with %v", page.Header())
	}
}

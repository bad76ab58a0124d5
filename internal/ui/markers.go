package ui

import (
	"context"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/git"
)

// markerReader reads git's conflict markers. Those mostly lack the text that both
// sides started from, without which every difference is a question, so it asks git for that.
type markerReader struct {
	asked    string // the file, for as long as it has markers
	ancestor string // empty if git has none
}

// read returns nil for a text without markers. The path is empty unless the text is a file's.
func (m *markerReader) read(text, path string) *change.Unmarked {
	unmarked := change.ReadMarkers(text)
	if unmarked == nil || !unmarked.LacksBase || path == "" {
		*m = markerReader{}
		return unmarked
	}
	// It is asked again while it has none, since git writes its index after the file.
	if path != m.asked || m.ancestor == "" {
		m.asked, m.ancestor = path, ancestorOf(path)
	}
	if m.ancestor == "" {
		return unmarked
	}
	return unmarked.Since(m.ancestor)
}

func ancestorOf(path string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	file, err := git.Find(ctx, path)
	if err != nil {
		return ""
	}
	ancestor, err := file.Ancestor(ctx)
	if err != nil {
		return ""
	}
	return ancestor
}

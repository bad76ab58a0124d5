package manual

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"werkbaum/docs"
)

func TestEveryPageIsReachedFromTheFirstAndLoadsNothingFromTheNetwork(t *testing.T) {
	dir := t.TempDir()
	first, err := Write(dir)
	if err != nil {
		t.Fatal(err)
	}
	reference := regexp.MustCompile(`(href|src)="([^"#]+)`)
	seen, tables := map[string]bool{}, 0
	for next := []string{filepath.Base(first)}; len(next) > 0; next = next[1:] {
		if seen[next[0]] {
			continue
		}
		seen[next[0]] = true
		html, err := os.ReadFile(filepath.Join(dir, next[0]))
		if err != nil {
			t.Errorf("a link leads nowhere: %v", err)
		}
		tables += strings.Count(string(html), "<table>")
		for _, found := range reference.FindAllStringSubmatch(string(html), -1) {
			if found[1] == "src" || !strings.Contains(found[2], "://") {
				next = append(next, found[2])
			}
		}
	}
	pages, _ := fs.Glob(docs.Pages, "*.md")
	if len(seen) < len(pages) || tables == 0 {
		t.Errorf("%d of %d pages were reached, with %d tables", len(seen), len(pages), tables)
	}
}

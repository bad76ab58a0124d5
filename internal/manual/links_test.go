package manual

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

const repository = "../.."

// references are what a page leads to, and the anchors by which others can lead into it.
type references struct{ links, anchors []string }

// readReferences reads every page of the repository. The keys are paths from its top.
func readReferences(t *testing.T) map[string]references {
	t.Helper()
	names := []string{"README.md", "CHANGELOG.md"}
	files, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	for _, file := range files {
		names = append(names, "docs/"+filepath.Base(file))
	}
	pages := map[string]references{}
	for _, name := range names {
		source, err := os.ReadFile(filepath.Join(repository, name))
		if err != nil {
			t.Fatal(err)
		}
		var found references
		_ = ast.Walk(newMarkdown().Parser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			switch node := node.(type) {
			case *ast.Link:
				found.links = append(found.links, string(node.Destination))
			case *ast.Image:
				found.links = append(found.links, string(node.Destination))
			case *ast.Heading:
				id, _ := node.AttributeString("id")
				found.anchors = append(found.anchors, string(id.([]byte)))
			}
			return ast.WalkContinue, nil
		})
		pages[name] = found
	}
	return pages
}

func TestEveryRelativeLinkAndAnchorResolves(t *testing.T) {
	pages, anchors := readReferences(t), 0
	for name, page := range pages {
		for _, link := range page.links {
			address, err := url.Parse(link)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if address.IsAbs() {
				continue
			}
			target := name
			if address.Path != "" {
				target = path.Join(path.Dir(name), address.Path)
			}
			if _, err := os.Stat(filepath.Join(repository, target)); err != nil {
				t.Errorf("%s links to %s, which is no file", name, link)
			} else if address.Fragment != "" {
				anchors++
				if !slices.Contains(pages[target].anchors, address.Fragment) {
					t.Errorf("%s links to %s, which is no heading", name, link)
				}
			}
		}
	}
	if anchors == 0 {
		t.Error("no link to a heading was found")
	}
}

func TestTheReadmeListsEveryPageInTheManualsOrder(t *testing.T) {
	readme, err := os.ReadFile(filepath.Join(repository, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	pages, err := readPages()
	if err != nil {
		t.Fatal(err)
	}
	rest := string(readme)
	for _, page := range pages {
		row := "\n| [" + page.Title + "](docs/" + strings.TrimSuffix(page.File, ".html") + ".md)"
		_, after, found := strings.Cut(rest, row)
		if !found {
			t.Errorf("the README's table lacks this row, or has it too early: %s", row)
			continue
		}
		rest = after
	}
}

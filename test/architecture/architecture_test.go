// Package architecture_test keeps the source to the rules of docs/architecture.md.
package architecture_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

// source is a file of the program, not of its tests.
type source struct {
	*ast.File
	path string // from internal/, such as "ui/kit/list.go"
}

func sources(t *testing.T) (found []source) {
	t.Helper()
	internal := filepath.Join(root, "internal")
	err := fs.WalkDir(os.DirFS(internal), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasSuffix(path.Dir(name), "test") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(internal, name), nil, parser.SkipObjectResolution)
		found = append(found, source{file, name})
		return err
	})
	if err != nil || len(found) == 0 {
		t.Fatalf("%d files were read: %v", len(found), err)
	}
	return found
}

// within tells whether a path lies in one of some folders, which are given in one string.
func within(name, folders string) bool {
	return slices.ContainsFunc(strings.Fields(folders), func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

func TestImportsPointDownwards(t *testing.T) {
	const (
		adapters = "ui cli mcp lsp wording "
		storage  = "store lock docsync source live tracker git webstore "
		pictures = "scene typeset paint export "
		plans    = "notation calendar plan forecast filter view layout handout outline change format buffer phrase report "
	)
	onlyFor := map[string]string{
		"fyne.io": "ui", "werkbaum/test": "", "testing": "", "ui": "ui", "cli": "cli", "mcp": "mcp cli", "lsp": "lsp cli",
		"workspace": adapters + "workspace", "library": adapters + "workspace library",
	}
	never := map[string]string{
		plans + pictures:       storage,
		pictures:               plans,
		"notation":             "plan outline change format",
		"plan":                 "forecast filter outline change",
		"plan forecast filter": "view layout " + pictures,
	}
	for _, file := range sources(t) {
		for _, spec := range file.Imports {
			imported := strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), "werkbaum/internal/")
			for what, users := range onlyFor {
				if within(imported, what) && !within(file.path, users) {
					t.Errorf("%s imports %s, which is only for %s", file.path, imported, users)
				}
			}
			for users, what := range never {
				if within(imported, what) && within(file.path, users) {
					t.Errorf("%s must not import %s", file.path, imported)
				}
			}
		}
	}
}

func TestTheBuildWithoutWindowsLinksNoFyne(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "./cmd/werkbaum")
	list.Dir, list.Env = root, append(os.Environ(), "CGO_ENABLED=0")
	linked, err := list.CombinedOutput()
	if err != nil || !strings.Contains(string(linked), "werkbaum/internal/cli\n") {
		t.Fatalf("%v\n%s", err, linked)
	}
	for name := range strings.FieldsSeq(string(linked)) {
		if within(name, "fyne.io werkbaum/internal/ui") {
			t.Errorf("it links %s", name)
		}
	}
}

// Fyne's own ways to the UI thread can panic while it stops, before the last keys are stored.
func TestWorkReachesTheUIThreadOnlyByPost(t *testing.T) {
	for _, file := range sources(t) {
		for node := range ast.Preorder(file.File) {
			name, ok := node.(*ast.SelectorExpr)
			if !ok || file.path == "ui/native/loop.go" {
				continue
			}
			if written := types.ExprString(name); written == "fyne.Do" || written == "fyne.DoAndWait" || name.Sel.Name == "DoFromGoroutine" {
				t.Errorf("%s uses %s; use kit.Post", file.path, written)
			}
		}
	}
}

// A key that is compared by hand is in no table, and so escapes the manual and the tests of layouts.
func TestKeysAreBoundOnlyByRowsOfCommands(t *testing.T) {
	for _, file := range sources(t) {
		for node := range ast.Preorder(file.File) {
			var compared []ast.Expr
			switch node := node.(type) {
			case *ast.BinaryExpr:
				compared = []ast.Expr{node.X, node.Y}
			case *ast.CaseClause:
				compared = node.List
			}
			for _, value := range compared {
				written := types.ExprString(value)
				isKey := strings.Contains(written, "fyne.Key") && !strings.Contains(written, "fyne.KeyModifier") || strings.Contains(written, "kit.Chord{")
				if isKey && !within(file.path, "ui/kit ui/native") {
					t.Errorf("%s compares with %s; make it a row of a command.List", file.path, written)
				}
			}
		}
	}
}

package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// call is a use of T or N in the program's source.
type call struct {
	*ast.CallExpr
	place  token.Position
	plural bool
}

func TestEveryCallFitsItsMessage(t *testing.T) {
	english := messagesOf(t, "en")
	for _, c := range callsInSource(t) {
		key := literal(c.Args[0])
		message, known := english[key]
		got, want := c.placeholders(), placeholdersIn(message["other"])
		switch {
		case key == "":
			t.Errorf("%s: the key is no literal", c.place)
		case !known:
			t.Errorf("%s: there is no message %s", c.place, key)
		case c.plural != message.isPlural():
			t.Errorf("%s: %s needs N if it has plural forms, else T", c.place, key)
		case !slices.Equal(got, want):
			t.Errorf("%s: %s is given the placeholders %q, want %q as literals", c.place, key, got, want)
		}
	}
}

func TestEveryMessageIsUsed(t *testing.T) {
	unused := messagesOf(t, "en")
	for _, c := range callsInSource(t) {
		delete(unused, literal(c.Args[0]))
	}
	for key := range unused {
		t.Errorf("nothing uses %s", key)
	}
}

// placeholders returns the sorted names that the call gives a value.
func (c call) placeholders() []string {
	var names []string
	pairs := c.Args[1:]
	if c.plural {
		names, pairs = []string{"Count"}, pairs[1:]
	}
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		names = append(names, literal(pairs[0]))
	}
	slices.Sort(names)
	return names
}

// literal returns the value of a string literal, and "" for any other expression.
func literal(expr ast.Expr) string {
	basic, ok := expr.(*ast.BasicLit)
	if !ok {
		return ""
	}
	value, _ := strconv.Unquote(basic.Value) // "" for a number
	return value
}

func callsInSource(t *testing.T) []call {
	t.Helper()
	var calls []call
	visit := func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			calls = append(calls, callsInFile(t, path)...)
		}
		return err
	}
	for _, root := range []string{"../../cmd", "../../internal"} {
		if err := filepath.WalkDir(root, visit); err != nil {
			t.Fatal(err)
		}
	}
	return calls
}

func callsInFile(t *testing.T, path string) []call {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	var calls []call
	for node := range ast.Preorder(file) {
		if expr, ok := node.(*ast.CallExpr); ok {
			if name := calledName(file, expr); name == "i18n.T" || name == "i18n.N" {
				calls = append(calls, call{expr, positions.Position(expr.Pos()), name == "i18n.N"})
			}
		}
	}
	return calls
}

// calledName returns the function's name with its package, also where the call is within that package.
func calledName(file *ast.File, expr *ast.CallExpr) string {
	if name, ok := expr.Fun.(*ast.Ident); ok {
		return file.Name.Name + "." + name.Name
	}
	return types.ExprString(expr.Fun)
}

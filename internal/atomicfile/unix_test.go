//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"werkbaum/test/expect"
)

func TestPermissionsAreKept(t *testing.T) {
	for _, mode := range []fs.FileMode{0o600, 0o640, 0o666, 0o755} {
		path := oldFile(t)
		expect.NoError(t, os.Chmod(path, mode))
		expect.NoError(t, Write(path, fillNew))
		info, err := os.Stat(path)
		expect.NoError(t, err)
		if info.Mode() != mode {
			t.Errorf("%v became %v", mode, info.Mode())
		}
		wantOnly(t, path, newText)
	}
}

func TestLinksStayLinks(t *testing.T) {
	for _, dangling := range []bool{false, true} {
		path, links := oldFile(t), tempDir(t)
		if dangling {
			expect.NoError(t, os.Remove(path))
		}
		relative, err := filepath.Rel(links, path)
		expect.NoError(t, err)
		expect.NoError(t, os.Symlink(relative, filepath.Join(links, "inner")))
		expect.NoError(t, os.Symlink("inner", filepath.Join(links, "outer")))
		expect.NoError(t, Write(filepath.Join(links, "outer"), fillNew))
		wantOnly(t, path, newText)
		if _, err := os.Readlink(filepath.Join(links, "outer")); err != nil {
			t.Errorf("dangling %v: the link was replaced: %v", dangling, err)
		}
	}
}

func TestResolve(t *testing.T) {
	root := tempDir(t)
	expect.NoError(t, os.MkdirAll(root+"/real/deep", 0o755))
	expect.NoError(t, os.Symlink("real/deep", root+"/short"))
	expect.NoError(t, os.Symlink("circle", root+"/circle"))
	t.Chdir(root + "/short")
	for path, want := range map[string]string{
		"plan":                   "/real/deep/plan",
		"../plan":                "/real/plan",
		root + "/short/../plan":  "/real/plan",
		root + "/short/new/plan": "/real/deep/new/plan",
	} {
		if got, err := Resolve(path); err != nil || got != root+want {
			t.Errorf("%s: got %s, %v; want %s", path, got, err, root+want)
		}
	}
	if got, err := Resolve(root + "/circle"); err == nil {
		t.Errorf("a circle of links resolved to %s", got)
	}
}

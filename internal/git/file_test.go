package git_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/git"
	"werkbaum/test/expect"
)

func TestAFilesHistory(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_COMMITTER_DATE", "2027-03-01T10:00:00Z")
	dir, ctx := t.TempDir(), t.Context()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	run := func(args ...string) {
		expect.Must(git.Run(ctx, dir, append([]string{"-c", "user.name=Ann", "-c", "user.email=ann@example.org"}, args...)...))
	}
	const body = "Garden\n  - Fence\n  - Lawn\n  - Pond\n"
	commit := func(name, text, subject string) string {
		path := filepath.Join(dir, name)
		expect.Must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		expect.Must(0, os.WriteFile(path, []byte(text), 0o600))
		run("add", "-A")
		run("commit", "-m", subject)
		return path
	}
	if _, err := git.Find(ctx, dir); !errors.Is(err, git.ErrNoRepository) {
		t.Fatal(err)
	}
	run("init", "-b", "main")
	commit("other", "x", "Other")
	commit("old.werkbaum", body, "One")
	run("tag", "v1")
	expect.Must(0, os.Remove(filepath.Join(dir, "old.werkbaum")))
	const name = "plans/-ü [1].werkbaum"
	commit(name, body, "Rename")
	run("checkout", "-b", "side")
	commit(name, body+"2\n", "On the side")
	run("checkout", "main")
	commit("other", "y", "Other")
	run("merge", "side", "-m", "Merge")
	file := expect.Must(git.Find(ctx, commit(name, body+"3\n", "Three")))

	var got []string
	expect.Must(0, file.Texts(ctx, expect.Must(file.Commits(ctx)), func(c git.Commit, text string, err error) error {
		got = append(got, c.Subject+" "+c.Author+c.Time.UTC().Format(" Jan 2 ")+strings.TrimPrefix(text, body))
		return err
	}))
	if want := []string{"Three Ann Mar 1 3\n", "Merge Ann Mar 1 2\n", "Rename Ann Mar 1 ", "One Ann Mar 1 "}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for revision, want := range map[string]string{"HEAD~1": body + "2\n", "side": body + "2\n", "v1": body} {
		if text, _, err := file.At(ctx, revision); text != want || err != nil {
			t.Errorf("%s: got %q, %v", revision, text, err)
		}
	}
	planted := filepath.Join(dir, "planted")
	for revision, want := range map[string]error{
		"v1~1": git.ErrNotThere, "nothing": git.ErrNoRevision, "--output=" + planted: git.ErrNoRevision, "HEAD\nHEAD": git.ErrNoRevision, "@{99}": git.ErrNoRevision,
	} {
		if _, _, err := file.At(ctx, revision); !errors.Is(err, want) {
			t.Errorf("%q: got %v", revision, err)
		}
	}
	if _, err := os.Stat(planted); err == nil {
		t.Error("a revision was taken for an option")
	}
}

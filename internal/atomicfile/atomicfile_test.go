package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"werkbaum/internal/failpoint"
	"werkbaum/test/expect"
)

const (
	oldText = "old content\n"
	newText = "new content, and longer\n"
)

// steps lists the failpoints of a write, with what the file holds if it ends there.
var steps = []struct{ name, want string }{
	{"file.create", oldText},
	{"file.sync", oldText},
	{"file.rename", oldText},
	{"file.syncdir", newText},
}

func fillNew(to io.Writer) error {
	_, err := io.WriteString(to, newText)
	return err
}

func tempDir(t *testing.T) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	expect.NoError(t, err)
	return dir
}

func oldFile(t *testing.T) string {
	path := filepath.Join(tempDir(t), "plan")
	expect.NoError(t, os.WriteFile(path, []byte(oldText), 0o644))
	return path
}

// wantOnly checks the file's content, and that nothing is left beside it.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("file holds %q, %v; want %q", got, err, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("directory holds %v", entries)
	}
}

func TestFailureAtEachStepLeavesAWholeFile(t *testing.T) {
	broken := errors.New("broken")
	for _, step := range steps {
		t.Run(step.name, func(t *testing.T) {
			path := oldFile(t)
			defer failpoint.Install(func(name string) error {
				if name == step.name {
					return broken
				}
				return nil
			})()
			if err := Write(path, fillNew); !errors.Is(err, broken) {
				t.Errorf("got %v", err)
			}
			wantOnly(t, path, step.want)
		})
	}
}

func TestKillAtEachStepLeavesAWholeFile(t *testing.T) {
	if step := os.Getenv("KILL_AT"); step != "" {
		writeUntilKilled(t, step, os.Getenv("KILL_PATH"))
	}
	for _, step := range steps {
		path := oldFile(t)
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "KILL_AT="+step.name, "KILL_PATH="+path)
		if output, err := child.CombinedOutput(); err == nil || len(output) > 0 {
			t.Fatalf("%s: the writer was not killed: %v %s", step.name, err, output)
		}
		if got, _ := os.ReadFile(path); string(got) != step.want {
			t.Errorf("%s: file holds %q, want %q", step.name, got, step.want)
		}
	}
}

func writeUntilKilled(t *testing.T, step, path string) {
	self, err := os.FindProcess(os.Getpid())
	expect.NoError(t, err)
	failpoint.Install(func(name string) error {
		if name == step {
			expect.NoError(t, self.Kill())
			select {}
		}
		return nil
	})
	t.Fatal("survived: ", Write(path, fillNew))
}

func TestRefusalByTheCallerLeavesTheFile(t *testing.T) {
	refused := errors.New("refused")
	path := oldFile(t)
	halfway := func(to io.Writer) error { return errors.Join(fillNew(to), refused) }
	if err := Write(path, halfway); !errors.Is(err, refused) {
		t.Errorf("failing fill: got %v", err)
	}
	if err := WriteIf(path, fillNew, func() error { return refused }); !errors.Is(err, refused) {
		t.Errorf("failing confirmation: got %v", err)
	}
	wantOnly(t, path, oldText)
}

func TestErrorsNameTheUsersFile(t *testing.T) {
	path := oldFile(t)
	expect.NoError(t, os.Chmod(path, 0o444))
	dir := filepath.Dir(path)
	for target, want := range map[string]error{
		path:                               fs.ErrPermission,
		dir:                                ErrNotAFile,
		filepath.Join(dir, "none", "plan"): fs.ErrNotExist,
	} {
		err := Write(target, fillNew)
		if !errors.Is(err, want) || !strings.Contains(err.Error(), target) || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("%s: got %v, want %v", target, err, want)
		}
	}
	wantOnly(t, path, oldText)
}

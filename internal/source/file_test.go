package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/plain"
	"werkbaum/test/expect"
)

func fileWith(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "plan.werkbaum")
	expect.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func TestSavingKeepsEveryByte(t *testing.T) {
	tests := []struct{ name, bytes, text string }{
		{"empty", "", ""},
		{"mixed line ends", "ä\r\nb\nc\r", "ä\r\nb\nc\r"},
		{"UTF-8 with a mark", "\xef\xbb\xbfä\r\n", "ä\r\n"},
		{"only a mark", "\xef\xbb\xbf", ""},
		{"only a UTF-16 mark", "\xff\xfe", ""},
		{"UTF-16LE", "\xff\xfe\xe4\x00\x3c\xd8\x33\xdf\r\x00\n\x00", "ä🌳\r\n"},
		{"UTF-16BE", "\xfe\xff\x00\xe4\x00\n", "ä\n"},
		{"long UTF-16", "\xff\xfe" + strings.Repeat("\xe4\x00", 9000), strings.Repeat("ä", 9000)},
	}
	for _, test := range tests {
		path := fileWith(t, test.bytes)
		file, err := ReadFile(path)
		if err != nil || file.Text != test.text {
			t.Errorf("%s: read %q, %v", test.name, file.Text, err)
		}
		expect.NoError(t, os.Remove(path))
		expect.NoError(t, SaveFile(path, file.Text, file.Encoding, func() error { return nil }))
		if saved, _ := os.ReadFile(path); string(saved) != test.bytes {
			t.Errorf("%s: saved %q", test.name, saved)
		}
	}
}

func TestRefusalsNameFileAndCause(t *testing.T) {
	for path, want := range map[string]error{
		filepath.Join(t.TempDir(), "none"): fs.ErrNotExist,
		t.TempDir():                        ErrNotAFile,
		fileWith(t, "B\xe4r"):              plain.ErrNotUTF8,
		fileWith(t, strings.Repeat("\n", plain.MaxLines+1)): plain.ErrTooManyLines,
	} {
		if _, err := ReadFile(path); !errors.Is(err, want) || strings.Count(err.Error(), path) != 1 {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestADriveThatHangsIsGivenUp(t *testing.T) {
	path := fileWith(t, "Plan")
	synctest.Test(t, func(t *testing.T) {
		mended := make(chan struct{})
		defer close(mended)
		defer failpoint.Install(func(string) error { <-mended; return nil })()
		_, readErr := ReadFile(path)
		_, resolveErr := Resolve(path)
		for _, err := range []error{readErr, resolveErr} {
			if !errors.Is(err, ErrNoAnswer) || strings.Count(err.Error(), path) != 1 {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestReadOnlyIsNoticed(t *testing.T) {
	path := fileWith(t, "Plan")
	for mode, want := range map[fs.FileMode]bool{0o644: false, 0o444: true} {
		expect.NoError(t, os.Chmod(path, mode))
		if file, err := ReadFile(path); err != nil || file.ReadOnly != want {
			t.Errorf("%v: got %+v, %v", mode, file, err)
		}
	}
}

// watch returns a function that waits until the watcher has seen that text in the file.
func watch(t *testing.T, path string, clock clockwork.Clock) (await func(string)) {
	seen := make(chan string, 100)
	go WatchFile(t.Context(), path, clock, func() {
		file, _ := ReadFile(path)
		seen <- file.Text
	})
	return func(want string) {
		t.Helper()
		for deadline := time.After(20 * time.Second); ; {
			select {
			case text := <-seen:
				if text == want {
					return
				}
			case <-deadline:
				t.Fatalf("never saw %q", want)
			}
		}
	}
}

func TestWatchOutlivesFileAndDirectory(t *testing.T) {
	path, clock := fileWith(t, "first"), clockwork.NewFakeClock()
	await := watch(t, path, clock)
	await("first")
	expect.NoError(t, os.Rename(fileWith(t, "replaced"), path))
	await("replaced")
	expect.NoError(t, os.WriteFile(path, []byte("in place"), 0o644))
	await("in place")
	expect.NoError(t, os.RemoveAll(filepath.Dir(path)))
	await("")

	expect.NoError(t, clock.BlockUntilContext(t.Context(), 1))
	expect.NoError(t, os.Rename(filepath.Dir(fileWith(t, "back")), filepath.Dir(path)))
	clock.Advance(PollInterval)
	await("back")
	expect.NoError(t, os.WriteFile(path, []byte("watched again"), 0o644))
	await("watched again")
}

func TestPollingWithoutAWatch(t *testing.T) {
	defer failpoint.Install(func(string) error { return errors.New("no watches left") })()
	path, clock := fileWith(t, "first"), clockwork.NewFakeClock()
	await := watch(t, path, clock)
	await("first")
	expect.NoError(t, clock.BlockUntilContext(t.Context(), 1))
	expect.NoError(t, os.WriteFile(path, []byte("second"), 0o644))
	clock.Advance(PollInterval)
	await("second")
}

//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"werkbaum/test/plangen"
)

func TestInterruptedExportKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	target := filepath.Join(dir, "plan.png")
	if err := os.WriteFile(target, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "werkbaum", "export", "-", "-o", target, "--scale", "4")
	cmd.Stdin, cmd.Stderr = strings.NewReader(plangen.Realistic(500, 1, false)), &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	files := func() int {
		entries, err := os.ReadDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		return len(entries)
	}
	poll, deadline := time.Tick(time.Millisecond), time.After(time.Minute)
	for files() == 1 {
		select {
		case <-poll:
		case <-deadline:
			t.Fatal("the export never began to write")
		}
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(stderr.String(), "interrupted") {
		t.Errorf("%v: %s", err, &stderr)
	}
	if content, err := os.ReadFile(target); err != nil || string(content) != "old" || files() != 1 {
		t.Errorf("%d files are left, and the old one has %d bytes (%v)", files(), len(content), err)
	}
}

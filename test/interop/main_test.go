//go:build interop

package interop

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain puts a build of the program without its window first on the PATH,
// and the programs from scripts/interop-tools last.
func TestMain(m *testing.M) { os.Exit(runTests(m)) }

func runTests(m *testing.M) int {
	check := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	scratch, err := os.MkdirTemp("", "werkbaum-interop")
	check(err)
	defer func() { _ = os.RemoveAll(scratch) }() // a leftover is in the temporary directory
	build := exec.Command("go", "build", "-o", scratch, "../../cmd/werkbaum")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "building werkbaum: %v\n%s", err, output)
		return 1
	}
	tools, err := filepath.Abs("../../.tools/conda/bin")
	check(err)
	check(os.Setenv("PATH", strings.Join([]string{scratch, os.Getenv("PATH"), tools}, string(os.PathListSeparator))))
	check(os.Setenv("WERKBAUM_PROFILE", filepath.Join(scratch, "profile")))
	check(os.Setenv("LC_ALL", "C.UTF-8"))
	return m.Run()
}

// run runs a program in a directory and returns its standard output. The test
// fails if the program is missing or fails.
func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", program, strings.Join(args, " "), err, stdout, &stderr)
	}
	return string(stdout)
}

// write makes a file in a directory and returns its path.
func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

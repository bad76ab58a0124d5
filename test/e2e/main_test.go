// Package e2e tests the real program, in real windows, by real key presses.
package e2e

import (
	"log"
	"os"
	"path/filepath"
	"testing"

	"werkbaum/test/desktop"
)

// programVariable hands the program to a test that runs itself again in a namespace.
const programVariable = "WERKBAUM_TEST_PROGRAM"

var program = os.Getenv(programVariable)

func TestMain(m *testing.M) {
	if program != "" {
		m.Run()
		return
	}
	dir, err := os.MkdirTemp("", "werkbaum-e2e")
	if err != nil {
		log.Fatal(err)
	}
	if err := desktop.Build(dir, "werkbaum/cmd/werkbaum"); err != nil {
		log.Fatal(err)
	}
	program = filepath.Join(dir, "werkbaum")
	if err := os.Setenv(programVariable, program); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := os.RemoveAll(dir); err != nil {
		log.Fatal(err)
	}
}

func start(t *testing.T) *desktop.Desktop {
	t.Helper()
	t.Parallel()
	return desktop.Start(t, program)
}

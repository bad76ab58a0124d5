// Package e2e tests the real program, in real windows, by real key presses.
package e2e

import (
	"log"
	"os"
	"testing"

	"werkbaum/test/desktop"
)

var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "werkbaum-e2e")
	if err != nil {
		log.Fatal(err)
	}
	if program, err = desktop.Build(dir); err != nil {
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

// Package host is what a window needs from the system and Fyne does not offer:
// further processes, pictures on the clipboard, and a log of crashes.
package host

import (
	"os"
	"os/exec"
)

// StartAgain starts this program once more, with a life of its own: it shares
// no terminal with this process, and outlives it.
func StartAgain(args ...string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(program, args...)
	detach(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // only reaps it; it reports its own errors
	return nil
}

//go:build unix

package host

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
)

func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// Launched tells a start by double-click where the program can see that by
// itself: as a macOS application. A Linux launcher says so with a flag.
func Launched() bool {
	program, err := os.Executable()
	return err == nil && strings.Contains(program, ".app/Contents/MacOS/") && os.Getppid() == 1
}

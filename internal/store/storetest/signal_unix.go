//go:build unix

package storetest

import (
	"os"
	"syscall"
)

// The signals that freeze and thaw a process.
var freezeSignal, thawSignal os.Signal = syscall.SIGSTOP, syscall.SIGCONT

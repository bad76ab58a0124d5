//go:build unix

package storetest

import (
	"os"
	"syscall"
)

// The signals that freeze and thaw a process.
var FreezeSignal, ThawSignal os.Signal = syscall.SIGSTOP, syscall.SIGCONT

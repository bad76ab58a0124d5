//go:build unix

package store

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

var fullErrnos = []syscall.Errno{unix.ENOSPC, unix.EDQUOT}

// openFile does not block, even on a named pipe.
func openFile(path string, mode access) (*os.File, error) {
	if mode == writing {
		return os.OpenFile(path, os.O_RDWR|unix.O_NONBLOCK, 0)
	}
	return os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0)
}

func unlockFile(file *os.File) error { return unix.Flock(int(file.Fd()), unix.LOCK_UN) }

func checkWritable(dir string) error { return unix.Access(dir, unix.R_OK|unix.W_OK|unix.X_OK) }

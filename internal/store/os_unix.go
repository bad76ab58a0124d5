//go:build unix

package store

import (
	"io/fs"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

const errReadOnlyDisk = unix.EROFS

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

// sharedRescueDir survives a reboot, and is often on another disk than the user's home.
func sharedRescueDir() string { return "/var/tmp/werkbaum-" + strconv.Itoa(os.Getuid()) }

// isPrivate reports whether a directory is this user's, and no link, so that nobody else controls what is in it.
func isPrivate(dir fs.FileInfo) bool {
	stat, ok := dir.Sys().(*syscall.Stat_t)
	return ok && dir.IsDir() && int(stat.Uid) == os.Getuid() && dir.Mode().Perm()&0o077 == 0
}

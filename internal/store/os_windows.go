package store

import (
	"math"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

var fullErrnos = []syscall.Errno{windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL}

// openFile goes through a Root, whose files can be renamed while they are open.
func openFile(path string, mode access) (*os.File, error) {
	dir, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	if mode == writing {
		return dir.OpenFile(filepath.Base(path), os.O_RDWR, 0)
	}
	return dir.Open(filepath.Base(path))
}

// unlockFile frees the byte that bbolt locks.
func unlockFile(file *os.File) error {
	last := &windows.Overlapped{Offset: math.MaxUint32, OffsetHigh: math.MaxUint32}
	return windows.UnlockFileEx(windows.Handle(file.Fd()), 0, 1, 0, last)
}

// checkWritable leaves the answer to the first write: Windows has no cheap question for it.
func checkWritable(string) error { return nil }

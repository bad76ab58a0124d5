package store

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

const errReadOnlyDisk = windows.ERROR_WRITE_PROTECT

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

// checkWritable asks for the right to add files, which the access list or the volume may refuse.
func checkWritable(dir string) error {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return err
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.FILE_WRITE_DATA, share, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err == nil {
		return windows.CloseHandle(handle)
	}
	if isReadOnly(err) {
		return err
	}
	return nil // The first write will tell.
}

// sharedRescueDir is none: the user's own folders are the only ones to count on.
func sharedRescueDir() string { return "" }

// isPrivate leaves it to the access lists of the user's folders.
func isPrivate(fs.FileInfo) bool { return true }

package atomicfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

var replaceFileW = windows.NewLazySystemDLL("kernel32.dll").NewProc("ReplaceFileW")

// mayWrite leaves it to the read-only attribute, and to the replacing itself.
func mayWrite(string) bool { return true }

// inherit leaves it to ReplaceFileW, which carries over the access list, attributes and streams.
func inherit(*os.File, string, fs.FileInfo) bool { return true }

func isOurs(fs.FileInfo) bool { return true }

func hasOtherNames(path string, _ fs.FileInfo) bool {
	file, err := openShared(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var info windows.ByHandleFileInformation
	return windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info) == nil && info.NumberOfLinks > 1
}

// replace names a backup, since without one a failure can leave no file at all.
func replace(temporary, path string) error {
	backup := temporaryBeside(path)
	err := whileInUse(func() error {
		err := replaceFile(path, temporary, backup)
		// The second means that the old file is the backup already, and the new one has its access list.
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, windows.ERROR_UNABLE_TO_MOVE_REPLACEMENT_2) {
			return os.Rename(temporary, path)
		}
		return err
	})
	if err != nil {
		if _, missing := os.Lstat(path); errors.Is(missing, fs.ErrNotExist) {
			_ = os.Rename(backup, path) // There is none if the file is new.
		}
		return err
	}
	_ = whileInUse(func() error { return os.Remove(backup) }) // Likewise.
	// Flushing a file also commits the journal that holds its new name.
	if file, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		return cmp.Or(file.Sync(), file.Close())
	}
	return nil
}

func replaceFile(path, temporary, backup string) error {
	var names [3]*uint16
	for i, name := range []string{path, temporary, backup} {
		var err error
		if names[i], err = windows.UTF16PtrFromString(name); err != nil {
			return err
		}
	}
	ok, _, err := replaceFileW.Call(uintptr(unsafe.Pointer(names[0])), uintptr(unsafe.Pointer(names[1])), uintptr(unsafe.Pointer(names[2])), 0, 0, 0)
	if ok == 0 {
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	return nil
}

func inUse(err error) bool {
	errno, _ := errors.AsType[windows.Errno](err)
	switch errno {
	case windows.ERROR_SHARING_VIOLATION, windows.ERROR_LOCK_VIOLATION, windows.ERROR_ACCESS_DENIED,
		windows.ERROR_UNABLE_TO_REMOVE_REPLACED, windows.ERROR_UNABLE_TO_MOVE_REPLACEMENT:
		return true
	}
	return false
}

// openShared lets others replace the file while it is read, which os.Open does not.
func openShared(path string) (*os.File, error) {
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	var handle windows.Handle
	name, err := windows.UTF16PtrFromString(path)
	if err == nil {
		err = whileInUse(func() (err error) {
			handle, err = windows.CreateFile(name, windows.GENERIC_READ, share, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
			return err
		})
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

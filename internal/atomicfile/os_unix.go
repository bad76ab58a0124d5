//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// mayWrite asks without opening the file, which would wake programs that watch it.
func mayWrite(path string) bool {
	return unix.Access(path, unix.W_OK) == nil
}

// inherit gives a new file the owner, group, attributes and permissions of the
// one at path, and reports whether everybody then has the rights that they had.
func inherit(file *os.File, path string, like fs.FileInfo) bool {
	want := like.Sys().(*syscall.Stat_t)
	if file.Chown(int(want.Uid), int(want.Gid)) != nil && file.Chown(-1, int(want.Gid)) != nil && !sameOwners(file, want) {
		return false // Its permissions would now be those of another group.
	}
	if !copyAttributes(file, path) {
		return false
	}
	err := file.Chmod(like.Mode().Perm())
	noPermissions := errors.Is(err, errors.ErrUnsupported) || errors.Is(err, fs.ErrPermission) // as on FAT
	return (err == nil || noPermissions) && sameOwners(file, want)
}

func sameOwners(file *os.File, want *syscall.Stat_t) bool {
	var got unix.Stat_t
	return unix.Fstat(int(file.Fd()), &got) == nil && got.Uid == want.Uid && got.Gid == want.Gid
}

func hasOtherNames(_ string, info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }

func isOurs(info fs.FileInfo) bool { return int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() }

func replace(temporary, path string) error { return os.Rename(temporary, path) }

func inUse(error) bool { return false }

func openShared(path string) (*os.File, error) { return os.Open(path) }

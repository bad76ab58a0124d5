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

// inherit gives a new file the permissions of the one it replaces, and its group
// and owner as far as the user may give them away.
func inherit(file *os.File, like fs.FileInfo) error {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid)) // refused if the user is no member
	}
	err := file.Chmod(like.Mode().Perm())
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, fs.ErrPermission) {
		return nil // a file system without permissions, such as FAT
	}
	return err
}

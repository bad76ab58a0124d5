//go:build linux || darwin

package atomicfile

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// accessList is the attribute in which Linux keeps a file's ACL.
const accessList = "system.posix_acl_access"

// ofOldContent are the attributes that the system itself drops or renews when a file is written.
var ofOldContent = []string{"security.capability", "security.ima", "security.evm", "com.apple.decmpfs"}

// copyAttributes reports whether the new file has all extended attributes of the one at path.
func copyAttributes(file *os.File, path string) bool {
	list, err := sized(func(into []byte) (int, error) { return unix.Listxattr(path, into) })
	if err != nil {
		return errors.Is(err, errors.ErrUnsupported)
	}
	fd := int(file.Fd())
	// The folder may have given it a list that the old file lacks. Otherwise there is none to remove.
	_ = unix.Fremovexattr(fd, accessList)
	for name := range strings.SplitSeq(string(list), "\x00") {
		if name == "" || slices.Contains(ofOldContent, name) {
			continue
		}
		value, err := sized(func(into []byte) (int, error) { return unix.Getxattr(path, name, into) })
		if err != nil {
			return false
		}
		has, err := sized(func(into []byte) (int, error) { return unix.Fgetxattr(fd, name, into) })
		if (err != nil || !bytes.Equal(has, value)) && unix.Fsetxattr(fd, name, value, 0) != nil {
			return false
		}
	}
	return !hasSeparateAccessList(path)
}

// sized asks for the size first, and then for the bytes.
func sized(get func(into []byte) (int, error)) ([]byte, error) {
	size, err := get(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	data := make([]byte, size)
	if size, err = get(data); err != nil {
		return nil, err
	}
	return data[:size], nil
}

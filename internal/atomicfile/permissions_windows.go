package atomicfile

import (
	"io/fs"
	"os"
)

// mayWrite leaves it to the read-only attribute, and to the rename itself.
func mayWrite(string) bool { return true }

// inherit has nothing to copy: a new file takes the permissions of its folder.
func inherit(*os.File, fs.FileInfo) error { return nil }

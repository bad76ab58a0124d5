package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace is Write for content that a library has already written into a file
// beside path. That file takes path's place, its owner and its permissions.
func Replace(written, path string) error {
	existing, err := os.Stat(path)
	if err == nil {
		err = takeOver(written, existing)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(written, path); err != nil {
		return err
	}
	return SyncDir(filepath.Dir(path))
}

func takeOver(path string, like fs.FileInfo) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(inherit(file, like), file.Sync(), file.Close())
}

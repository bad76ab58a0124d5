package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Resolve makes a path absolute and follows every symbolic link in it, also one
// whose target does not exist yet.
func Resolve(path string) (string, error) {
	resolved, err := followLinks(path)
	if err != nil || filepath.IsAbs(resolved) {
		return resolved, err
	}
	// The working directory may be reached by a link, which ".." must not undo.
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", err
	}
	if resolved != "" && os.IsPathSeparator(resolved[0]) || filepath.VolumeName(resolved) != "" {
		return filepath.Abs(resolved) // on Windows, a path that lacks only its drive or its root
	}
	return filepath.Join(dir, resolved), nil
}

// followLinks ends, because EvalSymlinks reports a circle of links as another error.
func followLinks(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved, nil
	}
	dir, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if !errors.Is(err, fs.ErrNotExist) || name == "" {
		if inner, ok := errors.AsType[*fs.PathError](err); ok {
			err = inner.Err
		}
		return "", &fs.PathError{Op: "open", Path: path, Err: err}
	}
	if target, err := os.Readlink(dir + name); err == nil {
		if !filepath.IsAbs(target) {
			target = dir + target
		}
		return followLinks(target)
	}
	if dir == "" {
		return name, nil
	}
	dir, err = followLinks(dir)
	return filepath.Join(dir, name), err
}

// Same reports whether two paths lead to one file, which exists.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

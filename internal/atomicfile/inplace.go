package atomicfile

// A file with hard links, or one whose owner or access list the user cannot give
// to a new file, has to be written in place. Whole copies of its old and its new
// content lie beside it meanwhile. If a crash leaves a mixture of the two, Open
// gives the old one, and the next Write starts from that.

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"werkbaum/internal/failpoint"
)

// Open opens a file that Write may be replacing, or was when the power failed.
func Open(path string) (*os.File, error) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil && interrupted(resolved) {
		if file, err := openShared(copiesOf(resolved).before); err == nil {
			return file, nil
		}
	}
	return openShared(path)
}

// copies are the paths of a file's content before and after a write in place.
type copies struct{ before, after string }

func copiesOf(path string) copies {
	name := sha256.Sum256([]byte(filepath.Base(path)))
	stem := filepath.Join(filepath.Dir(path), fmt.Sprintf(".werkbaum-%x", name[:8]))
	return copies{stem + ".before", stem + ".after"}
}

func (c copies) remove() { _, _ = os.Remove(c.before), os.Remove(c.after) } // What stays no longer fits the file.

// interrupted reports whether each byte of a file is from one of its copies, but not all from one.
func interrupted(path string) bool {
	copies := copiesOf(path)
	var contents [3][]byte
	for i, name := range []string{copies.before, copies.after, path} {
		info, err := os.Lstat(name)
		if err != nil || !info.Mode().IsRegular() || name != path && !isOurs(info) {
			return false
		}
		if contents[i], err = os.ReadFile(name); err != nil {
			return false
		}
	}
	before, after, now := contents[0], contents[1], contents[2]
	shorter := min(len(before), len(after))
	if len(now) < shorter || len(now) > max(len(before), len(after)) {
		return false
	}
	for i, b := range now {
		unwritten := b == 0 && i >= shorter
		if !unwritten && (i >= len(before) || b != before[i]) && (i >= len(after) || b != after[i]) {
			return false
		}
	}
	return !bytes.Equal(now, before) && !bytes.Equal(now, after)
}

func (r *replacement) overwrite() error {
	copies := copiesOf(r.path)
	if interrupted(r.path) {
		if err := copyOver(r.path, copies.before); err != nil {
			return err
		}
	}
	copies.remove()
	err := r.keepCopies(copies)
	if err == nil {
		err = r.confirmed()
	}
	if err == nil {
		if err = copyOver(r.path, copies.after); err != nil && copyOver(r.path, copies.before) != nil {
			return err // The copies stay, since the file may be a mixture.
		}
	}
	copies.remove()
	return err
}

func (r *replacement) keepCopies(copies copies) error {
	if err := os.Rename(r.temporary, copies.after); err != nil {
		return err
	}
	old, err := openShared(r.path)
	if err != nil {
		return err
	}
	defer old.Close()
	return WritePrivate(copies.before, func(w io.Writer) error {
		_, err := io.Copy(w, old)
		return err
	}, nil)
}

// copyOver writes what is beyond the old end first, so that a full disk stops it before anything is changed.
func copyOver(path, from string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	var file *os.File
	if err := whileInUse(func() (err error) { file, err = os.OpenFile(path, os.O_WRONLY, 0); return err }); err != nil {
		return err
	}
	size, err := file.Seek(0, io.SeekEnd)
	size = min(size, int64(len(content)))
	if err == nil {
		_, err = file.WriteAt(content[size:], size)
	}
	if err == nil {
		_, err = file.WriteAt(content[:size], 0)
	}
	if err == nil {
		err = cmp.Or(file.Truncate(int64(len(content))), failpoint.At("file.overwritten"), file.Sync())
	}
	return cmp.Or(err, file.Close())
}

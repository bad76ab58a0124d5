package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"werkbaum/internal/atomicfile"
)

// Inventory counts what a data file holds.
type Inventory struct {
	Documents, Versions int
	Damaged             int // documents of which something cannot be read
}

// Backup copies the data file to out, whether or not a server is running on it,
// and reads the copy back. If out is a directory, it becomes a data directory.
// A copy with damaged documents gets another name, since it must not replace a
// sound backup.
func Backup(ctx context.Context, dir, out string) (found Inventory, err error) {
	source := filepath.Join(dir, FileName)
	if out, err = backupPath(source, out); err != nil {
		return found, err
	}
	temporary := filepath.Join(filepath.Dir(out), ".werkbaum-"+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return found, fmt.Errorf("%s: %w", out, errors.Unwrap(err))
	}
	defer os.Remove(temporary) //nolint:errcheck // it is gone unless something else has failed
	if err := errors.Join(copyData(ctx, dir, file), file.Sync(), file.Close()); err != nil {
		return found, err
	}
	if found, err = takeInventory(temporary); err != nil {
		return found, fmt.Errorf("the copy cannot be read back: %w", refused(source, err))
	}
	if found.Damaged > 0 {
		out += ".damaged"
		err = fmt.Errorf("%d of %d documents are damaged, so the copy is %s", found.Damaged, found.Documents, out)
	}
	return found, errors.Join(os.Rename(temporary, out), atomicfile.SyncDir(filepath.Dir(out)), err)
}

func backupPath(source, out string) (string, error) {
	data, err := os.Stat(source)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(out); err == nil && info.IsDir() {
		out = filepath.Join(out, FileName)
	}
	switch info, err := os.Stat(out); {
	case err != nil:
	case os.SameFile(info, data):
		return "", fmt.Errorf("%s is the data file itself", out)
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s: %w", out, atomicfile.ErrNotAFile)
	}
	return atomicfile.Resolve(out)
}

func copyData(ctx context.Context, dir string, to io.Writer) error {
	path := filepath.Join(dir, FileName)
	switch err := viewClosed(path, copyTo(to)); {
	case errors.Is(err, bolterrors.ErrTimeout):
		return askRunningServer(ctx, dir, http.MethodGet, "/data", to)
	case err != nil:
		return refused(path, err)
	}
	return nil
}

func copyTo(w io.Writer) func(*bolt.Tx) error {
	return func(tx *bolt.Tx) error {
		_, err := tx.WriteTo(w)
		return err
	}
}

// takeInventory reads every version. Format 1 has no checksums, so there it only counts.
func takeInventory(path string) (found Inventory, err error) {
	err = viewClosed(path, func(tx *bolt.Tx) error {
		written, err := formatOf(tx)
		if err != nil {
			return err
		}
		t := tablesOf(tx)
		found.Versions = t.versions.bucket.Stats().KeyN
		for _, id := range t.ids() {
			found.Documents++
			if d, err := t.document(id); written == format && (err != nil || !d.readsWhole()) {
				found.Damaged++
			}
		}
		return nil
	})
	return found, err
}

func (d *document) readsWhole() bool {
	for number := range d.numbers(d.versions, 0) {
		if _, err := d.text(number); err != nil {
			return false
		}
	}
	return true
}

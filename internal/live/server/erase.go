package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"

	"github.com/google/uuid"
	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/live"
)

// ErrUnknown says that the data directory has no such document.
var ErrUnknown = errors.New("the server has no such document")

// Erase removes a document with all its versions for good, whether or not a
// server is running on the data directory.
func Erase(ctx context.Context, dir string, id uuid.UUID, log *log.Logger) error {
	if _, err := os.Stat(filepath.Join(dir, FileName)); err != nil {
		return err
	}
	file, err := openFile(dir, log)
	switch {
	case errors.Is(err, ErrBusy):
		err = askRunningServer(ctx, dir, http.MethodDelete, "/documents/"+id.String(), io.Discard)
	case err == nil:
		db := newDatabase(file, 0)
		err = errors.Join(db.erase(id), db.close())
	}
	if errors.Is(err, errUnknown) {
		return ErrUnknown
	}
	return err
}

// erase writes the file anew without the document. Deleting its records would
// leave their bytes in free pages.
func (d *database) erase(id uuid.UUID) error {
	d.writing.Lock()
	defer d.writing.Unlock()
	reader := live.ReadOnlyID(id)
	return d.file.replace(func(w *fileWriter) error {
		if err := w.createTables(); err != nil {
			return err
		}
		known := false
		err := d.file.bolt.View(func(tx *bolt.Tx) error {
			return tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
				return bucket.ForEach(func(key, value []byte) error {
					if bytes.HasPrefix(key, id[:]) || bytes.Equal(key, reader[:]) {
						known = true
						return nil
					}
					return w.copyRecord(name, key, value)
				})
			})
		})
		if err == nil && !known {
			return errUnknown
		}
		return err
	}, &d.syncing)
}

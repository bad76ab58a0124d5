package server

import (
	"bytes"
	"cmp"
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/boltfile"
)

// rebuild replaces a file whose pages are damaged by one with all the records
// that can still be reached, since a write into the old one could hit a sound
// document. The checksums then tell which documents have suffered.
func (f *dataFile) rebuild(log *log.Logger) (found int, err error) {
	err = f.replace(func(w *fileWriter) (err error) {
		if err := cmp.Or(w.createTables(), w.tx.DeleteBucket(metaBucket), salvage(f.path, w)); err != nil {
			return err
		}
		if found, err = formatOf(w.tx); err != nil {
			return err
		}
		return f.keepDamaged(log)
	}, nil)
	return found, err
}

func salvage(path string, w *fileWriter) (failed error) {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	header, err := boltfile.Newest(file)
	if err != nil {
		return err
	}
	err = boltfile.Salvage(file, header, func(buckets [][]byte, key, value []byte) {
		ours := len(buckets) == 1 && (bytes.Equal(buckets[0], metaBucket) || slices.Contains(tableNames, string(buckets[0])))
		if ours && failed == nil && len(key) > 0 && len(key) <= bolt.MaxKeySize {
			failed = w.copyRecord(buckets[0], key, value)
		}
	})
	if errors.Is(err, boltfile.ErrPages) {
		err = nil
	}
	return cmp.Or(failed, err)
}

// keepDamaged copies the file before it is replaced, for whoever wants to search it.
func (f *dataFile) keepDamaged(log *log.Logger) error {
	kept := f.path + ".damaged-" + time.Now().UTC().Format("20060102T150405.000")
	file, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer file.Close()
	copied, err := os.OpenFile(kept, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = copied.ReadFrom(file)
	if err = errors.Join(err, copied.Sync(), copied.Close(), atomicfile.SyncDir(filepath.Dir(kept))); err != nil {
		return errors.Join(err, os.Remove(kept))
	}
	log.Printf("the data file was damaged, and is kept as %s. The documents that are sound are served; werkbaum backup counts the others", kept)
	return nil
}

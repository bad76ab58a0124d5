package server

import (
	"bytes"
	"errors"
	"os"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// batchBytes bounds the memory that writing a new file takes.
const batchBytes = 16 << 20

// fileWriter fills a new data file, in transactions of bounded size.
type fileWriter struct {
	tx      *bolt.Tx
	pending int // bytes since the last commit
}

// writeFile leaves either a whole, durable file at path, or none.
func writeFile(path string, fill func(*fileWriter) error) error {
	db, err := openBolt(path)
	if err != nil {
		return err
	}
	w := &fileWriter{}
	if w.tx, err = db.Begin(true); err == nil {
		if err = guarded(func() error { return fill(w) }); err == nil {
			err = w.tx.Commit()
		}
		_ = w.tx.Rollback() // It fails only where the transaction has ended.
	}
	if err = errors.Join(err, db.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func (w *fileWriter) createTables() error {
	for _, name := range tableNames {
		if _, err := w.tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	return w.copyRecord(metaBucket, formatKey, []byte(strconv.Itoa(format)))
}

// copyRecord stores a record as it is, with its checksum right or wrong.
func (w *fileWriter) copyRecord(bucket, key, value []byte) error {
	into, err := w.tx.CreateBucketIfNotExists(bucket)
	if err != nil {
		return err
	}
	if err := into.Put(key, bytes.Clone(value)); err != nil {
		return err
	}
	return w.wrote(len(value))
}

// wrote may begin a new transaction, after which tables must be asked for again.
func (w *fileWriter) wrote(size int) error {
	if w.pending += size + recordOverhead; w.pending < batchBytes {
		return nil
	}
	db := w.tx.DB()
	if err := w.tx.Commit(); err != nil {
		return err
	}
	next, err := db.Begin(true)
	if err == nil {
		w.tx, w.pending = next, 0
	}
	return err
}

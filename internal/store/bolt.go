package store

// This file makes bbolt safe for files that are shared, busy or broken: it
// never lets bbolt create or repair one, wait on one, or crash on one.

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"werkbaum/internal/boltfile"
	"werkbaum/internal/failpoint"
	"werkbaum/internal/lock"
)

const (
	// Format is the number of the file format that this program reads and writes.
	Format = 1
	// MaxWait is how long a busy file is waited for.
	MaxWait = 2 * time.Second

	pageSize = 4096
)

var (
	mainBucket = []byte("werkbaum")
	formatKey  = []byte("format")
)

// access says whether a transaction may write.
type access bool

const (
	reading access = false
	writing access = true
)

// txn is a transaction on a locked file. It is rolled back unless committed.
type txn struct {
	*bolt.Tx
	file   *os.File
	header boltfile.Header
}

// survey verifies the structure of the whole file, and finds which pages are in use.
func (tx txn) survey() (used []bool, err error) {
	used, err = boltfile.Verify(tx.file, tx.header)
	return used, openError(err)
}

// transact runs fn on the file at path, which must exist and be of our format.
func transact(path string, mode access, wait time.Duration, fn func(txn) error) error {
	return inFile(path, whileBusy(wait, func() error { return attempt(path, mode, fn) }))
}

// whileBusy repeats try at a far shorter interval than bbolt's own 50 ms.
func whileBusy(wait time.Duration, try func() error) error {
	start := time.Now()
	for {
		err := try()
		waited := time.Since(start)
		if !errors.Is(err, ErrBusy) || waited >= wait {
			return err
		}
		time.Sleep(min(500*time.Microsecond+waited/4, 10*time.Millisecond, wait-waited))
	}
}

func attempt(path string, mode access, fn func(txn) error) error {
	file, err := openFile(path, mode)
	if mode == writing && isReadOnly(err) {
		return unwritable(err)
	} else if err != nil {
		return err
	}
	if err := cmp.Or(checkLength(file), failpoint.At("lock "+filepath.Base(path))); err != nil {
		return cmp.Or(err, file.Close())
	}
	s := session{file: file}
	err = survive(func() error { return s.run(path, mode, fn) })
	return cmp.Or(err, s.close())
}

// survive turns the panics and memory faults of a broken file into an error.
func survive(fn func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged(cause)
		}
	}()
	return fn()
}

// session records how far opening got, so that close can undo it after a panic.
type session struct {
	file *os.File // nil once bbolt has closed it
	db   *bolt.DB
	tx   *bolt.Tx
}

func (s *session) run(path string, mode access, fn func(txn) error) (err error) {
	s.db, err = bolt.Open(path, 0, &bolt.Options{
		ReadOnly:     mode == reading,
		Timeout:      time.Nanosecond, // one try
		NoStatistics: true,
		OpenFile:     func(string, int, os.FileMode) (*os.File, error) { return s.file, nil },
	})
	if err != nil {
		s.file = nil
		return openError(err)
	}
	if s.tx, err = s.db.Begin(mode == writing); err != nil {
		return err
	}
	if !stillNamed(s.file, path) {
		return ErrBusy // It expired while we opened it. The next try finds what is there now.
	}
	header, err := boltfile.Check(s.file)
	if err != nil {
		return openError(err)
	}
	tx := txn{s.tx, s.file, header}
	// Only this bucket, so that a listing stays cheap, and damage to a version does not hide the text.
	if err := boltfile.VerifyBucket(s.file, header, mainBucket); err != nil {
		return openError(err)
	}
	if err := checkFormat(s.tx); err != nil {
		return err
	}
	if mode == writing {
		if _, err := tx.survey(); err != nil {
			return err
		}
	}
	return fn(tx)
}

func (s *session) close() error {
	if s.file == nil {
		return nil
	}
	if s.tx != nil && survive(s.rollback) == nil {
		return s.db.Close()
	}
	// bbolt panicked and cannot be closed. Its mapping would keep the lock alive.
	return errors.Join(unlockFile(s.file), s.file.Close())
}

func (s *session) rollback() error {
	if err := s.tx.Rollback(); !errors.Is(err, bolterrors.ErrTxClosed) {
		return err
	}
	return nil
}

func openError(err error) error {
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return ErrBusy
	case errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrChecksum), errors.Is(err, bolterrors.ErrVersionMismatch):
		return damaged(err)
	case errors.Is(err, boltfile.ErrShort), errors.Is(err, boltfile.ErrHeader), errors.Is(err, boltfile.ErrPages):
		return damaged(err)
	case lock.Unsupported(err):
		return ErrNoLocks
	}
	return err
}

func stillNamed(file *os.File, path string) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(opened, named)
}

// checkLength refuses what bbolt would take silently or fault on: an empty file
// (it would start a database) and one cut short. The rest waits for the lock.
func checkLength(file *os.File) error {
	if _, err := boltfile.Check(file); !errors.Is(err, boltfile.ErrHeader) {
		return openError(err)
	}
	return nil
}

func checkFormat(tx *bolt.Tx) error {
	main := tx.Bucket(mainBucket)
	if main == nil {
		return damaged("it is not Werkbaum's")
	}
	format, err := strconv.Atoi(string(main.Get(formatKey)))
	switch {
	case err != nil || format < 1:
		return damaged("it has no format number")
	case format > Format:
		return ErrNewer
	}
	return nil
}

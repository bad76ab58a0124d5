package server

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/failpoint"
)

// FileName is the data file's name in the data directory.
const FileName = "documents.db"

const (
	format   = 1
	maxBatch = 256
)

// The reasons for which a data file is refused. It is left as it is.
var (
	ErrDamaged = errors.New("the data file is damaged; put a backup in its place")
	ErrNewer   = errors.New("the data file was written by a newer version of Werkbaum")
	ErrBusy    = errors.New("the data file is in use by another server")
)

var (
	metaBucket = []byte("meta")
	formatKey  = []byte("format")
)

// database runs all writes one after the other, and those that wait for the
// same commit in one transaction.
type database struct {
	bolt    *bolt.DB
	writes  chan write
	closing chan struct{}
	closed  chan struct{}
	// syncing is held during a commit. bbolt would show it to a new reader
	// just before it is durable.
	syncing sync.RWMutex
}

// A write that fails with a refusal has changed nothing, so the others of its
// transaction go on. Any other error fails them all.
type write struct {
	run  func(tables) error
	done chan error
}

func openDatabase(dir string) (*database, error) {
	path := filepath.Join(dir, FileName)
	if err := createIfMissing(path); err != nil {
		return nil, err
	}
	opened, err := openChecked(path)
	if err != nil {
		return nil, err
	}
	d := &database{bolt: opened, writes: make(chan write), closing: make(chan struct{}), closed: make(chan struct{})}
	go d.commitWrites()
	return d, nil
}

// createIfMissing publishes only a whole file, so that an empty one is always damage.
func createIfMissing(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	temporary := path + "." + rand.Text() + ".tmp"
	db, err := bolt.Open(temporary, 0o600, nil)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		pathErr.Path = path // the user has never heard of the other
	}
	if err != nil {
		return err
	}
	if err = errors.Join(db.Update(createBuckets), db.Close()); err == nil {
		if err = os.Link(temporary, path); errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	return errors.Join(err, os.Remove(temporary), atomicfile.SyncDir(filepath.Dir(path)))
}

func createBuckets(tx *bolt.Tx) error {
	for _, name := range append(tableNames, metaBucket) {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(format)))
}

// openChecked looks read-only first, since opening for writing may already write.
func openChecked(path string) (db *bolt.DB, err error) {
	err = guarded(func() error {
		if err := inspect(path); err != nil {
			return err
		}
		db, err = bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second, FreelistType: bolt.FreelistMapType})
		return err
	})
	_, namesFile := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil || namesFile:
		return db, err
	case errors.Is(err, bolterrors.ErrTimeout):
		err = ErrBusy
	case !errors.Is(err, ErrNewer) && !errors.As(err, new(syscall.Errno)):
		err = ErrDamaged
	}
	return nil, fmt.Errorf("%s: %w", path, err)
}

func inspect(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Size() == 0 {
		return ErrDamaged
	}
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second, ReadOnly: true})
	if err != nil {
		return err
	}
	defer db.Close()
	return db.View(func(tx *bolt.Tx) error {
		if tx.Size() > info.Size() || tx.Bucket(metaBucket) == nil {
			return ErrDamaged
		}
		found, err := strconv.Atoi(string(tx.Bucket(metaBucket).Get(formatKey)))
		switch {
		case err != nil:
			return ErrDamaged
		case found > format:
			return ErrNewer
		}
		return walkTables(tx)
	})
}

// walkTables visits every page that holds keys; bbolt panics on a bad one.
func walkTables(tx *bolt.Tx) error {
	for _, name := range tableNames {
		bucket := tx.Bucket(name)
		if bucket == nil {
			return ErrDamaged
		}
		if err := bucket.ForEach(func(_, _ []byte) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}

// guarded turns the panic or fault with which bbolt meets a damaged file into
// an error. Its text is dropped, since it may quote a key.
func guarded(run func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = ErrDamaged
		}
	}()
	return run()
}

func (d *database) close() error {
	close(d.closing)
	<-d.closed
	return d.bolt.Close()
}

// view reads what is durable.
func (d *database) view(read func(tables) error) error {
	d.syncing.RLock()
	began := sync.OnceFunc(d.syncing.RUnlock)
	defer began()
	return guarded(func() error {
		return d.bolt.View(func(tx *bolt.Tx) error {
			began()
			return read(tablesOf(tx))
		})
	})
}

// update returns once the write is durable.
func (d *database) update(run func(tables) error) error {
	w := write{run, make(chan error, 1)}
	select {
	case d.writes <- w:
		return <-w.done
	case <-d.closing:
		return bolterrors.ErrDatabaseNotOpen
	}
}

func (d *database) commitWrites() {
	defer close(d.closed)
	for {
		select {
		case first := <-d.writes:
			d.commit(d.gather(first))
		case <-d.closing:
			return
		}
	}
}

// gather takes the writes that are waiting already, so a lone one is not delayed.
func (d *database) gather(first write) []write {
	batch := []write{first}
	for len(batch) < maxBatch {
		select {
		case next := <-d.writes:
			batch = append(batch, next)
		default:
			return batch
		}
	}
	return batch
}

func (d *database) commit(batch []write) {
	refusals := make([]error, len(batch))
	err := guarded(func() error { return d.transact(batch, refusals) })
	for i, w := range batch {
		w.done <- cmp.Or(err, refusals[i])
	}
}

func (d *database) transact(batch []write, refusals []error) error {
	tx, err := d.bolt.Begin(true)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	for i, w := range batch {
		err := w.run(tablesOf(tx))
		if _, refused := errors.AsType[refusal](err); err != nil && !refused {
			return err
		}
		refusals[i] = err
	}
	if !slices.Contains(refusals, nil) {
		return nil
	}
	if err := failpoint.At("server.commit"); err != nil {
		return err
	}
	d.syncing.Lock()
	defer d.syncing.Unlock()
	return tx.Commit()
}

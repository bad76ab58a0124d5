package server

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"werkbaum/internal/failpoint"
)

const maxBatch = 256

// database runs all writes one after the other, and those that wait for the
// same commit in one transaction.
type database struct {
	file    *dataFile
	quota   int64 // in bytes; 0 for none
	writes  chan write
	closing chan struct{}
	closed  chan struct{}
	// writing is held by whoever changes the file, or replaces it.
	writing sync.Mutex
	// syncing is held during a commit. bbolt would show it to a new reader
	// just before it is durable.
	syncing sync.RWMutex
}

// A write may run more than once: when another one of its transaction fails.
type write struct {
	run  func(tables) error
	done chan error
}

func newDatabase(file *dataFile, quota int64) *database {
	d := &database{file: file, quota: quota, writes: make(chan write), closing: make(chan struct{}), closed: make(chan struct{})}
	go d.commitWrites()
	return d
}

func (d *database) close() error {
	close(d.closing)
	<-d.closed
	d.writing.Lock()
	defer d.writing.Unlock()
	return d.file.close()
}

// view reads what is durable.
func (d *database) view(read func(tables) error) error {
	return d.viewFile(func(tx *bolt.Tx) error { return read(tablesOf(tx)) })
}

func (d *database) viewFile(read func(*bolt.Tx) error) error {
	d.syncing.RLock()
	began := sync.OnceFunc(d.syncing.RUnlock)
	defer began()
	return guarded(func() error {
		return d.file.bolt.View(func(tx *bolt.Tx) error {
			began()
			return read(tx)
		})
	})
}

// update returns once the write is durable. If it fails, it has changed nothing.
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

// commit leaves out each write that fails, so that one damaged document or one
// full quota does not fail the writes that happen to share its transaction.
func (d *database) commit(batch []write) {
	d.writing.Lock()
	defer d.writing.Unlock()
	results := make([]error, len(batch))
	err := errStartOver
	for errors.Is(err, errStartOver) {
		err = guarded(func() error { return d.transact(batch, results) })
	}
	for i, w := range batch {
		w.done <- cmp.Or(err, results[i])
	}
}

var errStartOver = errors.New("a write failed after it had changed something")

// transact runs the writes that have no result yet.
func (d *database) transact(batch []write, results []error) error {
	tx, err := d.file.bolt.Begin(true)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	t := tablesOf(tx)
	if d.quota > 0 {
		t.room = new(d.quota - tx.Size() + int64(tx.DB().Stats().FreeAlloc))
	}
	for i, w := range batch {
		if results[i] != nil {
			continue
		}
		before := *t.written
		if results[i] = guarded(func() error { return w.run(t) }); results[i] != nil && *t.written != before {
			return errStartOver
		}
	}
	if !slices.Contains(results, nil) {
		return nil
	}
	if err := failpoint.At("server.commit"); err != nil {
		return err
	}
	d.syncing.Lock()
	defer d.syncing.Unlock()
	return tx.Commit()
}

package server

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/boltfile"
	"werkbaum/internal/failpoint"
)

// FileName is the data file's name in the data directory.
const FileName = "documents.db"

const (
	format   = 2
	lockName = "server.lock"
	// growBy replaces bbolt's doubling, which would make a small file take 16 MiB.
	growBy = 256 << 10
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

// dataFile is the data file, open for writing.
type dataFile struct {
	path string
	bolt *bolt.DB
	// lock is a file of its own, since the data file is sometimes replaced.
	lock *flock.Flock
}

// openFile creates, rebuilds or migrates the file as need be.
func openFile(dir string, log *log.Logger) (*dataFile, error) {
	if err := atomicfile.MakeDirs(dir); err != nil {
		return nil, err
	}
	path, err := atomicfile.Resolve(filepath.Join(dir, FileName))
	if err != nil {
		return nil, err
	}
	f := &dataFile{path: path, lock: flock.New(filepath.Join(dir, lockName))}
	if locked, err := f.lock.TryLock(); !locked {
		return nil, refused(path, cmp.Or(err, ErrBusy))
	}
	if err := guarded(func() error { return f.prepare(log) }); err != nil {
		return nil, errors.Join(refused(path, err), f.close())
	}
	return f, nil
}

func (f *dataFile) prepare(log *log.Logger) error {
	// What a killed server left half-written may hold an erased document.
	if err := os.Remove(f.nextPath()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	found, err := inspect(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f.replace(func(w *fileWriter) error { return w.createTables() }, nil)
	case errors.Is(err, boltfile.ErrPages), errors.Is(err, boltfile.ErrHeader):
		found, err = f.rebuild(log)
	case err == nil:
		err = f.open()
	}
	if err == nil && found < format {
		return f.migrate(log)
	}
	return err
}

// refused names the file, and words what bbolt says of it.
func refused(path string, err error) error {
	if _, namesFile := errors.AsType[*fs.PathError](err); namesFile {
		return err
	}
	switch {
	case errors.Is(err, bolterrors.ErrTimeout), errors.Is(err, ErrBusy):
		err = ErrBusy
	case !errors.Is(err, ErrNewer) && !errors.As(err, new(syscall.Errno)):
		err = ErrDamaged
	}
	return fmt.Errorf("%s: %w", path, err)
}

func (f *dataFile) open() (err error) {
	f.bolt, err = openBolt(f.path)
	return err
}

func openBolt(path string) (*bolt.DB, error) {
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second, FreelistType: bolt.FreelistMapType})
	if err == nil {
		db.AllocSize = growBy
	}
	return db, err
}

func (f *dataFile) closeBolt() error {
	if f.bolt == nil {
		return nil
	}
	return f.bolt.Close()
}

func (f *dataFile) close() error { return errors.Join(f.closeBolt(), f.lock.Close()) }

func (f *dataFile) nextPath() string { return f.path + ".new" }

// replace writes a new file and puts it in the old one's place in one step, so
// that a kill at any moment leaves one of them whole. Unless readers is nil, it
// is held while the files are swapped.
func (f *dataFile) replace(fill func(*fileWriter) error, readers sync.Locker) error {
	if err := writeFile(f.nextPath(), fill); err != nil {
		return err
	}
	if err := failpoint.At("server.replace"); err != nil {
		return errors.Join(err, os.Remove(f.nextPath()))
	}
	if readers != nil {
		readers.Lock()
		defer readers.Unlock()
	}
	if err := f.closeBolt(); err != nil {
		return err
	}
	err := atomicfile.Replace(f.nextPath(), f.path)
	return errors.Join(err, f.open())
}

// inspect returns a file's format, and changes nothing.
func inspect(path string) (found int, err error) {
	err = viewClosed(path, func(tx *bolt.Tx) (err error) {
		found, err = formatOf(tx)
		return err
	})
	return found, err
}

// viewClosed reads a file that no server has open, if its pages are sound.
func viewClosed(path string, read func(*bolt.Tx) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := boltfile.Check(file); errors.Is(err, boltfile.ErrShort) {
		return ErrDamaged
	}
	db, err := bolt.Open(path, 0, &bolt.Options{Timeout: time.Second, ReadOnly: true})
	if err != nil {
		return err
	}
	defer db.Close()
	header, err := boltfile.Check(file) // again, now that nobody can write
	if err == nil {
		_, err = boltfile.Verify(file, header)
	}
	if err != nil {
		return err
	}
	return guarded(func() error { return db.View(read) })
}

func formatOf(tx *bolt.Tx) (int, error) {
	if tx.Bucket(metaBucket) == nil {
		return 0, ErrDamaged
	}
	found, err := strconv.Atoi(string(tx.Bucket(metaBucket).Get(formatKey)))
	switch {
	case err != nil || found < 1:
		return 0, ErrDamaged
	case found > format:
		return 0, ErrNewer
	}
	for _, name := range tableNames {
		if tx.Bucket([]byte(name)) == nil && (found == format || slices.Contains(format1Tables, name)) {
			return 0, ErrDamaged
		}
	}
	return found, nil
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

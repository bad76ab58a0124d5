// Package lock gives a process an operating system lock on a file. The system
// frees it when the process ends, however it ends, so there is no heartbeat, no
// stale lock and no stealing. Child processes do not inherit it. Two locks on
// one path exclude each other within a process too.
package lock

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"werkbaum/internal/failpoint"
)

const (
	// patience outlasts the moment for which a Probe has the file.
	patience    = 100 * time.Millisecond
	tryInterval = 2 * time.Millisecond
	// waitInterval is for a lock of which the system cannot tell when it comes free.
	waitInterval = 40 * time.Millisecond
)

// ErrUnavailable means that the lock cannot be asked for at all, which says
// nothing about whether someone else is at work.
var ErrUnavailable = errors.New("the lock cannot be asked for")

// HeldError means that someone else has the lock.
type HeldError struct{ Holder Holder }

func (e *HeldError) Error() string { return "held by " + e.Holder.String() }

// Lock is a lock that this process holds. Keep a reference until Release: the
// garbage collector would close its file.
type Lock struct{ file *flock.Flock }

// Try takes the lock at path, trying for 100 ms. It fails with a *HeldError or
// with ErrUnavailable.
func Try(path string, role Role) (*Lock, error) {
	for start := time.Now(); ; time.Sleep(tryInterval) {
		// Only a look that began after the time was up counts, however long this process was held up.
		last := time.Since(start) >= patience
		if held, err := takeAs(path, role); held != nil || err != nil {
			return held, err
		}
		if last {
			return nil, &HeldError{readHolder(path)}
		}
	}
}

// TryOnce is Try without the patience, for a lock that nobody probes.
func TryOnce(path string) (*Lock, error) {
	held, err := take(path)
	if held == nil && err == nil {
		return nil, &HeldError{}
	}
	return held, err
}

// Wait takes the lock at path as soon as it is free, and writes nothing until
// then. It fails with the context's error or with ErrUnavailable. A lock that
// it returns is held, even if the context has ended meanwhile.
func Wait(ctx context.Context, path string, role Role) (*Lock, error) {
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-whenFree(path):
		}
		if held, err := takeAs(path, role); held != nil || err != nil {
			return held, err
		}
	}
}

// whenFree sleeps in the system until the holder lets go. That request cannot be
// cancelled, so it is a shared one: left behind, it ends like any Probe.
func whenFree(path string) <-chan struct{} {
	free := make(chan struct{})
	go func() {
		defer close(free)
		file := flock.New(path, flock.SetFlag(os.O_RDONLY))
		pause := tryInterval // lets the other waiters end their requests too
		if file.RLock() != nil || file.Unlock() != nil {
			pause = waitInterval
		}
		time.Sleep(pause)
	}()
	return free
}

// takeAs is take, and leaves a note of who holds the lock.
func takeAs(path string, role Role) (*Lock, error) {
	held, err := take(path)
	if held != nil {
		// The note only words a message. A full disk must not cost the lock.
		_ = writeHolder(path, role)
	}
	return held, err
}

// take asks once, and returns nil if the lock is taken.
func take(path string) (*Lock, error) {
	if err := failpoint.At("lock.take"); err != nil {
		return nil, unavailable(err)
	}
	file := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR))
	got, err := file.TryLock()
	if errors.Is(err, fs.ErrNotExist) && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		got, err = file.TryLock()
	}
	if err != nil {
		return nil, unavailable(err)
	}
	if !got {
		return nil, nil
	}
	held := &Lock{file}
	if !held.current() {
		return nil, unavailable(held.Release())
	}
	return held, nil
}

// current reports whether the path still names the locked file. A lock on a
// file that was discarded in the meantime excludes nobody.
func (l *Lock) current() bool {
	locked, err := l.file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(l.file.Path())
	return err == nil && os.SameFile(locked, named)
}

// Release lets go. It does nothing on a nil or released Lock.
func (l *Lock) Release() error {
	if l == nil {
		return nil
	}
	return l.file.Unlock()
}

// Discard lets go and removes the file, for a name that will not be used
// again, such as a retired client id. It is not for the locks of Join.
func (l *Lock) Discard() error {
	if l == nil {
		return nil
	}
	if !l.file.Locked() || !l.current() {
		return l.Release()
	}
	if runtime.GOOS != "windows" {
		return errors.Join(os.Remove(l.file.Path()), l.Release())
	}
	// Windows removes no open file, so this fails exactly if the lock has a new holder.
	err := l.Release()
	_ = os.Remove(l.file.Path())
	return err
}

// Probe looks whether the lock at path is held, and by whom. It creates
// nothing and does not make another process's Try fail.
func Probe(path string) (holder Holder, held bool, err error) {
	held, err = probe(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Holder{}, false, nil
	}
	if !held {
		return Holder{}, false, unavailable(err)
	}
	return readHolder(path), true, nil
}

func probe(path string) (held bool, err error) {
	file := flock.New(path, flock.SetFlag(os.O_RDONLY))
	free, err := file.TryRLock()
	if err != nil {
		return false, err
	}
	return !free, file.Unlock()
}

// Unsupported reports whether an error of asking for a lock says that the file system has none.
func Unsupported(err error) bool {
	return errors.Is(err, syscall.ENOLCK) || errors.Is(err, errors.ErrUnsupported)
}

func unavailable(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, cause)
}

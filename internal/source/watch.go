package source

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/failpoint"
)

const (
	// settleTime lets a program that empties a file and then fills it finish.
	settleTime = 50 * time.Millisecond
	// PollInterval is how often a file is looked at where no watch can be had.
	PollInterval = 2 * time.Second
)

// WatchFile calls look whenever the file may have changed, until ctx ends. The
// first call comes once the watch stands, so that no change can slip between.
//
// It watches the directory, since editors and git replace a file rather than
// write to it. While the directory cannot be watched, it polls.
func WatchFile(ctx context.Context, path string, clock clockwork.Clock, look func()) {
	for {
		if watcher, err := watchDirectory(filepath.Dir(path)); err == nil {
			look()
			follow(ctx, watcher, path, look)
			_ = watcher.Close() // nothing was written through it
		}
		if ctx.Err() != nil {
			return
		}
		look()
		select {
		case <-ctx.Done():
			return
		case <-clock.After(PollInterval):
		}
	}
}

func watchDirectory(dir string) (*fsnotify.Watcher, error) {
	if err := failpoint.At("file.watch"); err != nil {
		return nil, err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	if err := watcher.Add(dir); err != nil {
		_ = watcher.Close() // the error that matters is Add's
		return nil, err
	}
	return watcher, nil
}

// follow returns when ctx ends, or the watch fails or goes with its directory.
// The settling runs on real time, as the other program does.
func follow(ctx context.Context, watcher *fsnotify.Watcher, path string, look func()) {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-settled:
			look()
		case err := <-watcher.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return
			}
			settled = time.After(settleTime)
		case event := <-watcher.Events:
			name := filepath.Clean(event.Name)
			if name == filepath.Dir(path) && event.Has(fsnotify.Remove|fsnotify.Rename) {
				return
			}
			if name == path {
				settled = time.After(settleTime)
			}
		}
	}
}

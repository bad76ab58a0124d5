// Package docsync tells a window what other processes do to its profile. A
// Watcher says only where to look; the truth is what the file holds, and
// Meaning says what follows from that.
package docsync

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/fsnotify/fsnotify"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/store"
)

// Notice says where to look. The window's own writes raise notices too.
type Notice struct {
	// Everything is set if changes may have been missed: compare all there is.
	Everything bool
	// Keys name the documents whose files changed; see store.Key.
	Keys []string
	// Order is set if the order hint may have changed.
	Order bool
}

// Concerns reports whether the document with this id needs a look.
func (n Notice) Concerns(id string) bool {
	return n.Everything || slices.Contains(n.Keys, store.Key(id))
}

// Watcher watches one profile.
type Watcher struct {
	profile *store.Profile
	notices chan Notice
	stop    chan struct{}
	stopped chan struct{}
	once    sync.Once

	// Only the goroutine of run uses the fields below.
	native     *fsnotify.Watcher // nil while polling
	poller     *poller           // nil while the system notifies
	keys       map[string]bool
	everything bool
	order      bool
}

// Watch starts watching, and polls where the system gives no watch. Call it
// before the first read: every change after it returns raises a notice.
func Watch(profile *store.Profile) *Watcher {
	w := &Watcher{
		profile: profile, keys: map[string]bool{},
		notices: make(chan Notice), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	if w.native = watchDirs(profile.Dir(), profile.DocsDir()); w.native == nil {
		w.poller = newPoller(profile)
	}
	go w.run()
	return w
}

// watchDirs watches directories, since a watch on a file ends when that is replaced.
func watchDirs(dirs ...string) *fsnotify.Watcher {
	if failpoint.At("docsync.watch") != nil {
		return nil
	}
	native, err := fsnotify.NewWatcher()
	if err != nil {
		return nil
	}
	for _, dir := range dirs {
		if native.Add(dir) != nil {
			_ = native.Close() // It only read.
			return nil
		}
	}
	return native
}

// Notices delivers a notice at once, and merges all that happens until the
// receiver comes back into the next one. It is closed by Close. If a look finds
// a file busy, look again later: its holder need not write again.
func (w *Watcher) Notices() <-chan Notice { return w.notices }

// Close stops watching and returns when all is released.
func (w *Watcher) Close() {
	w.once.Do(func() { close(w.stop) })
	<-w.stopped
}

func (w *Watcher) run() {
	defer close(w.stopped)
	defer close(w.notices)
	defer w.release()
	for w.step() {
	}
}

// step handles one occurrence. Channels that do not apply are nil, and so never ready.
func (w *Watcher) step() (more bool) {
	var events <-chan fsnotify.Event
	var failures <-chan error
	if w.native != nil {
		events, failures = w.native.Events, w.native.Errors
	}
	var out chan<- Notice
	if w.everything || w.order || len(w.keys) > 0 {
		out = w.notices
	}
	select {
	case <-w.stop:
		return false
	case out <- w.pending():
		w.everything, w.order = false, false
		clear(w.keys)
	case event, open := <-events:
		_ = failpoint.At("docsync.event") // A test stalls here to overflow the system's queue.
		if !open || w.endsWatch(event) {
			w.fallBack()
		} else if event.Op != fsnotify.Chmod {
			w.note(event.Name)
		}
	case <-failures: //nolint:errcheck // An overflow or any other error means that changes may be missed.
		w.everything = true
	case <-w.poller.ticks():
		for _, path := range w.poller.changed() {
			w.note(path)
		}
	}
	return true
}

func (w *Watcher) pending() Notice {
	if w.everything {
		return Notice{Everything: true, Order: true}
	}
	return Notice{Keys: slices.Sorted(maps.Keys(w.keys)), Order: w.order}
}

// maxKeys is where one look at everything becomes cheaper than keeping track.
const maxKeys = 256

func (w *Watcher) note(path string) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir == w.profile.Dir() && name == store.SettingsFile {
		w.order = true
	} else if key, ok := store.KeyOfFile(name); ok && dir == w.profile.DocsDir() && !w.everything {
		w.keys[key] = true
		w.everything = len(w.keys) > maxKeys
	}
}

// endsWatch reports whether a watched directory itself has gone.
func (w *Watcher) endsWatch(event fsnotify.Event) bool {
	return (event.Name == w.profile.Dir() || event.Name == w.profile.DocsDir()) && event.Has(fsnotify.Remove|fsnotify.Rename)
}

func (w *Watcher) fallBack() {
	w.release()
	w.native, w.poller, w.everything = nil, newPoller(w.profile), true
}

func (w *Watcher) release() {
	if w.native != nil {
		_ = w.native.Close() // It only read.
	}
	if w.poller != nil {
		w.poller.ticker.Stop()
	}
}

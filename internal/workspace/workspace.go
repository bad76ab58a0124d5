// Package workspace is one window without its pixels: the document in front,
// whether it may be edited, storing it, and following other processes.
//
// A Workspace belongs to one goroutine, its owner: the UI thread. Only Start and
// Shutdown block. All other work on disks, locks and networks runs on lanes, and
// its results come back to the owner in order. So no state is shared, but for
// the newest unstored text of each document.
//
// A method's done callback runs on the owner, once, with State already up to
// date. It may run before the method returns, and may be nil if it takes only an error.
package workspace

import (
	"context"
	"errors"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
	"werkbaum/internal/docsync"
	"werkbaum/internal/library"
	"werkbaum/internal/store"
)

// The refusals that callers tell apart, with errors.Is. Other errors come from
// the packages store, source, plain and lock.
var (
	ErrOpening       = errors.New("the document is being opened")
	ErrViewOnly      = errors.New("the document is open elsewhere")
	ErrNotSaved      = errors.New("the latest edits are not saved")
	ErrDeleted       = library.ErrDeleted
	ErrNoSource      = errors.New("the document has no such source")
	ErrOutsideChange = errors.New("the file was changed by another program")
	// ErrCancelled ends what a later request has overtaken. It needs no message.
	ErrCancelled = context.Canceled
)

// Change tells what is different since the last notification.
type Change uint

// The things that change.
const (
	FrontChanged    Change = 1 << iota // another document is in front, with another Buffer
	TextChanged                        // the text of the document in front
	StateChanged                       // State
	ListChanged                        // List or RecentlyDeleted
	VersionsChanged                    // the earlier versions of the document in front
)

// Has reports whether c includes any of the given changes.
func (c Change) Has(some Change) bool { return c&some != 0 }

// Workspace is the documents of one window.
type Workspace struct {
	profile *store.Profile
	clock   clockwork.Clock
	watcher *docsync.Watcher
	inbox   *inbox
	errands lane // what the user asks of any document: rename, delete, restore, erase

	// The owner's alone.
	documents map[string]*document // all that have been in front, by store.Key
	front     *document
	list      *list
	settings  settings
	// stopOpening is set while the next document is being looked for.
	stopOpening context.CancelFunc
	underWay    int // jobs that Shutdown waits for
	stopped     bool

	notify    func(Change)
	changes   Change // not yet notified
	published State
}

// Start opens a workspace on a target, and blocks until the document is in
// front and its lock decided. So an error can be reported before there is a
// window. Follow it with Attach, and in the end with Shutdown.
func Start(profile *store.Profile, clock clockwork.Clock, target Target) (*Workspace, error) {
	w := &Workspace{profile: profile, clock: clock, documents: map[string]*document{}}
	w.inbox = newInbox(w.publish)
	w.list = newList(w)
	w.watcher = docsync.Watch(profile)
	w.loadSettings()

	var opened bool
	var err error
	w.Open(target, func(result error) { opened, err = true, result })
	w.inbox.pump(nil, func() bool { return opened && w.settings.values != nil })
	if err != nil {
		w.watcher.Close()
		return nil, err
	}
	go w.forwardNotices()
	w.list.readAll(w.tidy)
	return w, nil
}

// Attach connects the owner's event loop. Post must have the owner call its
// argument soon; it is itself called on other goroutines. From then on notify
// tells the owner what has changed, and may call any method but Shutdown.
func (w *Workspace) Attach(post func(func()), notify func(Change)) {
	w.notify = notify
	w.inbox.attach(post)
}

// Buffer returns the text of the document in front. Editing it is all that it
// takes to store it. It refuses edits with ErrOpening or ErrViewOnly.
func (w *Workspace) Buffer() *buffer.Buffer { return w.front.buffer }

// FocusGained compares everything, since notifications can be missed.
func (w *Workspace) FocusGained() {
	w.noticed(docsync.Notice{Everything: true, Order: true})
	w.front.kind.focus()
	w.front.askWhoHolds()
}

// FocusLost tries at once to store what is still waiting for another attempt.
func (w *Workspace) FocusLost() {
	for _, d := range w.documents {
		d.kick()
	}
}

func (w *Workspace) forwardNotices() {
	for notice := range w.watcher.Notices() {
		w.inbox.send(func() { w.noticed(notice) })
	}
}

func (w *Workspace) noticed(notice docsync.Notice) {
	if w.stopped {
		return
	}
	if notice.Concerns(w.front.id) {
		w.front.look()
	}
	w.list.noticed(notice)
}

// tidy lets expired documents go. What it cannot do, the next start tries again.
func (w *Workspace) tidy() {
	do(w, aside(), w.profile.Tidy, w.noteProfileError)
}

// publish tells the owner's listener what has changed.
func (w *Workspace) publish() {
	if w.front == nil || w.stopped {
		return
	}
	if state := w.State(); state != w.published {
		w.published = state
		w.changes |= StateChanged
	}
	changes := w.changes
	w.changes = 0
	if changes != 0 && w.notify != nil {
		w.notify(changes)
	}
}

// reply prepares a caller's callback: it comes after the notification, and not
// at all once the window is gone.
func (w *Workspace) reply(done func(error)) func(error) {
	return func(err error) {
		w.publish()
		if done != nil && !w.stopped {
			done(err)
		}
	}
}

// replyWith is reply for a callback with a result.
func replyWith[T any](w *Workspace, done func(T, error)) func(T, error) {
	return func(result T, err error) { w.reply(func(error) { done(result, err) })(err) }
}

// alarm is a timer that calls on the owner, and is set at most once at a time.
type alarm struct{ timer clockwork.Timer }

func (a *alarm) isSet() bool { return a.timer != nil }

// set does nothing if the alarm is set already.
func (a *alarm) set(w *Workspace, delay time.Duration, ring func()) {
	if a.isSet() {
		return
	}
	a.timer = w.clock.AfterFunc(delay, func() {
		w.inbox.send(func() {
			if a.timer = nil; !w.stopped {
				ring()
			}
		})
	})
}

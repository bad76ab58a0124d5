// Package workspace is one window without its pixels: the document in front,
// whether it may be edited, and when to store it or look at it again. The rules
// about documents are in package library; this package only decides.
//
// It has three parts. The machine (machine.go and the files named after its
// concerns) takes events and asks for work, and touches no disk, network or
// clock. The jobs (jobs*.go) are that work, as blocking calls of the library.
// The driver (driver.go) runs them, and brings their outcomes back as events.
//
// A Workspace belongs to one goroutine, its owner: the UI thread. Only Start and
// Shutdown block. A method's done callback runs on the owner, once, with State
// already up to date. It may run before the method returns, and may be nil if it
// takes only an error.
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
// the library and the packages below it.
var (
	ErrOpening       = errors.New("the document is being opened")
	ErrViewOnly      = errors.New("the document is open elsewhere")
	ErrNotSaved      = errors.New("the latest edits are not saved")
	ErrUnsent        = errors.New("changes to a shared document have not reached its server")
	ErrDeleted       = library.ErrDeleted
	ErrNoSource      = library.ErrNoSource
	ErrOutsideChange = library.ErrOutsideChange
	ErrShared        = library.ErrShared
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
	machine *machine
	driver  *driver
	watcher *docsync.Watcher

	notify    func(Change)
	published State
	handling  bool // the machine is at an event
}

// Start opens a workspace on a target, and blocks until the document is in
// front and its lock decided. So an error can be reported before there is a
// window. Follow it with Attach, and in the end with Shutdown.
func Start(profile *store.Profile, clock clockwork.Clock, target Target) (*Workspace, error) {
	lib := library.New(profile)
	w := &Workspace{watcher: docsync.Watch(profile)}
	w.driver = newDriver(lib, clock, w.handle)
	w.machine = newMachine(lib, w.driver)

	var opened bool
	var err error
	w.Open(target, func(result error) { opened, err = true, result })
	w.driver.runUntil(nil, func() bool { return opened && w.machine.settings.values != nil })
	if err != nil {
		w.watcher.Close()
		return nil, err
	}
	go func() {
		for notice := range w.watcher.Notices() {
			w.driver.send(noticed(notice))
		}
	}()
	// This waits for the event loop, so that reading all other documents does not slow the first frame.
	w.driver.send(request((*machine).started))
	return w, nil
}

// Attach connects the owner's event loop. Post must have the owner call its
// argument soon; it is itself called on other goroutines. From then on notify
// tells the owner what has changed, and may call any method but Shutdown.
func (w *Workspace) Attach(post func(func()), notify func(Change)) {
	w.notify = notify
	w.driver.attach(post)
}

// request is the event of a call by the owner.
type request func(*machine)

func (r request) apply(m *machine) { r(m) }

func (w *Workspace) request(r request) { w.handle(r) }

// handle is the one way into the machine. It starts the work that follows from
// an event, tells the owner what has changed, and then answers its calls.
func (w *Workspace) handle(e event) {
	m := w.machine
	if w.handling {
		e.apply(m) // An observer of the buffer has called. The outer event does the rest.
		return
	}
	w.handling, m.now = true, w.driver.clock.Now()
	e.apply(m)
	m.advance()
	w.handling = false
	work := m.takeWork()
	w.driver.start(work)
	if m.stopped {
		return
	}
	if m.front != nil {
		if state := m.state(); state != w.published {
			w.published, work.changes = state, work.changes|StateChanged
		}
	}
	if work.changes != 0 && w.notify != nil {
		w.notify(work.changes)
	}
	for _, r := range work.replies {
		r.done(r.err)
	}
}

// State returns the present state; after Shutdown, the last one.
func (w *Workspace) State() State {
	if w.machine.stopped {
		return w.published
	}
	return w.machine.state()
}

// Buffer returns the text of the document in front. Editing it is all that it
// takes to store it. It refuses edits with ErrOpening or ErrViewOnly.
func (w *Workspace) Buffer() *buffer.Buffer { return w.machine.front.doc.buffer }

// FocusGained compares everything, since notifications can be missed.
func (w *Workspace) FocusGained() {
	w.request(func(m *machine) {
		noticed{Everything: true, Order: true}.apply(m)
		fileTouched{m.front}.apply(m)
	})
}

// FocusLost tries at once to store what is still waiting for another attempt.
func (w *Workspace) FocusLost() { w.request((*machine).storeAll) }

// shutdownWait lets one wait for a busy file run out.
const shutdownWait = store.MaxWait + 500*time.Millisecond

// Shutdown stores what is left and lets go of all locks. Call it after the event
// loop has ended, and never from a callback of this package. It blocks, needs no
// Post, and calls nobody back.
//
// Text that cannot be stored is rescued, and the next window offers it. If it
// had to leave the profile for that, the error is a *library.RescueError.
func (w *Workspace) Shutdown() error {
	m := w.machine
	w.driver.attach(nil)
	if m.stopped {
		return nil
	}
	w.published, w.handling = m.state(), false // It may be a panic that has ended the loop.
	w.request((*machine).stop)
	w.watcher.Close()
	// On real time: the clock of a test must not be able to hang it.
	w.driver.runUntil(time.After(shutdownWait), w.driver.idle)

	var failures []error
	for _, d := range m.documents {
		for _, text := range d.unkept {
			failures = append(failures, m.library.Rescue(d.entry, text.String()))
		}
		if d.atRisk() {
			failures = append(failures, m.library.Rescue(d.entry, d.buffer.String()))
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), SendWait)
	defer cancel()
	for _, s := range m.sharedDocuments() {
		for _, c := range s.clients() {
			c.Settle(ctx)
			c.Stop()
			// Typing that could not be stored was rescued like any document's.
			if err := c.close(); !s.doc.atRisk() && !errors.Is(err, store.ErrNotFound) {
				failures = append(failures, err)
			}
		}
	}
	return errors.Join(failures...)
}

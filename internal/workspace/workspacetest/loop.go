// Package workspacetest runs workspaces without a window, for tests.
package workspacetest

import (
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/store"
	"werkbaum/internal/workspace"
)

// patience is generous, since only a failing test waits for it.
const patience = 30 * time.Second

// Loop is an event loop that runs only when it is asked to, on the goroutine
// that asks. That goroutine is the owner of every workspace on the loop, and
// between its waits no result is delivered, so a test can stage any race.
type Loop struct {
	arrived chan struct{}

	mu    sync.Mutex
	calls []func()
}

// NewLoop returns a loop without workspaces.
func NewLoop() *Loop { return &Loop{arrived: make(chan struct{}, 1)} }

// Post queues a call, from any goroutine.
func (l *Loop) Post(call func()) {
	l.mu.Lock()
	l.calls = append(l.calls, call)
	l.mu.Unlock()
	select {
	case l.arrived <- struct{}{}:
	default:
	}
}

func (l *Loop) step() bool {
	l.mu.Lock()
	if len(l.calls) == 0 {
		l.mu.Unlock()
		return false
	}
	call := l.calls[0]
	l.calls = l.calls[1:]
	l.mu.Unlock()
	call()
	return true
}

// Run runs the loop until the condition holds, and reports whether it did in
// time. The condition may be about anything: it is polled too.
func (l *Loop) Run(limit time.Duration, condition func() bool) bool {
	poll := time.NewTicker(5 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(limit); !condition(); {
		if time.Now().After(deadline) {
			return false
		}
		if l.step() {
			continue
		}
		select {
		case <-l.arrived:
		case <-poll.C:
		}
	}
	return true
}

// Until is Run for a test, which fails with what it was waiting for.
func (l *Loop) Until(t testing.TB, what string, condition func() bool) {
	t.Helper()
	if !l.Run(patience, condition) {
		t.Fatalf("waited in vain for: %s", what)
	}
}

// Call starts an operation and returns the error that it ends with:
//
//	err := loop.Call(t, w.TakeVersion)
func (l *Loop) Call(t testing.TB, operation func(done func(error))) (err error) {
	t.Helper()
	finished := false
	operation(func(result error) { finished, err = true, result })
	l.Until(t, "the operation to end", func() bool { return finished })
	return err
}

// Start starts a workspace on the loop, and shuts it down when the test ends.
// Notify may be nil.
func (l *Loop) Start(t testing.TB, profile *store.Profile, clock clockwork.Clock, target workspace.Target, notify func(workspace.Change)) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Start(profile, clock, target)
	if err != nil {
		t.Fatal(err)
	}
	w.Attach(l.Post, notify)
	t.Cleanup(func() {
		if err := w.Shutdown(); err != nil {
			t.Error(err)
		}
	})
	return w
}

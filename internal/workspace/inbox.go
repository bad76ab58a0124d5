package workspace

import (
	"sync"
	"time"
)

// inbox carries results from any goroutine to the owner, in order. While the
// event loop runs, the loop empties it; before and after, the owner does.
type inbox struct {
	arrived chan struct{} // holds a token while calls may be waiting
	settled func()        // runs on the owner after each call

	// running is held while calls run. A loop that has ended may run what is
	// posted to it on any goroutine, and that must not meet the final flush.
	running sync.Mutex

	mu    sync.Mutex
	calls []func()
	post  func(func()) // nil while no loop runs
}

func newInbox(settled func()) *inbox {
	return &inbox{arrived: make(chan struct{}, 1), settled: settled}
}

// send has the owner make the call. It never waits, and never makes it itself.
func (b *inbox) send(call func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.calls = append(b.calls, call)
	if len(b.calls) == 1 {
		b.wake()
	}
}

func (b *inbox) wake() {
	if b.post != nil {
		go b.post(b.deliver)
		return
	}
	select {
	case b.arrived <- struct{}{}:
	default:
	}
}

// attach leaves the emptying to an event loop; nil takes it back.
func (b *inbox) attach(post func(func())) {
	b.running.Lock()
	defer b.running.Unlock()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.post = post
	b.wake()
}

func (b *inbox) deliver() {
	b.running.Lock()
	defer b.running.Unlock()
	b.mu.Lock()
	attached := b.post != nil
	b.mu.Unlock()
	if attached {
		b.empty()
	}
}

func (b *inbox) empty() {
	b.mu.Lock()
	calls := b.calls
	b.calls = nil
	b.mu.Unlock()
	for _, call := range calls {
		call()
		b.settled()
	}
}

// pump stands in for the event loop until done, or until the deadline if there is one.
func (b *inbox) pump(deadline <-chan time.Time, done func() bool) {
	for b.empty(); !done(); b.empty() {
		select {
		case <-b.arrived:
		case <-deadline:
			return
		}
	}
}

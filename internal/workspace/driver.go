package workspace

import (
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/library"
	"werkbaum/internal/live"
	"werkbaum/internal/live/roster"
)

// driver does a machine's work, and is the only part of this package with
// goroutines and a clock. Each queue has a goroutine while it has jobs, so a job
// that hangs holds up its own document and no other.
type driver struct {
	library *library.Library
	clock   clockwork.Clock
	handler func(event) // runs on the owner

	// delivering is held while the event loop hands over events. A loop that has
	// ended may run what was posted to it on any goroutine, and that must not
	// meet the last writes.
	delivering sync.Mutex
	arrived    chan struct{} // holds a token while events may be waiting

	mutex  sync.Mutex
	queues map[string][]job // the first of each is running
	timers map[event]bool
	events []event
	post   func(func()) // nil while no event loop runs
}

func newDriver(lib *library.Library, clock clockwork.Clock, handler func(event)) *driver {
	return &driver{
		library: lib, clock: clock, handler: handler,
		arrived: make(chan struct{}, 1), queues: map[string][]job{}, timers: map[event]bool{},
	}
}

func (d *driver) start(w work) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, next := range w.jobs {
		d.enqueue(next)
	}
	for _, t := range w.timers {
		if !d.timers[t.event] {
			d.timers[t.event] = true
			d.clock.AfterFunc(t.delay, func() { d.send(timerRang{t.event, d}) })
		}
	}
	for _, next := range w.watches {
		go next.watch(d.clock, d.send)
	}
}

// timerRang frees a timer only on the owner, so that one event is never due twice.
type timerRang struct {
	event  event
	driver *driver
}

func (t timerRang) apply(m *machine) {
	delete(t.driver.timers, t.event)
	if !m.stopped {
		t.event.apply(m)
	}
}

func (d *driver) enqueue(next job) {
	jobs := d.queues[next.queue]
	// A job may overtake only those that are themselves about the newest of something.
	for i := len(jobs) - 1; i > 0 && next.newest != "" && jobs[i].newest != ""; i-- {
		if jobs[i].newest == next.newest {
			jobs[i] = next
			return
		}
	}
	if d.queues[next.queue] = append(jobs, next); len(jobs) == 0 {
		go d.work(next)
	}
}

func (d *driver) work(next job) {
	for queue := next.queue; ; {
		next.task.run(d.library)
		d.mutex.Lock()
		d.add(next.task)
		jobs := d.queues[queue]
		if jobs[0] = (job{}); len(jobs) == 1 {
			delete(d.queues, queue)
			d.mutex.Unlock()
			return
		}
		d.queues[queue], next = jobs[1:], jobs[1]
		d.mutex.Unlock()
	}
}

// idle reports whether all jobs are done, and their outcomes handled.
func (d *driver) idle() bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return len(d.queues) == 0 && len(d.events) == 0
}

// send has the owner handle an event. Any goroutine may call it, and it never waits.
func (d *driver) send(e event) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.add(e)
}

func (d *driver) add(e event) {
	if d.events = append(d.events, e); len(d.events) == 1 {
		d.wake()
	}
}

func (d *driver) wake() {
	if d.post != nil {
		go d.post(d.deliverIfAttached)
		return
	}
	select {
	case d.arrived <- struct{}{}:
	default:
	}
}

// attach leaves the delivery of events to an event loop; nil takes it back.
func (d *driver) attach(post func(func())) {
	d.delivering.Lock()
	defer d.delivering.Unlock()
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.post = post
	d.wake()
}

func (d *driver) deliverIfAttached() {
	d.delivering.Lock()
	defer d.delivering.Unlock()
	d.mutex.Lock()
	attached := d.post != nil
	d.mutex.Unlock()
	if attached {
		d.deliver()
	}
}

// deliver takes one event at a time, so that a panic in the owner loses no other before Shutdown.
func (d *driver) deliver() {
	d.mutex.Lock()
	for range len(d.events) {
		next := d.events[0]
		d.events[0], d.events = nil, d.events[1:]
		d.mutex.Unlock()
		d.handler(next)
		d.mutex.Lock()
	}
	if len(d.events) > 0 {
		d.wake()
	}
	d.mutex.Unlock()
}

// runUntil stands in for the event loop until done, or until the deadline if there is one.
func (d *driver) runUntil(deadline <-chan time.Time, done func() bool) {
	for d.deliver(); !done(); d.deliver() {
		select {
		case <-d.arrived:
		case <-deadline:
			return
		}
	}
}

func (d *driver) handleNow(e event) { d.handler(e) }

func (d *driver) connect(address live.Address, identity *roster.Identity, name string, news event) *live.Session {
	config := live.Config{Address: address, Clock: d.clock, Save: identity.Save, Wake: func() { d.send(news) }}
	return live.Start(config, identity.Start, name)
}

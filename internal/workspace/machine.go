package workspace

import (
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/docsync"
	"werkbaum/internal/library"
	"werkbaum/internal/live"
	"werkbaum/internal/live/roster"
	"werkbaum/internal/store"
)

// machine is all that a window knows. Events change it, and it asks for work.
//
// What it is doing can be read from three places: the front's Access
// (front.go), each document's operations (operation.go), and whether it is
// opening another document or closing (open.go).
type machine struct {
	library *library.Library // only to make values; its blocking calls are for jobs
	ports   ports
	now     time.Time // of the event

	documents map[string]*document // all that have been in front, by store.Key
	front     *front
	opening   *opening // nil unless the next document is being looked for
	closings  []*closing
	stopped   bool

	list     list
	settings settings
	// profileErr, gaveWay and rescued are for State.
	profileErr error
	gaveWay    int
	rescued    []library.Rescued

	work work // not yet taken by the driver
}

// ports are the two things that cannot wait until an event is over.
type ports interface {
	// handleNow takes an edit from the buffer, which is no call of the Workspace.
	handleNow(event)
	// connect starts a client of a shared document. That is a machine with a
	// driver of its own, and sends the event when it has news.
	connect(address live.Address, identity *roster.Identity, name string, news event) *live.Session
}

// event is something that has happened: a call by the owner, an edit, the end
// of a job, a timer, or news from a watch.
type event interface{ apply(*machine) }

// work is what a machine wants done.
type work struct {
	jobs    []job
	timers  []timer
	watches []watch
	replies []reply
	changes Change
}

// job is a blocking call. Those of one queue run in order, and their outcomes
// arrive in that order.
type job struct {
	queue string
	// newest, if set, lets it take the place of a waiting job with the same value.
	newest string
	task   task
}

// task keeps what run finds out in itself, and comes back as the event.
type task interface {
	run(*library.Library)
	event
}

// timer sends an event later, unless an equal one is on its way.
type timer struct {
	delay time.Duration
	event event
}

// watch sends events until the document leaves the front.
type watch interface {
	watch(clock clockwork.Clock, send func(event))
}

// reply answers a call by the owner.
type reply struct {
	done func(error)
	err  error
}

// The queues besides each document's own two.
const (
	listQueue     = "/list"
	settingsQueue = "/settings"
	tidyQueue     = "/tidy"
	incomingQueue = "/incoming"
)

// storeQueue is for all reads and writes of a document's file in the profile.
// So the machine has heard of all its own earlier writes when it hears of a read.
func storeQueue(id string) string { return store.Key(id) }

// sourceQueue is for a document's file or server, so that a slow drive or
// network never delays storing a key.
func sourceQueue(id string) string { return store.Key(id) + "/source" }

func newMachine(lib *library.Library, ports ports) *machine {
	m := &machine{library: lib, ports: ports, documents: map[string]*document{}}
	m.list = list{m: m, entries: map[string]store.Entry{}, updated: map[string]int{}}
	m.settings = settings{m: m, unstored: map[string]string{}}
	m.run(settingsQueue, &readSettings{})
	return m
}

func (m *machine) run(queue string, t task) { m.runNewest(queue, "", t) }

func (m *machine) runNewest(queue, of string, t task) {
	m.work.jobs = append(m.work.jobs, job{queue, of, t})
}

func (m *machine) after(delay time.Duration, e event) {
	m.work.timers = append(m.work.timers, timer{delay, e})
}

func (m *machine) reply(done func(error), err error) {
	if done != nil {
		m.work.replies = append(m.work.replies, reply{done, err})
	}
}

func (m *machine) takeWork() work {
	taken := m.work
	m.work = work{}
	return taken
}

// started does what the first document did not have to wait for.
func (m *machine) started() {
	m.run(tidyQueue, &takeRescued{})
	m.list.readAll()
	m.run(tidyQueue, &chore{do: func(lib *library.Library) error { return lib.Profile().Tidy() }})
}

func (m *machine) stop() {
	m.stopped = true
	m.cancelOpen()
	m.front.leave()
	m.storeAll()
}

func (m *machine) storeAll() {
	for _, d := range m.documents {
		d.store()
	}
}

// noticed says where other processes, or this one, have written.
type noticed docsync.Notice

func (n noticed) apply(m *machine) {
	if m.stopped {
		return
	}
	if docsync.Notice(n).Concerns(m.front.doc.ID) {
		m.front.look(reply{})
	}
	if n.Everything {
		m.list.readAll()
	} else if n.Order {
		m.list.readOrder()
	}
	for _, key := range n.Keys {
		if key != store.Key(m.front.doc.ID) {
			m.list.read(key, reply{})
		}
	}
}

func (c *call) apply(m *machine) { m.reply(c.done, c.err) }

func (c *chore) apply(m *machine) {
	if c.err != nil {
		m.profileErr = c.err
	}
}

func (t *takeRescued) apply(m *machine) {
	if m.rescued = t.found; t.err != nil {
		m.profileErr = t.err
	}
}

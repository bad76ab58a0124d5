package live

import (
	"slices"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/plain"
)

// The client's timing.
const (
	SendDelay  = 600 * time.Millisecond // without typing
	RetryDelay = 5 * time.Second        // after a failure
	Patience   = 30 * time.Second       // until the watchdog warns
	// maxHold sends the work of somebody who never pauses.
	maxHold = 5 * time.Second
	// minPoll keeps a server that will not hold a poll from causing a tight loop.
	minPoll = time.Second
)

// Connection is how a writer stands with the server.
type Connection int

// The states of the connection.
const (
	Connecting Connection = iota // not heard yet
	Online
	Offline // the last request failed; it is tried again
	Stopped // the server lacks the document, or has it too large; only Reconnect tries again
)

// Status is what a window shows of a shared document.
type Status struct {
	Connection Connection
	// Problem is why the connection is down, or why the work is not taken:
	// ErrNotFound, ErrTooLong, one of plain's limits, a StatusError or the network's error.
	Problem  error
	NotSaved error // the last write to the profile failed, so nothing new is sent
	Unsent   bool  // there is work that the server has not confirmed
	Overdue  bool  // and there has been for longer than Patience
	Deleted  bool  // on the server; sending waits until it is restored
	// Merged is set while a conflict is open, and nothing moves until it is resolved.
	Merged *change.Merged
	// By names the others who wrote what came in last, or what the conflict is with, if that is known.
	By string
}

// Stuck reports whether there is work that cannot go for now.
func (s Status) Stuck() bool {
	return s.Unsent && (s.Problem != nil || s.Deleted || s.Merged != nil)
}

// Work is what a machine wants done. Report the outcome of the save to Saved,
// of each request to Answered and of the merge to Merged, and call Step after anything at all.
type Work struct {
	Save     *Save
	Requests []Request
	Merging  *Merging
	Wake     time.Time // call Step then at the latest; zero for no need
}

// Machine does the duties of one writer on one document. It has no I/O, clock
// or goroutine: the same calls always give the same work.
type Machine struct {
	state State
	name  string

	merging  bool     // a Merging is out
	conflict *Merging // the last one, if it found conflicts
	trail    *change.Trail
	authors  []Event // the others' versions after the shadow before this one

	saved       State // the newest state known to be durable
	saving      *Save
	rescues     []Rescue // not yet durable
	rescuedEver int
	rescued     string // the last text rescued before a reload, which may be tried often
	notSaved    error
	saveAgain   time.Time

	connection Connection
	problem    error
	refusal    error // why the unsent work is not taken
	polling    bool
	calling    bool // a request other than the poll is out
	reload     bool // the shadow is not to be trusted
	verify     bool // a server that was away may have come back from a backup
	// unverified is the editor's text from before the changes that such a server has sent since.
	unverified string
	rejections int // 422s since the last accepted patch
	server     serverKind
	doubt      doubt
	setback    Setback // not taken yet

	callAgain, pollAgain, sendAgain time.Time
	sendAt                          time.Time // when the latest typing is due
	heldSince                       time.Time // of the oldest typing that is not in a patch
	unsentSince, launched, polled   time.Time
}

// serverKind says whether repeating a patch is safe whatever happened since.
type serverKind int

const (
	unidentified serverKind = iota
	remembering
	forgetful // the web editor's backend keeps seq in memory only
)

// doubt is what is known about earlier attempts to send the patch in flight.
type doubt int

const (
	noDoubt        doubt = iota // none of them made a version
	mayHaveArrived              // one was not answered
	metNotFound                 // the last got a 404, which the feed has to explain
)

// NewMachine takes over a writer's state, new or stored.
func NewMachine(state State, now time.Time) *Machine {
	m := &Machine{state: state, reload: state.Version == 0, sendAt: now}
	if state.Flight != nil {
		m.doubt = mayHaveArrived
	}
	return m
}

// State returns the present state. Its Text is what the editor must show.
func (m *Machine) State() State { return m.state }

// Durable reports whether all that the machine knows is in the profile.
func (m *Machine) Durable() bool { return m.state == m.saved && len(m.rescues) == 0 }

// Status tells how the writer stands.
func (m *Machine) Status(now time.Time) Status {
	status := Status{
		Connection: m.connection, Problem: m.problem, NotSaved: m.notSaved,
		Unsent: !m.unsentSince.IsZero(), Deleted: m.state.Deleted, By: m.by(),
	}
	if m.conflict != nil {
		status.Merged = m.conflict.merged
	}
	if status.Unsent && status.Problem == nil {
		status.Problem = m.refusal
	}
	status.Overdue = status.Unsent && now.Sub(m.unsentSince) >= Patience
	return status
}

// SetName sets the name that others see with this writer's changes.
func (m *Machine) SetName(name string) { m.name = Truncate(name, MaxName) }

// Edit tells of a change that the user made.
func (m *Machine) Edit(text string, now time.Time) {
	m.state.Text = text
	if m.heldSince.IsZero() {
		m.heldSince = now
	}
	m.sendAt = earliest(now.Add(SendDelay), m.heldSince.Add(maxHold))
	m.watch(now)
}

// Flush sends the unsent work without waiting for a pause in typing.
func (m *Machine) Flush(now time.Time) { m.sendAt = now }

// MarkMilestone has the server keep the present text for good.
func (m *Machine) MarkMilestone(now time.Time) {
	m.state.Milestone = true
	m.watch(now)
	m.Flush(now)
}

func (m *Machine) rescue(text string, reason RescueReason) {
	m.rescues = append(m.rescues, Rescue{text, reason})
	m.rescuedEver++
}

// Reconnect tries again at once, also after the server said that it lacks the document.
func (m *Machine) Reconnect() {
	if m.connection != Online {
		m.connection, m.problem = Connecting, nil
	}
	m.callAgain, m.pollAgain, m.sendAgain = time.Time{}, time.Time{}, time.Time{}
}

// Saved reports the outcome of the last Work's Save.
func (m *Machine) Saved(err error, now time.Time) {
	if m.notSaved = err; err == nil {
		m.saved, m.rescues = m.saving.State, m.rescues[len(m.saving.Rescues):]
	} else {
		m.saveAgain = now.Add(time.Second)
	}
	m.saving = nil
}

// Step returns what is to be done now.
func (m *Machine) Step(now time.Time) Work {
	m.lookAtTyping(now)
	m.watch(now)
	work := Work{Merging: m.nextMerging(now)}
	if m.saving == nil && !m.Durable() && !now.Before(m.saveAgain) {
		m.saving = &Save{m.state, slices.Clone(m.rescues)}
		work.Save = m.saving
	}
	if request, ok := m.nextCall(now); ok {
		m.calling = true
		work.Requests = append(work.Requests, request)
	}
	if request, ok := m.nextPoll(now); ok {
		m.polling = true
		work.Requests = append(work.Requests, request)
	}
	for _, moment := range []time.Time{m.sendAt, m.sendAgain, m.callAgain, m.pollAgain, m.saveAgain, m.unsentSince.Add(Patience)} {
		if moment.After(now) {
			work.Wake = earliest(work.Wake, moment)
		}
	}
	return work
}

func (m *Machine) watch(now time.Time) {
	if !m.state.Unsent() {
		m.unsentSince, m.refusal = time.Time{}, nil
	} else if m.unsentSince.IsZero() {
		m.unsentSince = now
	}
}

// lookAtTyping puts the unsent work into a patch once it is due and can go.
func (m *Machine) lookAtTyping(now time.Time) {
	s := &m.state
	if now.Before(m.sendAt) {
		return
	}
	if !s.Unsent() {
		m.heldSince = time.Time{}
		return
	}
	blocked := s.Flight != nil || s.Fork != nil || s.Deleted || m.reload || m.calling
	if !blocked && m.connection == Online && !now.Before(m.sendAgain) {
		m.launch(now)
	}
}

func (m *Machine) launch(now time.Time) {
	s := &m.state
	m.heldSince = time.Time{}
	if Exceeds(plain.WithLF(s.Text), MaxText) {
		m.refusal = ErrTooLong
		return
	}
	s.Seq++
	s.Flight = s.patch(m.name)
	s.Milestone, m.doubt, m.launched = false, noDoubt, now
}

func (m *Machine) nextCall(now time.Time) (Request, bool) {
	s := &m.state
	switch {
	case m.calling || m.connection == Stopped || s.Fork != nil || now.Before(m.callAgain):
		return Request{}, false
	case s.Flight == nil:
		return Request{Purpose: Load, Since: max(s.Version, s.Heard)}, (m.reload || m.verify || s.TitleStale) && !s.Deleted
	case m.doubt == mayHaveArrived && m.server == unidentified:
		return Request{Purpose: Identify}, true
	case m.doubt == mayHaveArrived && m.server == forgetful, m.doubt == metNotFound:
		return Request{Purpose: Trace, Since: s.Version}, true
	}
	// Sent before it is durable, a crash would have the work sent again under a new seq.
	return Request{Purpose: Send, Patch: *s.Flight}, m.saved.Flight == s.Flight
}

// nextPoll leaves a poll that is out alone while a patch goes: the patch ends it.
func (m *Machine) nextPoll(now time.Time) (Request, bool) {
	s := &m.state
	request := Request{Purpose: Poll, Since: min(s.Heard, s.Version)}
	if m.connection == Online {
		request.Wait = MaxWait
	}
	// During a conflict a poll serves only to learn whether the server is there,
	// and who wrote the other text.
	deciding := s.Fork != nil && m.connection == Online && s.Heard >= s.Version
	paused := m.polling || m.calling || s.Flight != nil || deciding || m.reload && !s.Deleted
	if paused || m.connection == Stopped || now.Before(m.pollAgain) {
		return request, false
	}
	m.polled = now
	return request, true
}

// earliest ignores a zero first argument.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || b.Before(a) {
		return b
	}
	return a
}

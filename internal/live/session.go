package live

import (
	"context"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/change"
)

// Config is what a session needs from its owner.
type Config struct {
	Address Address
	Client  Client
	Clock   clockwork.Clock
	// Save makes a state durable. It runs on another goroutine, one call at a time.
	Save func(Save) error
	// Wake asks the owner to call Pump. It is called on any goroutine, and must not wait.
	Wake func()
}

// Session runs a [Machine] on a real network, disk and clock.
//
// One goroutine owns it, the one that owns the editor's text. No method but
// Settle and Sync waits. The text changes only in Pump and Settle and by
// Resolve, so a merge never races with typing: show State().Text after them.
type Session struct {
	config  Config
	machine *Machine
	timer   clockwork.Timer
	ctx     context.Context
	cancel  context.CancelFunc
	journal journal
	// outcomes has room for all that can be out at once: a save, a poll, a call and a merge.
	outcomes chan func(now time.Time)
	due      chan struct{} // the timer fired
}

// Start begins to send and receive as the writer whose state this is.
func Start(config Config, state State, name string) *Session {
	s := &Session{config: config, machine: NewMachine(state, config.Clock.Now()), outcomes: make(chan func(time.Time), 4), due: make(chan struct{}, 1)}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.journal.save = config.Save
	s.machine.SetName(name)
	s.step()
	return s
}

// State is [Machine.State].
func (s *Session) State() State { return s.machine.State() }

// Trail is [Machine.Trail].
func (s *Session) Trail() *change.Trail { return s.machine.Trail() }

// Status is [Machine.Status].
func (s *Session) Status() Status { return s.machine.Status(s.config.Clock.Now()) }

// Do lets change act on the machine. The work that follows starts with the next
// Pump, which Do asks for.
func (s *Session) Do(change func(m *Machine, now time.Time)) {
	change(s.machine, s.config.Clock.Now())
	s.record()
	s.config.Wake()
}

// Pump takes in what has happened since the last call.
func (s *Session) Pump() {
	for s.ctx.Err() == nil && len(s.outcomes) > 0 {
		(<-s.outcomes)(s.config.Clock.Now())
	}
	s.step()
}

// TakeSetback is [Machine.TakeSetback].
func (s *Session) TakeSetback() Setback { return s.machine.TakeSetback() }

// Durable is [Machine.Durable].
func (s *Session) Durable() bool { return s.machine.Durable() }

// Resting reports whether the work is stored and sent, or unable to go for now.
func (s *Session) Resting() bool {
	status := s.Status()
	return status.NotSaved != nil || s.Durable() && (!status.Unsent || status.Stuck())
}

// Settle sends the unsent work now, and waits until the session rests or ctx ends.
func (s *Session) Settle(ctx context.Context) {
	s.machine.Flush(s.config.Clock.Now())
	for s.Pump(); !s.Resting(); s.step() {
		select {
		case outcome := <-s.outcomes:
			outcome(s.config.Clock.Now())
		case <-s.due:
		case <-ctx.Done():
			return
		}
	}
}

// Sync returns once the state as of the owner's last call is durable. Any
// goroutine may call it.
func (s *Session) Sync() error { return s.journal.sync() }

// Stop ends the session for good. Answers that are still on their way reach
// nothing. Follow it with Sync.
func (s *Session) Stop() {
	s.cancel()
	s.setTimer(time.Time{})
}

func (s *Session) step() {
	if s.ctx.Err() != nil {
		return
	}
	m := s.machine
	work := m.Step(s.config.Clock.Now())
	s.record()
	if work.Save != nil {
		go func() {
			err := s.Sync()
			s.outcomes <- func(now time.Time) { m.Saved(err, now) }
			s.config.Wake()
		}()
	}
	if work.Merging != nil {
		go func() {
			work.Merging.Do()
			s.outcomes <- func(time.Time) { m.Merged(work.Merging) }
			s.config.Wake()
		}()
	}
	for _, request := range work.Requests {
		go func() {
			answer := s.config.Client.Do(s.ctx, s.config.Address, request)
			if s.ctx.Err() == nil {
				s.outcomes <- func(now time.Time) { s.machine.Answered(answer, now) }
				s.config.Wake()
			}
		}()
	}
	s.setTimer(work.Wake)
}

func (s *Session) record() {
	m := s.machine
	s.journal.newest.Store(&entry{Save{m.state, m.rescues}, m.rescuedEver})
}

func (s *Session) setTimer(at time.Time) {
	if s.timer != nil {
		s.timer.Stop()
	}
	if !at.IsZero() {
		s.timer = s.config.Clock.AfterFunc(s.config.Clock.Until(at), s.ring)
	}
}

func (s *Session) ring() {
	select {
	case s.due <- struct{}{}:
	default:
	}
	s.config.Wake()
}

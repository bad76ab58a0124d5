package live

import (
	"context"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// Config is what a session needs from its owner.
type Config struct {
	Address Address
	Client  Client
	Clock   clockwork.Clock
	// Save makes a state durable. It runs on another goroutine, one call at a time.
	Save func(Save) error
	// Wake asks the owner to call Pump. It is called on any goroutine.
	Wake func()
}

// Session runs a [Machine] on a real network, disk and clock.
//
// One goroutine owns it, the one that owns the editor's text. No method but
// Settle and Close waits, and the text changes only inside a method, so merging
// never races with typing. After each call, show State().Text.
type Session struct {
	config  Config
	machine *Machine
	timer   clockwork.Timer
	ctx     context.Context
	cancel  context.CancelFunc
	saves   sync.WaitGroup
	// outcomes has room for all that can be out at once: a save, a poll and a call.
	outcomes chan func(now time.Time)
	due      chan struct{} // the timer fired
}

// Start begins to send and receive as the writer whose state this is.
func Start(config Config, state State, name string) *Session {
	s := &Session{config: config, machine: NewMachine(state, config.Clock.Now()), outcomes: make(chan func(time.Time), 3), due: make(chan struct{}, 1)}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.machine.SetName(name)
	s.step()
	return s
}

// State is [Machine.State].
func (s *Session) State() State { return s.machine.State() }

// Status is [Machine.Status].
func (s *Session) Status() Status { return s.machine.Status(s.config.Clock.Now()) }

// Do lets change act on the machine, and starts the work that follows from it.
func (s *Session) Do(change func(m *Machine, now time.Time)) {
	change(s.machine, s.config.Clock.Now())
	s.step()
}

// Pump takes in what has happened since the last call.
func (s *Session) Pump() {
	for s.ctx.Err() == nil && len(s.outcomes) > 0 {
		(<-s.outcomes)(s.config.Clock.Now())
	}
	s.step()
}

// Resting reports whether all is stored, and either sent or unable to go for now.
func (s *Session) Resting() bool {
	status := s.Status()
	stuck := status.Problem != nil || status.Deleted || len(status.Collisions) > 0
	return s.machine.Durable() && (!status.Unsent || stuck)
}

// Settle sends the unsent work now, and waits until the session rests or ctx ends.
func (s *Session) Settle(ctx context.Context) {
	s.Do((*Machine).Flush)
	for !s.Resting() {
		select {
		case outcome := <-s.outcomes:
			outcome(s.config.Clock.Now())
		case <-s.due:
		case <-ctx.Done():
			return
		}
		s.step()
	}
}

// Close ends the session for good and stores what is not stored yet. Answers
// that are still on their way reach nothing.
func (s *Session) Close() error {
	s.cancel()
	s.setTimer(time.Time{})
	s.saves.Wait()
	for len(s.outcomes) > 0 {
		(<-s.outcomes)(s.config.Clock.Now())
	}
	if s.machine.Durable() {
		return nil
	}
	return s.config.Save(Save{s.machine.state, s.machine.rescues})
}

func (s *Session) step() {
	if s.ctx.Err() != nil {
		return
	}
	work := s.machine.Step(s.config.Clock.Now())
	if work.Save != nil {
		s.saves.Add(1)
		go func() {
			err := s.config.Save(*work.Save)
			s.outcomes <- func(now time.Time) { s.machine.Saved(err, now) }
			s.saves.Done()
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

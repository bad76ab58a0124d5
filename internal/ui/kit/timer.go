package kit

import (
	"time"

	"github.com/jonboulle/clockwork"
)

// Timer runs a function on the UI thread after a delay. Once it is stopped or
// started anew, the earlier function never runs, even if it is already posted.
// It belongs to the UI thread, and the zero value is a stopped one.
type Timer struct{ running clockwork.Timer }

// Start takes the place of any earlier start.
func (t *Timer) Start(clock clockwork.Clock, delay time.Duration, run func()) {
	t.Stop()
	var own clockwork.Timer
	own = clock.AfterFunc(delay, func() {
		Post(func() {
			if t.running == own {
				t.running = nil
				run()
			}
		})
	})
	t.running = own
}

// Stop does nothing unless it is running.
func (t *Timer) Stop() {
	if t.Running() {
		t.running.Stop()
		t.running = nil
	}
}

// Running reports whether its function is yet to run.
func (t *Timer) Running() bool { return t.running != nil }

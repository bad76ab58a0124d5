package ui

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/ui/kit"
)

// background runs exports and imports, which the process finishes before it ends.
type background struct {
	dialogs *dialogs
	clock   clockwork.Clock
	running sync.WaitGroup
}

func (b *background) wait() { b.running.Wait() }

// run does work off the UI thread, and shows its progress if it takes
// a noticeable time. The work returns what the UI thread is to do afterwards.
func (b *background) run(title string, work func(ctx context.Context, tell func(done float64)) (then func())) {
	const noticeable = 300 * time.Millisecond
	ctx, cancel := context.WithCancel(context.Background())
	var shown *progress
	timer := b.clock.AfterFunc(noticeable, func() {
		kit.Post(func() {
			if ctx.Err() == nil {
				shown = b.dialogs.showProgress(title, cancel)
			}
		})
	})
	var percent atomic.Int32
	tell := func(done float64) {
		if now := int32(done * 100); percent.Swap(now) != now {
			kit.Post(func() { shown.advance(done) })
		}
	}
	b.running.Go(func() {
		then := work(ctx, tell)
		kit.Post(func() {
			timer.Stop()
			if cancel(); shown != nil {
				shown.end()
			}
			then()
		})
	})
}

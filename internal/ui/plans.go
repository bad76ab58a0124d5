package ui

import (
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/ui/kit"
)

// diagramWait is the longest that a frame is held back.
const diagramWait = 14 * time.Millisecond

// largestToWaitFor is the size in bytes beyond which even a key in a label takes longer than that.
const largestToWaitFor = 8 << 20

// isSmall tells whether a text's diagram is likely to be ready within diagramWait after any edit.
func isSmall(text *buffer.Snapshot) bool { return text.Len() <= 1<<20 && text.LineCount() <= 15_000 }

// plans keeps the front's reading up to date with its text.
type plans struct {
	front    *front
	clock    clockwork.Clock
	reader   *reader
	relay    relay
	diagram  *diagram.Pane
	slow     *buffer.Snapshot // the latest text that is not worth waiting for
	awaiting bool             // a wait for the diagram is posted
}

// startPlans calls show whenever the front has a new reading.
func startPlans(clock clockwork.Clock, post func(func()), front *front, pane *diagram.Pane, show func()) *plans {
	p := &plans{front: front, clock: clock, relay: newRelay(post), diagram: pane}
	p.reader = startReader(clock, p.relay.deliver, func(r reading, done func()) {
		if r.document == front.state.ID {
			front.reading = r
			show()
		}
		pane.WhenDrawn(done)
	}, func(text *buffer.Snapshot) { p.slow = text })
	return p
}

func (p *plans) read() {
	state, path := &p.front.state, ""
	if state.Can.Save {
		path = state.Source
	}
	p.reader.read(state.ID, path, p.front.text(), state.Seen, p.front.links)
}

func (p *plans) stop() { p.reader.stop() }

// awaitDiagram lets one frame show both an edit and its diagram. Fyne draws on
// a fixed tick, so a diagram that just misses a frame would come a whole one later.
func (p *plans) awaitDiagram() {
	// Fyne may run as little as one posted function for each frame, so one for each key would pile up.
	if p.awaiting || p.front.text().Len() > largestToWaitFor {
		return
	}
	p.awaiting = true
	timer := p.clock.NewTimer(diagramWait)
	kit.Post(func() {
		defer timer.Stop()
		p.awaiting = false
		p.relay.runUntil(func() bool { return p.slow == p.front.text() || p.front.isRead() && p.diagram.Settled() }, timer.Chan())
	})
}

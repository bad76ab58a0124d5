package ui

import (
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
	"werkbaum/internal/ui/kit"
)

// diagramWait is the longest that a frame is held back, and only for a small text.
const diagramWait = 14 * time.Millisecond

// isSmall tells whether a text's diagram is likely to be ready within diagramWait.
func isSmall(text *buffer.Snapshot) bool { return text.Len() <= 1<<20 && text.LineCount() <= 15_000 }

// plans keeps the front's reading up to date with its text.
type plans struct {
	front    *front
	clock    clockwork.Clock
	reader   *reader
	relay    relay
	laidOut  func() bool // whether the diagram shows the latest reading
	awaiting bool        // a wait for the diagram is posted
}

// startPlans calls show whenever the front has a new reading.
func startPlans(clock clockwork.Clock, post func(func()), front *front, laidOut func() bool, show func()) *plans {
	p := &plans{front: front, clock: clock, relay: newRelay(post), laidOut: laidOut}
	p.reader = startReader(clock, p.relay.deliver, func(r reading) {
		if r.document == front.state.ID {
			front.reading = r
			show()
		}
	})
	return p
}

func (p *plans) read() { p.reader.read(p.front.state.ID, p.front.text(), p.front.state.Seen) }
func (p *plans) stop() { p.reader.stop() }

// awaitDiagram lets one frame show both an edit and its diagram. Fyne draws on
// a fixed tick, so a diagram that just misses a frame would come a whole one later.
func (p *plans) awaitDiagram() {
	// Fyne may run as little as one posted function for each frame, so one for each key would pile up.
	if p.awaiting || !isSmall(p.front.text()) {
		return
	}
	p.awaiting = true
	timer := p.clock.NewTimer(diagramWait)
	kit.Post(func() {
		defer timer.Stop()
		p.awaiting = false
		p.relay.runUntil(func() bool { return p.front.isRead() && p.laidOut() }, timer.Chan())
	})
}

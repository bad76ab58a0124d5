package ui

import (
	"time"

	"werkbaum/internal/buffer"
)

// diagramWait is the longest that a frame is held back, and only for a small text.
const diagramWait = 14 * time.Millisecond

// isSmall tells whether a text's diagram is likely to be ready within diagramWait.
func isSmall(text *buffer.Snapshot) bool { return text.Len() <= 1<<20 && text.LineCount() <= 15_000 }

// relay brings plans and layouts to the UI thread, also while that waits for them.
type relay struct {
	post    func(func())
	results chan func()
}

func newRelay(post func(func())) relay { return relay{post, make(chan func(), 8)} }

// deliver has the UI thread run a function. It is for other goroutines.
func (r relay) deliver(result func()) {
	r.results <- result
	r.post(func() {
		select {
		case next := <-r.results:
			next()
		default: // runUntil has taken it
		}
	})
}

// runUntil runs what is delivered, until that is enough or the time is up.
func (r relay) runUntil(enough func() bool, up <-chan time.Time) {
	for !enough() {
		select {
		case next := <-r.results:
			next()
		case <-up:
			return
		}
	}
}

// awaitDiagram lets one frame show both an edit and its diagram. Fyne draws on
// a fixed tick, so a diagram that just misses a frame would come a whole one later.
func (w *Window) awaitDiagram() {
	// Fyne may run as little as one posted function for each frame, so one for each key would pile up.
	if w.awaiting || !isSmall(w.Workspace.Buffer().Snapshot()) {
		return
	}
	w.awaiting = true
	timer := w.Clock.NewTimer(diagramWait)
	w.Post(func() {
		defer timer.Stop()
		w.awaiting = false
		w.relay.runUntil(w.showsLatest, timer.Chan())
	})
}

func (w *Window) showsLatest() bool {
	return w.reading.text == w.Workspace.Buffer().Snapshot() && w.diagram.Settled()
}

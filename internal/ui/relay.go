package ui

import "time"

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

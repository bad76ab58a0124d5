package server

import (
	"net/http"
	"sync"

	"github.com/google/uuid"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/live"
)

// feeds are the requests that wait for a write.
type feeds struct {
	mutex   sync.Mutex
	waiting map[uuid.UUID]map[chan struct{}]bool
}

func (f *feeds) subscribe(id uuid.UUID) (woken <-chan struct{}, unsubscribe func()) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	signal := make(chan struct{}, 1)
	if f.waiting[id] == nil {
		f.waiting[id] = map[chan struct{}]bool{}
	}
	f.waiting[id][signal] = true
	return signal, func() {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if delete(f.waiting[id], signal); len(f.waiting[id]) == 0 {
			delete(f.waiting, id)
		}
	}
}

func (f *feeds) wake(id uuid.UUID) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for signal := range f.waiting[id] {
		select {
		case signal <- struct{}{}:
		default:
		}
	}
}

func (s *Server) changes(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	since, wait, err := readFeedQuery(r)
	if err != nil {
		return err
	}
	// Subscribed before the first look, so that no write falls between the two.
	woken, unsubscribe := s.feeds.subscribe(id)
	defer unsubscribe()
	timeout := s.options.Clock.NewTimer(wait)
	defer timeout.Stop()
	for {
		feed, err := s.feedSince(id, since)
		if err != nil {
			return err
		}
		if feed != nil {
			send(w, http.StatusOK, jsonType, feed)
			return nil
		}
		if !s.wokenBefore(timeout, woken, r) {
			w.WriteHeader(http.StatusNoContent)
			return nil
		}
	}
}

// wokenBefore waits for a write, but not beyond the timeout, the request or the server.
func (s *Server) wokenBefore(timeout clockwork.Timer, woken <-chan struct{}, r *http.Request) bool {
	select {
	case <-woken:
		return true
	case <-timeout.Chan():
	case <-s.stopping:
	case <-r.Context().Done():
	}
	return false
}

// feedSince returns nil if there is no version above since.
func (s *Server) feedSince(id uuid.UUID, since int64) (feed *live.Feed, err error) {
	var from, to string
	err = s.read(id, func(d *document) (err error) {
		if d.head.Version <= since {
			return nil
		}
		if to, err = d.text(d.head.Version); err != nil {
			return err
		}
		feed = &live.Feed{CurrentVersion: d.head.Version, Events: eventsSince(d, since)}
		// A version that is pruned or damaged is no base, and the whole text is sent.
		if text, err := d.text(since); err == nil {
			feed.FromVersion, from = &since, text
		}
		return nil
	})
	switch {
	case feed == nil:
	case feed.FromVersion == nil:
		feed.Content = &to
	default:
		feed.Ops = new(live.Diff(from, to))
	}
	return feed, err
}

func eventsSince(d *document, since int64) []live.Event {
	var events []live.Event
	for number := range d.numbers(d.versions, since+1) {
		v, err := d.version(number)
		if err != nil {
			continue // Clients expect gaps, since pruning leaves them too.
		}
		event := live.Event{Version: number, ChangeType: v.ChangeType, ClientID: v.ClientID, DisplayName: v.DisplayName}
		if v.ChangeType == live.Renamed {
			event.Title = v.Title
		}
		events = append(events, event)
	}
	return events
}

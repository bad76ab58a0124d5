package ui

import (
	"sync"

	"werkbaum/internal/store"
)

// foldStore keeps the diagram's folds in the profile, off the UI thread. They
// are only a convenience, so a profile that cannot be read or written is no error.
type foldStore struct {
	profile *store.Profile
	running sync.WaitGroup
	writing sync.Mutex // held by whoever writes the unsaved ones

	mu      sync.Mutex
	unsaved map[string]func() string // by document; only the newest counts
}

// documentFolds is the diagram.Memory of one document.
type documentFolds struct {
	*foldStore
	id string
}

// Load implements diagram.Memory.
func (d documentFolds) Load() string {
	d.write()
	record, _ := d.profile.View(d.id)
	return record
}

// Save implements diagram.Memory.
func (d documentFolds) Save(record func() string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.unsaved == nil {
		d.unsaved = map[string]func() string{}
	}
	d.unsaved[d.id] = record
	d.running.Go(d.write)
}

func (s *foldStore) write() {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.mu.Lock()
	unsaved := s.unsaved
	s.unsaved = nil
	s.mu.Unlock()
	for id, record := range unsaved {
		_ = s.profile.SetView(id, record())
	}
}

func (s *foldStore) wait() { s.running.Wait() }

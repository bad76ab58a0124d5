package store

import (
	"errors"
	"io/fs"
	"os"
	"sync"
)

// memory is what this process has learnt about files. It describes those that
// cannot be read just now, and nothing is ever written from it.
type memory struct {
	mu      sync.Mutex
	entries map[string]Entry   // by path
	damages map[string]finding // by path
	order   []string
}

// finding is damage that a listing would not see, and the file as it was then.
type finding struct {
	err  error
	file fs.FileInfo
}

func (m *memory) remember(entry Entry) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries == nil {
		m.entries = map[string]Entry{}
	}
	m.entries[entry.Path] = entry
}

func (m *memory) recall(path string) (Entry, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	entry, ok := m.entries[path]
	return entry, ok
}

// noteDamage records the outcome of a thorough look at a file.
func (m *memory) noteDamage(path string, outcome error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.damages, path)
	if !errors.Is(outcome, ErrDamaged) {
		return
	}
	if file, err := os.Stat(path); err == nil {
		if m.damages == nil {
			m.damages = map[string]finding{}
		}
		m.damages[path] = finding{outcome, file}
	}
}

// damage returns what was found wrong with a file, unless it has changed since.
func (m *memory) damage(path string) error {
	m.mu.Lock()
	found, ok := m.damages[path]
	m.mu.Unlock()
	if !ok {
		return nil
	}
	file, err := os.Stat(path)
	if err != nil || !os.SameFile(file, found.file) || file.Size() != found.file.Size() || !file.ModTime().Equal(found.file.ModTime()) {
		return nil
	}
	return found.err
}

// lastOrder remembers an order hint that could be read, and returns the latest one.
func (m *memory) lastOrder(order []string, readErr error) []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if readErr == nil {
		m.order = order
	}
	return m.order
}

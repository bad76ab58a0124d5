// Package library holds every rule about documents, for the window, the command
// line and the servers for tools alike. A call blocks and returns an error, so
// none belongs on a UI thread. Any number of processes use a profile at once.
//
// A document is of one of five kinds. What differs between them is behind the
// interface kind, and callers ask for a document's Abilities instead.
package library

import (
	"errors"
	"fmt"

	"werkbaum/internal/lock"
	"werkbaum/internal/store"
)

// The refusals that callers tell apart, with errors.Is. Other errors come from
// the packages store, source, plain, lock and live.
var (
	ErrDeleted       = errors.New("the document is deleted")
	ErrNoSource      = errors.New("the document has no such source")
	ErrOutsideChange = errors.New("the file was changed by another program")
	ErrServerChange  = errors.New("its server has another text than this computer")
	ErrShared        = errors.New("the document is shared already")
	ErrReadLink      = errors.New("this link only reads, so the plan cannot be edited")
	ErrNotWritable   = errors.New("a plan at an address can only be read")
)

// Library is the documents of one profile. It is safe for concurrent use.
type Library struct {
	profile *store.Profile
}

// New returns the library of a profile.
func New(profile *store.Profile) *Library { return &Library{profile} }

// Profile is for what needs no rule, such as settings and the order of the list.
func (l *Library) Profile() *store.Profile { return l.profile }

// Create stores a new local document. A blank name fails with store.ErrEmptyName.
func (l *Library) Create(name, text string) (*Document, error) {
	if store.CleanName(name) == "" {
		return nil, store.ErrEmptyName
	}
	doc, err := l.profile.Create(store.Draft{ID: store.NewID(), Meta: store.Meta{Name: name, Named: true}, Text: text})
	if err != nil {
		return nil, err
	}
	return l.Document(doc.Entry), nil
}

// Find returns the document with an id or a unique name. A deleted one is found
// only if no other fits, and an erased one fails with store.ErrErased.
func (l *Library) Find(ref string) (*Document, error) {
	doc, err := l.readable(l.profile.Resolve(ref))
	if err == nil && doc.Erased {
		return nil, fmt.Errorf("%q: %w", ref, store.ErrErased)
	}
	return doc, err
}

// FindDeleted is Find, but prefers deleted documents and finds erased ones.
func (l *Library) FindDeleted(ref string) (*Document, error) {
	return l.readable(l.profile.ResolveDeleted(ref))
}

// Get returns the document with an id, deleted or not.
func (l *Library) Get(id string) (*Document, error) {
	entry, found := l.profile.Entry(id)
	if !found {
		return nil, store.ErrNotFound
	}
	return l.readable(entry, nil)
}

func (l *Library) readable(entry store.Entry, err error) (*Document, error) {
	switch {
	case err != nil:
		return nil, err
	case entry.Problem != nil:
		return nil, entry.Problem
	}
	return l.Document(entry), nil
}

// Holder tells who has a document's lock. A lock that cannot be asked for is not held.
func (l *Library) Holder(id string) (holder lock.Holder, held bool) {
	holder, held, _ = lock.Probe(l.profile.LockPath(id))
	return holder, held
}

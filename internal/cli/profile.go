package cli

import (
	"fmt"

	"werkbaum/assets"
	"werkbaum/internal/store"
)

// openProfile opens the profile that --profile names, with the shipped plans in it.
func (g *globals) openProfile() (*store.Profile, error) {
	var shipped []store.Original
	for _, plan := range assets.Shipped() {
		shipped = append(shipped, store.Original(plan))
	}
	return store.Open(g.profile, store.Options{Shipped: shipped})
}

// loadDocument reads the document that ref, an id or a unique name, stands for.
func (g *globals) loadDocument(ref string) (store.Document, error) {
	profile, entry, err := g.resolve(ref, false)
	if err != nil {
		return store.Document{}, err
	}
	return profile.Load(entry.ID)
}

// resolve opens the profile and finds a document whose file can be read.
func (g *globals) resolve(ref string, preferDeleted bool) (*store.Profile, store.Entry, error) {
	profile, err := g.openProfile()
	if err != nil {
		return nil, store.Entry{}, err
	}
	find := profile.Resolve
	if preferDeleted {
		find = profile.ResolveDeleted
	}
	entry, err := find(ref)
	if err == nil && entry.Erased && !preferDeleted {
		err = fmt.Errorf("%q: %w", ref, store.ErrErased)
	}
	if err != nil {
		return nil, store.Entry{}, err
	}
	return profile, entry, entry.Problem
}

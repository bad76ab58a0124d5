package cli

import (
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
	profile, entry, err := g.findDocument(ref)
	if err != nil {
		return store.Document{}, err
	}
	return profile.Load(entry.ID)
}

// findDocument opens the profile and resolves ref to a document whose file can be read.
func (g *globals) findDocument(ref string) (*store.Profile, store.Entry, error) {
	profile, err := g.openProfile()
	if err != nil {
		return nil, store.Entry{}, err
	}
	entry, err := profile.Resolve(ref)
	if err != nil {
		return nil, store.Entry{}, err
	}
	return profile, entry, entry.Problem
}

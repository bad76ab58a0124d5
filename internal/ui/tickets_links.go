package ui

import (
	"sync/atomic"

	"werkbaum/internal/notation"
	"werkbaum/internal/tracker"
)

// linkFinder finds the nodes that name a ticket, once for each tree. Any goroutine may ask it.
type linkFinder struct {
	sites  tracker.Sites
	latest atomic.Pointer[foundLinks]
}

type foundLinks struct {
	tree  *notation.Tree
	links []tracker.Link
}

// newLinkFinder returns nil without any site, and that finds nothing.
func newLinkFinder(sites tracker.Sites) *linkFinder {
	if len(sites) == 0 {
		return nil
	}
	return &linkFinder{sites: sites}
}

func (f *linkFinder) in(tree *notation.Tree) []tracker.Link {
	if f == nil {
		return nil
	}
	found := f.latest.Load()
	if found == nil || found.tree != tree {
		found = &foundLinks{tree, f.sites.Links(tree)}
		f.latest.Store(found)
	}
	return found.links
}

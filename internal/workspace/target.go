package workspace

import (
	"context"
	"errors"
	"fmt"

	"werkbaum/internal/live"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// Target says which document to open.
type Target struct {
	// find runs off the owner. It is nil for a new document.
	find   func(context.Context, *store.Profile) (found, error)
	ref    string // an id or a name, if that is how it was given
	anyway bool
}

// found is the document that a target means. Without an id, it is a new one.
type found struct {
	sight
	fetched bool // from its URL, just now
}

// Anyway returns a target that is opened even if the document in front is not
// saved. That one's text stays in memory, and storing it is still retried.
func (t Target) Anyway() Target {
	t.anyway = true
	return t
}

// New is an empty document, which leaves no trace unless it is edited or named.
func New() Target { return Target{} }

// Location is Shared, URL or File, whichever the text is.
func Location(text string) Target {
	if _, err := live.ParseAddress(text); err == nil {
		return Shared(text)
	}
	if source.IsURL(text) {
		return URL(text)
	}
	return File(text)
}

// Document is the one with this id or unique name. A deleted one fails with ErrDeleted.
func Document(ref string) Target {
	return Target{ref: ref, find: func(_ context.Context, profile *store.Profile) (found, error) {
		entry, err := profile.Resolve(ref)
		if err != nil {
			return found{}, err
		}
		if entry.State != store.Readable {
			return found{}, entry.Problem
		}
		return loadListed(profile, entry.ID)
	}}
}

// LastActive is the document that last came to the front. If that cannot be
// opened it is the first that can, or else a new one.
func LastActive() Target {
	return Target{find: func(ctx context.Context, profile *store.Profile) (found, error) {
		id, _ := profile.LastActive() // only a convenience
		return firstOf(id).find(ctx, profile)
	}}
}

// firstOf prefers the document with this id, as LastActive does.
func firstOf(id string) Target {
	return Target{anyway: true, find: func(_ context.Context, profile *store.Profile) (found, error) {
		if preferred, err := loadListed(profile, id); err == nil {
			return preferred, nil
		}
		listing, err := profile.List()
		for _, entry := range listing.Documents {
			if entry.State != store.Readable {
				continue
			}
			if first, err := loadListed(profile, entry.ID); err == nil {
				return first, nil
			}
		}
		return found{}, err
	}}
}

func loadListed(profile *store.Profile, id string) (found, error) {
	now, err := load(profile, id, false)
	if err == nil && now.Deleted() {
		return found{}, fmt.Errorf("%q: %w", now.Name, ErrDeleted)
	}
	return found{sight: now}, err
}

// adoptKnown opens a document without its source, if the profile has a text for
// it. Otherwise it fails with the given error.
func adoptKnown(profile *store.Profile, draft store.Draft, otherwise error) (found, error) {
	doc, err := profile.Load(draft.ID)
	if errors.Is(err, store.ErrNotFound) || doc.Erased {
		return found{}, otherwise
	}
	if err == nil && doc.Deleted() {
		draft.Text, draft.Origin = doc.Text, doc.Origin
		doc, err = profile.Adopt(draft)
	}
	return found{sight: sightOf(doc)}, err
}

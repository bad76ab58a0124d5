package workspace

import (
	"context"

	"werkbaum/internal/library"
)

// Target says which document to open.
type Target struct {
	find   finder // nil for a new document
	ref    string // an id or a name, if that is how it was given
	anyway bool
}

// finder runs in a job. If it finds no document, the window gets a new one.
type finder func(context.Context, *library.Library) (library.Opened, error)

func at(open func(*library.Library, context.Context, string) (library.Opened, error), where string) Target {
	return Target{find: func(ctx context.Context, lib *library.Library) (library.Opened, error) { return open(lib, ctx, where) }}
}

// Anyway returns a target that is opened even if the document in front is not
// saved. That one's text stays in memory, and storing it is still retried.
func (t Target) Anyway() Target {
	t.anyway = true
	return t
}

// New is an empty document, which leaves no trace unless it is edited or named.
func New() Target { return Target{} }

// File is the document for the file at a path.
func File(path string) Target { return at((*library.Library).OpenFile, path) }

// Location is the document at a share link, an http or https address or a path, whichever the text is.
func Location(text string) Target { return at((*library.Library).Open, text) }

// Document is the one with this id or unique name. A deleted one fails with ErrDeleted.
func Document(ref string) Target {
	return Target{ref: ref, find: func(_ context.Context, lib *library.Library) (library.Opened, error) {
		return lib.OpenDocument(ref)
	}}
}

// LastActive is the document that last came to the front. If that cannot be
// opened it is the first that can, or else a new one.
func LastActive() Target {
	return Target{find: func(_ context.Context, lib *library.Library) (library.Opened, error) {
		id, _ := lib.Profile().Settings.LastActive() // only a convenience
		return lib.OpenAny(id)
	}}
}

// preferring is LastActive with another first choice.
func preferring(id string) Target {
	return Target{anyway: true, find: func(_ context.Context, lib *library.Library) (library.Opened, error) {
		return lib.OpenAny(id)
	}}
}

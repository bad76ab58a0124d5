package library

import (
	"cmp"
	"context"
	"errors"

	"werkbaum/internal/live"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// Abilities says what can be done with a document, and what a window does for it.
type Abilities struct {
	// Save writes it to its file. That file is also watched.
	Save bool
	// Fetch gets its text from an address, which may take long.
	Fetch bool
	// Sync keeps it in step with a server. Two windows on it are two clients, so it has no lock.
	Sync bool
	// RestoreOriginal brings back the text that came with the program.
	RestoreOriginal bool
	// MarkSeen is for a plan that others write, in which news glow.
	MarkSeen bool
	// Move tells that it exists only in the profile, so Save As and Share take it along.
	Move bool
	// OnlyRead tells that it is a copy of a shared plan, from a link that allows no change.
	OnlyRead bool
}

// Reload reports whether there is a file, an address or a server to ask again.
func (a Abilities) Reload() bool { return a.Save || a.Fetch || a.Sync }

// kind is all that differs between the kinds of document.
type kind interface {
	abilities() Abilities
	// Path is the document's file, or empty.
	Path() string
	// fetch reads what the source holds now.
	fetch(context.Context) (Content, error)

	rewrite(context.Context, *Document, rewrite) (Edited, error)
	replace(ctx context.Context, d *Document, text string, force bool) error
	// mark does what taking a version means outside the profile.
	mark(context.Context) error
	rename(ctx context.Context, d *Document, name string) error
	remove(*Document) error
}

// sourceOf and kindOf are the only places that look at a document's kind.
func sourceOf(meta store.Meta) kind {
	switch meta.Kind {
	case store.File:
		return file{path: meta.Source}
	case store.URL:
		return address{url: meta.Source}
	case store.Live:
		return shared{live.Address(meta.Source)}
	}
	return local{}
}

func (l *Library) kindOf(entry store.Entry) kind {
	if entry.Kind != store.Shipped {
		return sourceOf(entry.Meta)
	}
	original, known := l.profile.Original(entry.ID)
	return shipped{original: original.Text, known: known}
}

// Content is a text as a document's source holds it.
type Content struct {
	Text     string
	Origin   store.Origin
	ReadOnly bool // saving would be refused by the file's permissions
}

func contentOf(text string, encoding source.Encoding) Content {
	return Content{Text: text, Origin: store.Origin{Hash: store.Hash(text), Encoding: string(encoding)}}
}

// shipped is a plan that comes with the program.
type shipped struct {
	local
	original string
	known    bool // this program still ships it
}

func (shipped) abilities() Abilities { return Abilities{RestoreOriginal: true, MarkSeen: true} }

func (s shipped) fetch(context.Context) (Content, error) {
	if !s.known {
		return Content{}, ErrNoSource
	}
	return contentOf(s.original, source.UTF8), nil
}

// address is a plan that is fetched by http or https.
type address struct {
	local
	url string
}

func (a address) abilities() Abilities {
	return Abilities{Fetch: true, MarkSeen: true, OnlyRead: live.ReadLinkHost(a.url) != ""}
}

// Name leaves out the key of a link that only reads.
func (a address) Name() string { return cmp.Or(live.ReadLinkHost(a.url), source.Redacted(a.url)) }

func (a address) get(ctx context.Context, url string) (string, error) {
	text, err := source.Fetch(ctx, url)
	if failed, ok := errors.AsType[*source.FetchError](err); ok && a.abilities().OnlyRead {
		failed.Address = a.Name()
	}
	return text, err
}

func (a address) fetch(ctx context.Context) (Content, error) {
	text, err := a.get(ctx, a.url)
	return contentOf(text, source.UTF8), err
}

func (a address) Read(ctx context.Context) (string, error) {
	url, err := source.Canonical(a.url)
	if err != nil {
		return "", err
	}
	return a.get(ctx, url)
}

func (a address) Edit(context.Context, Change) (Edited, error) {
	if a.abilities().OnlyRead {
		return Edited{}, &source.FetchError{Address: a.Name(), Err: ErrReadLink}
	}
	return Edited{}, &source.FetchError{Address: a.Name(), Err: ErrNotWritable}
}

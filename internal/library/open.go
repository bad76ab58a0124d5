package library

// This file finds the document that a window is to show, and makes one for a
// file, an address or a link that the profile does not know yet.

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"werkbaum/internal/live"
	"werkbaum/internal/notation"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// Opened is a document with its text. Without an ID, there is none.
type Opened struct {
	Stored
	// Fetched is set if the text came from its address just now.
	Fetched bool
}

func opened(doc store.Document, err error) (Opened, error) {
	if err != nil {
		return Opened{}, err
	}
	return Opened{Stored: storedOf(doc)}, nil
}

// Open opens the document at a share link, an http or https address or a path, whichever the location is.
func (l *Library) Open(ctx context.Context, location string) (Opened, error) {
	if address, err := live.ParseAddress(location); err == nil {
		return l.openShared(ctx, address)
	}
	if source.IsURL(location) {
		return l.openURL(ctx, location)
	}
	return l.OpenFile(ctx, location)
}

// OpenDocument opens the one with an id or a unique name. A deleted one fails with ErrDeleted.
func (l *Library) OpenDocument(ref string) (Opened, error) {
	doc, err := l.readable(l.profile.Resolve(ref))
	if err != nil {
		return Opened{}, err
	}
	return l.openListed(doc.ID)
}

func (l *Library) openListed(id string) (Opened, error) {
	doc, err := l.profile.Load(id)
	if err == nil && doc.Deleted() {
		err = deleted(doc.Name)
	}
	return opened(doc, err)
}

// OpenAny opens the document with an id, or else the first in the list that can
// be opened, or else none.
func (l *Library) OpenAny(preferred string) (Opened, error) {
	if doc, err := l.openListed(preferred); err == nil {
		return doc, nil
	}
	listing, err := l.profile.List()
	for _, entry := range listing.Documents {
		if entry.State != store.Readable {
			continue
		}
		if doc, err := l.openListed(entry.ID); err == nil {
			return doc, nil
		}
	}
	return Opened{}, err
}

// OpenFile opens the document for a file, and restores it if it was deleted.
// One that the profile knows opens even if its file is missing.
func (l *Library) OpenFile(ctx context.Context, path string) (Opened, error) {
	path, err := source.Resolve(path)
	if err != nil {
		return Opened{}, err
	}
	content, err := file{path: path}.fetch(ctx)
	if errors.Is(err, fs.ErrNotExist) {
		return l.openKnown(store.FileID(path), err)
	} else if err != nil {
		return Opened{}, err
	}
	return l.adoptFile(l.fileID(path), path, content)
}

func (l *Library) adoptFile(id, path string, content Content) (Opened, error) {
	meta := store.Meta{Name: filepath.Base(path), Named: true, Kind: store.File, Source: path}
	return opened(l.profile.Adopt(store.Draft{ID: id, Meta: meta, Text: content.Text, Origin: content.Origin}))
}

// openURL opens the document for an http or https address, and restores it if it
// was deleted. One that the profile knows opens with its last text, without a fetch.
func (l *Library) openURL(ctx context.Context, url string) (Opened, error) {
	url, err := source.Canonical(url)
	if err != nil {
		return Opened{}, err
	}
	if known, err := l.openKnown(store.URLID(url), store.ErrNotFound); !errors.Is(err, store.ErrNotFound) {
		return known, err
	}
	content, err := address{url: url}.fetch(ctx)
	if err != nil {
		return Opened{}, err
	}
	meta := store.Meta{Name: source.NameOfURL(url), Named: true, Kind: store.URL, Source: url}
	if host := live.ReadLinkHost(url); host != "" {
		meta.Name = cmp.Or(store.CleanName(notation.Parse(content.Text).Title()), host)
	}
	doc, err := opened(l.profile.Adopt(store.Draft{ID: store.URLID(url), Meta: meta, Text: content.Text, Origin: content.Origin}))
	doc.Fetched = true
	return doc, err
}

// openShared opens the document at a share link, and restores it if it was
// left. One that the profile knows opens without its server.
func (l *Library) openShared(ctx context.Context, address live.Address) (Opened, error) {
	if known, err := l.openKnown(address.DocumentID(), store.ErrNotFound); !errors.Is(err, store.ErrNotFound) {
		return known, err
	}
	doc, err := live.Client{}.Get(ctx, address)
	if err != nil {
		return Opened{}, shared{address}.failed(err)
	}
	return l.adoptShared(address, doc)
}

func (l *Library) adoptShared(address live.Address, doc live.Document) (Opened, error) {
	meta := store.Meta{Name: doc.Title, Named: true, Kind: store.Live, Source: string(address)}
	stored, err := l.profile.Adopt(store.Draft{ID: address.DocumentID(), Meta: meta, Text: doc.Content})
	if err == nil {
		err = l.Document(stored.Entry).Roster().Enrol(doc)
	}
	return opened(stored, err)
}

// openKnown opens a document without its source, if the profile has a text for
// it. Otherwise it fails with the given error.
func (l *Library) openKnown(id string, otherwise error) (Opened, error) {
	doc, err := l.profile.Load(id)
	if errors.Is(err, store.ErrNotFound) || doc.Erased {
		return Opened{}, otherwise
	}
	if err == nil && doc.Deleted() {
		doc, err = l.profile.Adopt(store.Draft{ID: id, Meta: doc.Meta, Text: doc.Text, Origin: doc.Origin})
	}
	return opened(doc, err)
}

package webstore

// This file puts the keys of all three generations together into documents.
// Storage that several versions of the editor have used holds a mix of them.

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"werkbaum/internal/live"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// document is one of the web editor's, with the id that it has there.
type document struct {
	webID string
	store.Incoming
}

// documents returns them in the order of the index, and the rest by birth.
func (d *dump) documents() []document {
	d.placeMirror()
	var docs []document
	done := map[string]bool{}
	for _, entry := range append(d.index, d.unlisted()...) {
		_, hasText := d.texts[entry.ID]
		_, hasMeta := d.metas[entry.ID]
		if d.gone[entry.ID] || entry.Text == nil && (done[entry.ID] || !hasText && !hasMeta) {
			continue
		}
		doc := d.document(entry)
		if done[entry.ID] {
			doc.Text, doc.Versions = *entry.Text, nil // The store sets it apart if it differs.
		}
		done[entry.ID] = true
		docs = append(docs, doc)
	}
	return docs
}

// unlisted returns an entry for every id with text or meta, since the index may lack it.
func (d *dump) unlisted() []indexEntry {
	ids := slices.AppendSeq(slices.Collect(maps.Keys(d.texts)), maps.Keys(d.metas))
	slices.SortFunc(ids, func(a, b string) int { return cmp.Or(cmp.Compare(d.metas[a].Born, d.metas[b].Born), cmp.Compare(a, b)) })
	entries := make([]indexEntry, len(ids))
	for i, id := range ids {
		entries[i].ID = id
	}
	return entries
}

// placeMirror keeps the mirror of the active text if it exists nowhere else: as
// a version of the active document, or as its text if that has none.
func (d *dump) placeMirror() {
	_, hasText := d.texts[d.active]
	known := d.mirror == "" || slices.Contains(slices.Collect(maps.Values(d.texts)), d.mirror)
	for _, entry := range d.index {
		if entry.Text != nil {
			known, hasText = known || *entry.Text == d.mirror, hasText || entry.ID == d.active
		}
	}
	switch {
	case known:
	case hasText:
		d.snaps[d.active] = append(d.snaps[d.active], snap{Text: d.mirror})
	default:
		d.texts[d.active] = d.mirror
	}
}

func (d *dump) document(entry indexEntry) document {
	m := d.metas[entry.ID]
	doc := document{webID: entry.ID}
	doc.Name = cmp.Or(store.CleanName(m.Name), store.CleanName(entry.Name), store.CleanName(entry.ID), "Werkbaum")
	doc.Named, doc.Created = true, fromMilliseconds(m.Born)
	doc.ID, doc.Kind, doc.Source = identify(entry.ID, cmp.Or(m.Source, entry.Source))
	for _, s := range d.snaps[entry.ID] {
		doc.Versions = append(doc.Versions, store.IncomingVersion{Time: fromMilliseconds(s.Time), Text: s.Text})
	}
	text, hasText := d.texts[entry.ID]
	switch {
	case entry.Text != nil && !hasText:
		text = *entry.Text
	case entry.Text != nil && *entry.Text != text:
		doc.Versions = append(doc.Versions, store.IncomingVersion{Text: *entry.Text})
	}
	if doc.Kind == store.Live && text != "" {
		// It may hold unsent work, and the server's text will replace it.
		doc.Versions = append(doc.Versions, store.IncomingVersion{Text: text})
	}
	doc.Text = text
	return doc
}

// identify never yields a file document: a storage file must not name paths.
func identify(webID, webSource string) (id string, kind store.Kind, address string) {
	if strings.HasPrefix(webID, live.IDPrefix) {
		if address, err := live.ParseAddress(webID); err == nil {
			return address.DocumentID(), store.Live, string(address)
		}
	} else if address, err := source.Canonical(webSource); err == nil {
		return store.URLID(address), store.URL, address
	}
	return webID, store.Local, ""
}

// fromMilliseconds returns the zero time for one that cannot be meant.
func fromMilliseconds(ms float64) time.Time {
	const year9000 = 221_845_392_000_000
	if ms < 1 || ms > year9000 {
		return time.Time{}
	}
	return time.UnixMilli(int64(ms)).UTC()
}

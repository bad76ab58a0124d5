package workspace

// This file does what the user asks of any document, in front or not.

import (
	"context"
	"slices"

	"werkbaum/internal/library"
	"werkbaum/internal/store"
)

// manage changes a document, and replies once the window shows the result.
func (m *machine) manage(queue, id string, change func(*library.Document) error, done func(error)) {
	if d := m.documents[store.Key(id)]; d != nil {
		d.store() // A failed write is tried again, and is no reason to refuse.
	}
	m.run(queue, &manage{id: id, change: change, done: done})
}

func (t *manage) apply(m *machine) {
	if t.op != nil {
		t.op.removed(t.err)
		return
	}
	m.refresh(t.id, reply{t.done, t.err})
}

// refresh reads a document again, and then replies.
func (m *machine) refresh(id string, then reply) {
	if store.Key(id) == store.Key(m.front.doc.ID) {
		m.front.look(then)
	} else {
		m.list.read(id, then)
	}
}

// Rename names any document, held or not. A blank name fails with store.ErrEmptyName.
func (w *Workspace) Rename(id, name string, done func(error)) {
	w.request(func(m *machine) {
		d, queue := m.documents[store.Key(id)], sourceQueue(id) // It may take a server.
		if store.CleanName(name) == "" {
			m.reply(done, store.ErrEmptyName)
			return
		}
		if d != nil && d.presence == unborn {
			d.changed()
		}
		if d != nil && d.shared == nil {
			queue = storeQueue(id) // after the write that makes it
		}
		m.manage(queue, id, func(doc *library.Document) error { return doc.Rename(context.Background(), name) }, done)
	})
}

// Delete moves any document to "Recently deleted", and never touches its file.
// If it is in front, its neighbour in the list takes its place.
func (w *Workspace) Delete(id string, done func(error)) {
	w.request(func(m *machine) {
		switch d := m.documents[store.Key(id)]; {
		case d != nil && d.front != nil:
			d.front.begin(&operation{action: removing, done: done})
		case d != nil && !d.shared.disconnect():
			m.reply(done, ErrNotSaved)
		default:
			m.manage(storeQueue(id), id, (*library.Document).Delete, done)
		}
	})
}

func (op *operation) remove() {
	switch d := op.front.doc; {
	case d.presence != present:
		op.removed(nil)
	case !d.shared.disconnect():
		op.finish(ErrNotSaved)
	default:
		d.store()
		d.m.run(storeQueue(d.ID), &manage{id: d.ID, change: (*library.Document).Delete, op: op})
	}
}

func (op *operation) removed(err error) {
	f, m := op.front, op.front.doc.m
	switch {
	case f.left():
	case err != nil && f.doc.shared != nil:
		m.reply(op.done, err)
		op.done = nil
		op.become(joining)
		return
	case err == nil && m.opening == nil:
		m.open(&opening{target: preferring(m.list.neighbour(f.doc.ID)), done: op.done})
		op.done = nil
	}
	f.look(reply{})
	op.finish(err)
}

// Restore brings a document back from "Recently deleted".
func (w *Workspace) Restore(id string, done func(error)) {
	w.request(func(m *machine) { m.manage(storeQueue(id), id, (*library.Document).Restore, done) })
}

// Erase removes a deleted document's text and versions for good.
func (w *Workspace) Erase(id string, done func(error)) {
	w.request(func(m *machine) {
		if f := m.front; f.doc.ID == id && f.doc.gone() {
			f.erased = true
		}
		m.manage(storeQueue(id), id, (*library.Document).Erase, done)
	})
}

// DeletedText reads the text of a document in RecentlyDeleted.
func (w *Workspace) DeletedText(id string, done func(string, error)) {
	var text string
	read := func(doc *library.Document) (err error) {
		text, err = doc.Read(context.Background())
		return err
	}
	w.request(func(m *machine) { m.manage(storeQueue(id), id, read, func(err error) { done(text, err) }) })
}

// Move puts a document at an index of List.
func (w *Workspace) Move(id string, index int, done func(error)) {
	w.request(func(m *machine) {
		ids := m.list.ids()
		at := slices.Index(ids, id)
		if at < 0 {
			m.reply(done, store.ErrNotFound)
			return
		}
		ids = slices.Delete(ids, at, at+1)
		m.list.setOrder(slices.Insert(ids, max(0, min(index, len(ids))), id), done)
	})
}

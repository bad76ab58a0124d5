package workspace

import (
	"context"
	"fmt"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
)

// Open brings a document to the front, and calls done when State tells whether
// it may be edited. After an error the present document stays. If that is
// ErrNotSaved, ask the user, and offer SaveAs and the target's Anyway.
//
// A New document is in front and editable when Open returns.
func (w *Workspace) Open(target Target, done func(error)) {
	w.switchTo(target, w.reply(done), func(*document) {})
	w.publish()
}

// CancelOpen gives up an Open that is still waiting for a server or a busy file.
func (w *Workspace) CancelOpen() {
	w.cancelOpen()
	w.publish()
}

func (w *Workspace) cancelOpen() {
	if w.stopOpening != nil {
		w.stopOpening()
		w.stopOpening = nil
	}
}

// switchTo calls arriving when another document has come to the front.
func (w *Workspace) switchTo(target Target, done func(error), arriving func(*document)) {
	w.cancelOpen()
	if w.stopped {
		done(ErrCancelled)
		return
	}
	if target.find == nil {
		w.openNew(target, done)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	w.stopOpening = cancel
	w.find(ctx, target, func(next found, err error) {
		if ctx.Err() != nil {
			done(ErrCancelled)
			return
		}
		w.cancelOpen()
		if err != nil {
			done(err)
			return
		}
		w.present(next, done, arriving)
	})
}

// openNew does not wait for a write in flight. Should that fail, State says so.
func (w *Workspace) openNew(target Target, done func(error)) {
	if d := w.front; d != nil && d.storeErr != nil && d.atRisk() && !target.anyway {
		done(notSaved(d.storeErr))
		return
	}
	w.present(found{}, done, func(*document) {})
}

func notSaved(cause error) error { return fmt.Errorf("%w: %w", ErrNotSaved, cause) }

// find stores the document in front, and then looks for the target.
func (w *Workspace) find(ctx context.Context, target Target, then func(found, error)) {
	// Text that is only in memory must be reachable, whatever its file is like.
	known := w.documents[store.Key(target.ref)]
	inMemory := known != nil && (known == w.front || known.dirty())
	search := func() {
		if inMemory {
			then(found{sight: sight{Document: store.Document{Entry: known.entry}}}, nil)
			return
		}
		get(w, aside(), func() (found, error) { return target.find(ctx, w.profile) }, then)
	}
	d := w.front
	if d == nil || d == known || target.anyway || !d.atRisk() {
		search()
		return
	}
	d.flush(func(err error) {
		if err != nil {
			then(found{}, notSaved(err))
			return
		}
		search()
	})
}

func (w *Workspace) present(next found, done func(error), arriving func(*document)) {
	d := w.documentFor(next)
	if d == w.front {
		d.visit.deleting = false
		d.kind.reopened(d.visit)
		d.read(func() { done(nil) })
		return
	}
	if url, ok := d.kind.(*urlKind); ok {
		url.current = next.fetched
	}
	w.leaveFront()
	w.front = d
	w.changes |= FrontChanged | TextChanged | ListChanged | VersionsChanged
	w.list.invalidate()
	if !d.fresh {
		w.rememberActive(d.id)
	}
	d.arrive(func() { done(nil) })
	arriving(d)
}

func (w *Workspace) leaveFront() {
	d := w.front
	if d == nil {
		return
	}
	d.leave()
	if d.fresh {
		delete(w.documents, store.Key(d.id))
	}
}

func (w *Workspace) documentFor(next found) *document {
	fresh := next.ID == ""
	if fresh {
		next.ID = store.NewID()
		next.Meta = store.Meta{Name: i18n.T("workspace.untitled"), Kind: store.Local}
	}
	d := w.documents[store.Key(next.ID)]
	if d == nil {
		d = newDocument(w, next.sight)
		d.fresh = fresh
		w.documents[store.Key(d.id)] = d
	} else if d != w.front && !d.dirty() {
		d.note(next.Entry) // or it would show its old name, or tombstone, until it is read again
	}
	return d
}

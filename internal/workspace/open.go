package workspace

// This file switches documents and closes the window. Both first store the text.

import (
	"context"
	"fmt"
	"slices"
	"time"

	"werkbaum/internal/buffer"
	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/store"
)

// SendWait is how long closing waits for the servers of shared documents.
const SendWait = 2 * time.Second

// opening is the search for the next document.
type opening struct {
	target Target
	from   *buffer.Buffer // see arrive
	done   func(error)
	cancel context.CancelFunc // nil while the text in front is still being stored
}

// Open brings a document to the front, and calls done when State tells whether
// it may be edited. After an error the present document stays. If that is
// ErrNotSaved, ask the user, and offer SaveAs and the target's Anyway.
//
// A New document is in front and editable when Open returns.
func (w *Workspace) Open(target Target, done func(error)) {
	w.request(func(m *machine) { m.open(&opening{target: target, done: done}) })
}

// CancelOpen gives up an Open that is still waiting for a server or a busy file.
func (w *Workspace) CancelOpen() { w.request((*machine).cancelOpen) }

func (m *machine) cancelOpen() { m.endOpening(ErrCancelled) }

func (m *machine) endOpening(err error) {
	if o := m.opening; o != nil {
		if m.opening = nil; o.cancel != nil {
			o.cancel()
		}
		m.reply(o.done, err)
	}
}

func (m *machine) open(o *opening) {
	m.cancelOpen()
	switch {
	case m.stopped:
		m.reply(o.done, ErrCancelled)
	case o.target.find != nil:
		if m.opening = o; m.front != nil {
			m.front.doc.store()
		}
	// A new document does not wait for a write in flight. Should that fail, State says so.
	case m.front != nil && m.front.doc.storeErr != nil && m.front.doc.atRisk() && !o.target.anyway:
		m.reply(o.done, notSaved(m.front.doc.storeErr))
	default:
		m.present(library.Opened{}, nil, o.done)
	}
}

func notSaved(cause error) error { return fmt.Errorf("%w: %w", ErrNotSaved, cause) }

// advance goes on with what has been waiting for writes or servers. It runs after every event.
func (m *machine) advance() {
	if o := m.opening; o != nil && o.cancel == nil {
		m.search(o)
	}
	m.closings = slices.DeleteFunc(m.closings, func(c *closing) bool { return c.advance(m) })
}

func (m *machine) search(o *opening) {
	known := m.documents[store.Key(o.target.ref)]
	switch f := m.front; {
	case f != nil && f.doc != known && f.doc.atRisk() && !o.target.anyway:
	case known != nil && (known.front != nil || known.dirty()):
		// Text that is only in memory must be reachable, whatever its file is like.
		m.opening = nil
		m.bringToFront(known, false, nil, o.done)
	default:
		ctx, cancel := context.WithCancel(context.Background())
		o.cancel = cancel
		m.run(fmt.Sprintf("/open/%p", o), &findTarget{opening: o, ctx: ctx, find: o.target.find})
	}
}

func (t *findTarget) apply(m *machine) {
	switch o := t.opening; {
	case o != m.opening:
	case t.err != nil:
		m.endOpening(t.err)
	default:
		o.cancel()
		m.opening = nil
		m.present(t.next, o.from, o.done)
	}
}

// present brings what a job has found to the front, or a new document for nothing.
func (m *machine) present(next library.Opened, from *buffer.Buffer, done func(error)) {
	d := m.documents[store.Key(next.ID)]
	switch {
	case next.ID == "":
		next.ID, next.Meta = store.NewID(), store.Meta{Name: i18n.T("workspace.untitled"), Kind: store.Local}
		d = newDocument(m, next.Stored)
		d.presence = unborn
	case d == nil:
		d = newDocument(m, next.Stored)
	case d.front == nil && !d.dirty():
		d.note(next.Entry) // or it would show its old name, or tombstone, until it is read again
	}
	m.documents[store.Key(d.ID)] = d
	m.bringToFront(d, next.Fetched, from, done)
}

func (m *machine) bringToFront(d *document, fetched bool, from *buffer.Buffer, done func(error)) {
	if f := d.front; f != nil {
		// Opening it again asks its source again.
		fileTouched{f}.apply(m)
		if d.shared.reconnect(); d.Can().Fetch {
			f.fetch(false, nil)
		}
		f.look(reply{done: done})
		return
	}
	if old := m.front; old != nil {
		if old.leave(); old.doc.presence == unborn {
			delete(m.documents, store.Key(old.doc.ID))
		}
	}
	m.front = d.arrive(fetched, from, done)
	m.work.changes |= FrontChanged | TextChanged | VersionsChanged
	m.list.invalidate()
}

// closing is a Close that is not answered yet.
type closing struct {
	stage closingStage
	err   error
	done  func(error)
}

type closingStage int

const (
	storingTexts closingStage = iota
	sendingWork
	waitedEnough
)

// Close tells whether the window may close without asking: it stores what is
// not stored yet. After ErrNotSaved, ask the user and offer SaveAs; after
// ErrUnsent, ask too. In any case the workspace goes on working until Shutdown.
func (w *Workspace) Close(done func(error)) {
	w.request(func(m *machine) {
		m.closings = append(m.closings, &closing{done: done})
		m.storeAll()
	})
}

// writeFailed ends what was waiting for a document's text to be stored.
func (m *machine) writeFailed(d *document) {
	if !d.atRisk() {
		return
	}
	if o := m.opening; o != nil && o.cancel == nil && d.front != nil {
		m.endOpening(notSaved(d.storeErr))
	}
	for _, c := range m.closings {
		c.err = notSaved(d.storeErr)
	}
}

func (c *closing) advance(m *machine) (answered bool) {
	if c.err != nil {
		m.reply(c.done, c.err)
		return true
	}
	for _, d := range m.documents {
		if d.atRisk() {
			return false
		}
	}
	all := m.sharedDocuments()
	if c.stage == storingTexts {
		c.stage = sendingWork
		for _, s := range all {
			s.reconnect()
			s.flush()
			m.after(SendWait, c)
		}
	}
	if c.stage == sendingWork && slices.ContainsFunc(all, (*shared).busy) {
		return false
	}
	if slices.ContainsFunc(all, (*shared).unsent) {
		c.err = ErrUnsent
	}
	m.reply(c.done, c.err)
	return true
}

// apply is the end of SendWait.
func (c *closing) apply(*machine) { c.stage = waitedEnough }

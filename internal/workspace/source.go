package workspace

// This file keeps the document in front in step with its file or address.

import (
	"errors"
	"slices"

	"werkbaum/internal/change"
	"werkbaum/internal/library"
	"werkbaum/internal/store"
)

// source is how the document in front stands with its file or address.
type source struct {
	sourceErr error
	readOnly  bool
	question  *question

	// An address is fetched outside any operation, since that may take long.
	fetches int
	fetched *library.Content // by the latest of them
	current bool             // the text was fetched for this very opening
}

// question is a change of the source that does not merge with the window's text.
type question struct {
	*library.Question
	theirs library.Content
}

// fileTouched tells that the document's file may have changed.
type fileTouched struct{ front *front }

func (t fileTouched) apply(*machine) {
	if t.front.doc.Can().Save {
		t.front.compare()
	}
}

// compare merges the source's changes in. However often it is asked for during
// one comparison, exactly one more follows.
func (f *front) compare() {
	d := f.doc
	waiting := func(op *operation) bool { return op != d.operations[0] && op.front == f && op.action == comparing }
	if (d.Can().Save || f.fetched != nil) && !f.left() && !slices.ContainsFunc(d.operations, waiting) {
		f.begin(&operation{action: comparing})
	}
}

func (t *compareSource) apply(*machine) {
	op, f, d := t.op, t.front, t.front.doc
	if t.fetched == nil {
		f.noteSource(t.now.Theirs, t.err)
	}
	if t.err != nil || t.now.Changed {
		d.copied = nil // what was saved there is gone
	}
	switch {
	case t.err != nil: // A question stands, since its text may now exist nowhere else.
	case f.mayWrite() != nil, f.access != Editing && !f.edited && !op.forSave: // The holder sees to it.
	case d.known().Origin != t.known.Origin:
		op.start()
		return
	case !t.now.Changed:
		f.question = nil
	case t.now.Question != nil:
		f.ask(t.now.Theirs, t.now.Question)
	case d.buffer.Snapshot() != t.mine:
		op.become(refreshing)
		return
	case t.agrees:
		f.question, d.source = nil, &t.now.Theirs
		d.changed()
	default:
		op.replacement = d.bySource(t.now.Theirs, t.now.Text)
		op.replacement.Unasked, op.replacement.trail = true, t.now.Trail
		if d.entry.Run == "" && !d.dirty() {
			// Nobody typed it here. Kept for good, a file that changes often would fill the history.
			op.replacement.Keep = store.Automatic
		}
		op.become(replacing)
		return
	}
	op.finish(nil)
}

func (d *document) bySource(theirs library.Content, text string) replacement {
	return replacement{Replacement: library.Replacement{Draft: library.Draft{Text: text, Source: &theirs}, Keep: store.BeforeReload}}
}

// noteSource keeps the earlier of two equal errors, so that the state does not change.
func (f *front) noteSource(theirs library.Content, err error) {
	if f.readOnly = theirs.ReadOnly; err == nil || f.sourceErr == nil || f.sourceErr.Error() != err.Error() {
		f.sourceErr = err
	}
}

// ask keeps the question as it is if it is the same.
func (f *front) ask(theirs library.Content, next *library.Question) {
	if q := f.question; q == nil || q.theirs.Origin != theirs.Origin || q.Mine != next.Mine {
		f.question = &question{next, theirs}
	}
}

// tookSource ends the question, unless that is about a later change than the one answered.
func (f *front) tookSource(next replacement) {
	if next.answers == nil || f.question != nil && f.question.theirs.Origin == next.Source.Origin {
		f.question = nil
	} else {
		f.compare()
	}
}

// fetch gets the text at the document's address, while the user reads the last one.
func (f *front) fetch(byUser bool, done func(error)) {
	d := f.doc
	if err := f.mayWrite(); err != nil {
		d.m.reply(done, err)
		return
	}
	f.fetches++
	d.m.run(sourceQueue(d.ID), &fetchSource{front: f, byUser: byUser, before: d.buffer.Snapshot(), done: done})
}

func (t *fetchSource) apply(m *machine) {
	f, d := t.front, t.front.doc
	f.noteSource(t.theirs, t.err)
	if t.op != nil && t.err != nil {
		t.op.finish(t.err)
		return
	} else if t.op != nil {
		t.op.replacement = d.bySource(t.theirs, t.theirs.Text)
		t.op.become(replacing)
		return
	}
	if f.fetches--; t.err != nil {
		m.reply(t.done, t.err)
		return
	}
	f.fetched = &t.theirs
	if t.byUser && d.modified() && d.buffer.Snapshot() == t.before {
		f.begin(&operation{action: replacing, replacement: d.bySource(t.theirs, t.theirs.Text), done: t.done})
	} else {
		// What was typed during the fetch is never pulled from under the hand.
		f.begin(&operation{action: refreshing, done: t.done})
	}
}

// Reload replaces the text by what its file or address holds now. Edits are kept
// as a version first, and it can be undone. A shared document reconnects
// instead. It fails with ErrNoSource unless State.Can.Reload().
func (w *Workspace) Reload(done func(error)) {
	w.request(func(m *machine) {
		switch f, can := m.front, m.front.doc.Can(); {
		case can.Save:
			f.begin(&operation{action: reloading, done: done})
		case can.Fetch:
			f.fetch(true, done)
		case can.Sync:
			f.doc.shared.reconnect()
			m.reply(done, nil)
		default:
			m.reply(done, ErrNoSource)
		}
	})
}

// Settle answers State.Question: choices[i] wins its conflict i. Each text that
// loses something becomes an earlier version, and the step can be undone.
func (w *Workspace) Settle(choices []change.Side, done func(error)) {
	w.request(func(m *machine) { m.front.settle(slices.Clone(choices), done) })
}

// KeepMine is Settle with this window's side of every conflict.
func (w *Workspace) KeepMine(done func(error)) { w.settleAll(change.Ours, done) }

// TakeTheirs is Settle with the other side of every conflict.
func (w *Workspace) TakeTheirs(done func(error)) { w.settleAll(change.Theirs, done) }

func (w *Workspace) settleAll(winner change.Side, done func(error)) {
	choices := []change.Side{winner}
	if q := w.State().Question; q != nil {
		choices = q.All(winner)
	}
	w.Settle(choices, done)
}

// settle answers the very question that the user was shown. A later change is asked about anew.
func (f *front) settle(choices []change.Side, done func(error)) {
	d, q := f.doc, f.question
	if d.shared != nil {
		d.shared.settle(choices, done)
		return
	}
	if q == nil || len(choices) != len(q.All(change.Ours)) {
		d.m.reply(done, ErrCancelled)
		return
	}
	next := d.bySource(q.theirs, "")
	next.Keep, next.answers = store.Conflict, q
	next.fill = func(r *library.Replacement) error {
		if r.Text = q.Answer(choices, r.Present); slices.Contains(choices, change.Ours) {
			return d.Keep(q.Theirs, store.Conflict)
		}
		return nil
	}
	f.begin(&operation{action: replacing, replacement: next, done: done})
}

// Save writes the text to its file, and makes a missing file anew. What another
// program has changed there is merged in first. If that takes a decision, it
// fails with ErrOutsideChange, and State.Question asks. It fails with
// ErrNoSource unless State.Can.Save: offer SaveAs.
func (w *Workspace) Save(done func(error)) {
	w.request(func(m *machine) {
		if f := m.front; !f.doc.Can().Save {
			m.reply(done, ErrNoSource)
		} else if err := f.mayWrite(); err != nil {
			m.reply(done, err)
		} else {
			f.begin(&operation{action: saving, done: done})
		}
	})
}

func (t *saveFile) apply(*machine) {
	const mostAttempts = 5
	op, f, d := t.op, t.op.front, t.op.front.doc
	switch {
	case t.err == nil:
		f.question, f.sourceErr, d.copied, d.pristine = nil, nil, t.text, t.text
		if t.saved.Origin != d.known().Origin {
			d.source = &t.saved
			d.changed()
		}
	case errors.Is(t.err, ErrOutsideChange) && op.attempts < mostAttempts && (f.question == nil || op.attempts == 0):
		merge := &operation{action: refreshing, front: f, forSave: true}
		again := &operation{action: saving, front: f, attempts: op.attempts + 1, done: op.done}
		d.operations, op.done = slices.Insert(d.operations, 1, merge, again), nil
	}
	op.finish(t.err)
}

// SaveAs writes the text to a file that the user has chosen, and agreed to
// replace if it exists. That file then comes to the front; see library.SaveAs
// for what becomes of the document that was there.
//
// It needs no room in the profile, so it is the way out of NotSaved: after it,
// switching and closing no longer ask.
func (w *Workspace) SaveAs(path string, done func(error)) {
	w.request(func(m *machine) { m.front.begin(&operation{action: savingAs, path: path, done: done}) })
}

// departure lacks the text, which a job puts together.
func (f *front) departure() library.Departure {
	d := f.doc
	return library.Departure{From: d.writer, Name: d.entry.Name, Origin: d.known().Origin, Holder: f.access == Editing}
}

func (t *saveFileAs) apply(m *machine) {
	op, f := t.op, t.op.front
	if errors.Is(t.err, library.ErrOwnFile) {
		op.become(saving)
		return
	}
	if t.err == nil {
		f.doc.copied = t.text
	}
	if t.next.ID != "" && !f.left() {
		m.cancelOpen()
		m.present(t.next, f.doc.buffer, op.done)
		op.done = nil
	}
	op.finish(t.err)
}

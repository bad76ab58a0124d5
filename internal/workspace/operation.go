package workspace

import (
	"errors"

	"werkbaum/internal/buffer"
	"werkbaum/internal/change"
	"werkbaum/internal/library"
)

// action is what an operation is doing at the moment. These are all the ways
// in which one goes on:
//
//	claiming, takingOver -> refreshing (a file), joining (a shared document)
//	comparing -> refreshing                 typing has overtaken the merge
//	comparing, refreshing -> replacing      the source's changes merge
//	reloading -> replacing
//	replacing -> showing
//	savingAs -> saving                      onto its own file
//	removing -> joining                     a shared document could not be left
type action int

const (
	claiming   action = iota // asks for the lock, and reads the text after the answer
	takingOver               // reads what the lock's last holder has left
	joining                  // finds this window its client id for a server
	comparing                // merges what the file or address holds, while the user types on
	refreshing               // is comparing, but keys wait
	reloading                // reads the file, to take its text whatever the edits
	replacing                // keeps the text as a version, and stores another
	showing                  // puts that text into the buffer
	saving
	savingAs
	removing
	leaving // lets go of the locks
)

// holdsKeys tells the actions during which nothing may be typed, since the text is about to go.
func (a action) holdsKeys() bool { return a != comparing && a != saving && a != leaving }

// needsWriting tells the actions that a window which only views must not begin.
func (a action) needsWriting() bool { return a == reloading || a == replacing || a == savingAs }

// operation is something of several steps that happens to a document. Those of
// one document run one after the other, so that each sees what the last has left.
type operation struct {
	action action
	front  *front
	done   func(error)

	from        *buffer.Buffer // claiming
	forSave     bool           // comparing
	attempts    int            // saving
	path        string         // savingAs
	replacement replacement    // replacing
}

func (d *document) doing(a action) bool {
	return len(d.operations) > 0 && d.operations[0].action == a
}

// begin starts an operation as soon as the earlier ones have finished.
func (f *front) begin(op *operation) {
	d := f.doc
	if err := f.mayWrite(); op.action.needsWriting() && err != nil && !errors.Is(err, ErrOpening) {
		d.m.reply(op.done, err)
		return
	}
	op.front = f
	if d.operations = append(d.operations, op); len(d.operations) == 1 {
		op.start()
	}
}

func (op *operation) become(next action) {
	op.action = next
	op.start()
}

func (op *operation) start() {
	f, d := op.front, op.front.doc
	if err := f.mayWrite(); op.action.needsWriting() && err != nil {
		op.finish(err)
		return
	}
	// A Save that was asked for just before leaving still happens.
	if f.left() && op.action != saving && op.action != removing && op.action != leaving {
		op.finish(nil)
		return
	}
	switch op.action {
	case claiming, takingOver:
		d.m.run(storeQueue(d.ID), &claimText{op: op, claim: f.claim, writer: d.writer, take: op.action == claiming})
	case joining:
		d.shared.join(op)
	case comparing, refreshing:
		d.m.run(sourceQueue(d.ID), &compareSource{op: op, front: f, mine: d.buffer.Snapshot(), known: d.known(), fetched: f.fetched})
	case reloading:
		d.m.run(sourceQueue(d.ID), &fetchSource{front: f, op: op})
	case replacing:
		op.replace()
	case saving:
		d.m.run(sourceQueue(d.ID), &saveFile{op: op, doc: d.Document, text: d.buffer.Snapshot(), known: d.known().Origin})
	case savingAs:
		// Keys wait, so it delays no write. It is in this queue since it uses the writer.
		d.m.run(storeQueue(d.ID), &saveFileAs{op: op, path: op.path, text: d.buffer.Snapshot(), departure: f.departure()})
	case removing:
		op.remove()
	case leaving:
		f.release()
		op.finish(nil)
	}
}

// finish ends the operation that is under way, and starts the next.
func (op *operation) finish(err error) {
	d := op.front.doc
	d.m.reply(op.done, err)
	d.operations[0] = nil
	if d.operations = d.operations[1:]; len(d.operations) > 0 {
		d.operations[0].start()
	}
	d.store() // what a replacement has held back
}

// replacement is a whole text that takes the present one's place.
type replacement struct {
	library.Replacement
	// fill, if set, completes it in the job, and may block.
	fill func(*library.Replacement) error
	// answers is the question that it settles, if any.
	answers *question
	trail   *change.Trail // if a merge has made it
}

// replace stores the new text, and only then shows it. Keys wait meanwhile, so
// nothing is typed into a text that is about to go.
func (op *operation) replace() {
	d, next := op.front.doc, op.replacement
	if !next.Unasked {
		next.Revives = d.entry.DeletedAt
	}
	if next.Source == nil {
		next.Source = d.source
	}
	next.Meta, next.Missing = d.entry.Meta, d.presence != present
	d.write()
	d.m.run(storeQueue(d.ID), &replaceText{op: op, writer: d.writer, present: d.buffer.Snapshot(), next: next})
}

func (t *replaceText) apply(m *machine) {
	op, f, d := t.op, t.op.front, t.op.front.doc
	if m.gaveWay += t.gaveWay; t.err != nil {
		op.replacementFailed(t.err)
		return
	}
	before := d.buffer.Snapshot()
	op.action = showing
	// What the user asked for is an edit like any other, and can be undone.
	if t.next.Unasked || d.buffer.ReplaceAll(t.now.Text) != nil {
		d.follow(t.now.Text, t.next.trail)
	}
	d.sent, d.stored, d.storeErr, d.source = d.edits, d.edits, nil, nil
	d.note(t.now.Entry)
	d.startFrom(t.now)
	d.touch(TextChanged)
	f.edited = f.edited || !t.next.Unasked
	if op.replacement.Source != nil {
		f.tookSource(op.replacement)
		d.cameIn(before, "")
	}
	if d.shared != nil {
		d.changed() // Its client has not heard of the new text.
	}
	op.finish(nil)
}

func (op *operation) replacementFailed(err error) {
	f, next := op.front, op.replacement
	f.look(reply{}) // What others have written meanwhile comes in now, and is compared again.
	if !next.Unasked {
		op.finish(err)
		return
	}
	if !errors.Is(err, library.ErrOvertaken) {
		f.ask(*next.Source, &library.Question{Mine: f.doc.buffer.String(), Theirs: next.Source.Text})
	}
	op.finish(nil)
}

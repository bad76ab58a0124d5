package workspace

// This file has the jobs on the profile. A task's first fields are given by the
// machine, and run fills in the rest on another goroutine. Of a document, a
// front or an operation, run may use only what never changes.

import (
	"context"
	"errors"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
	"werkbaum/internal/change"
	"werkbaum/internal/library"
	"werkbaum/internal/live"
	"werkbaum/internal/lock"
	"werkbaum/internal/notation"
	"werkbaum/internal/store"
)

// call is a job whose outcome only its caller needs.
type call struct {
	do   func(*library.Library) error
	done func(error)

	err error
}

func (t *call) run(lib *library.Library) { t.err = t.do(lib) }

// chore is a job that nobody waits for, and whose failure endangers no text.
type chore struct {
	do func(*library.Library) error

	err error
}

func (t *chore) run(lib *library.Library) { t.err = t.do(lib) }

type findTarget struct {
	opening *opening
	ctx     context.Context
	find    finder

	next library.Opened
	err  error
}

func (t *findTarget) run(lib *library.Library) { t.next, t.err = t.find(t.ctx, lib) }

type claimText struct {
	op     *operation
	claim  *library.Claim
	writer *library.Writer
	take   bool // else the window has the lock already

	refusal error
	now     library.Stored
	err     error
}

func (t *claimText) run(*library.Library) {
	if t.take {
		t.refusal = t.claim.Take()
	}
	if t.refusal == nil {
		t.now, t.err = t.writer.LookAsHolder()
	} else {
		t.now, t.err = t.writer.Look()
	}
}

type watchLock struct{ front *front }

func (w watchLock) watch(_ clockwork.Clock, send func(event)) {
	if w.front.claim.Wait(w.front.ctx) == nil {
		send(lockGranted(w))
	}
}

type writeText struct {
	doc    *document
	writer *library.Writer
	number int
	text   *buffer.Snapshot
	draft  library.Draft
	record *live.Session // a shared document's client

	now     library.Stored
	gaveWay int
	err     error
}

func (t *writeText) run(lib *library.Library) {
	// The client's record comes first, so that whatever the window calls stored is
	// also sent after a crash. If the file is gone, the write makes it anew.
	if t.record != nil {
		t.err = t.record.Sync()
	}
	if t.err == nil || errors.Is(t.err, store.ErrNotFound) {
		draft := t.draft
		draft.Text = t.text.String()
		t.now, t.err = t.writer.Write(draft)
	}
	// Several outcomes may wait for a busy owner, and each would keep a whole text alive.
	if t.text = nil; !t.now.Foreign {
		t.now.Text = ""
	}
	t.gaveWay = lib.Profile().GaveWay()
}

type lookAtText struct {
	front               *front
	writer              *library.Writer
	askHolder, askAlone bool
	then                reply

	holder lock.Holder
	alone  bool
	now    library.Stored
	err    error
}

func (t *lookAtText) run(lib *library.Library) {
	// The other window's last write comes before its leaving, so look in the opposite order.
	t.alone = t.askAlone && t.front.claim.Alone()
	t.now, t.err = t.writer.Look()
	if t.askHolder {
		t.holder, _ = lib.Holder(t.front.doc.ID)
	}
}

type replaceText struct {
	op      *operation
	writer  *library.Writer
	present *buffer.Snapshot
	next    replacement

	now     library.Stored
	gaveWay int
	err     error
}

func (t *replaceText) run(lib *library.Library) {
	if t.next.Present = t.present.String(); t.next.fill != nil {
		t.err = t.next.fill(&t.next.Replacement)
	}
	if t.err == nil {
		t.now, t.err = t.writer.Replace(t.next.Replacement)
	}
	t.gaveWay = lib.Profile().GaveWay()
}

type describe struct {
	front    *front
	before   *buffer.Snapshot
	incoming Incoming // lacks its Difference
}

func (t *describe) run(*library.Library) {
	t.incoming.Difference = change.Compare(notation.Parse(t.before.String()), notation.Parse(t.incoming.Text.String()))
}

type keepVersion struct {
	doc    *document
	text   *buffer.Snapshot
	reason store.Reason
	done   func(error)

	gaveWay int
	err     error
}

func (t *keepVersion) run(lib *library.Library) {
	t.err = t.doc.Keep(t.text.String(), t.reason)
	t.gaveWay = lib.Profile().GaveWay()
}

type manage struct {
	id     string
	change func(*library.Document) error
	done   func(error)
	op     *operation // instead of done, for the removal of the document in front

	err error
}

func (t *manage) run(lib *library.Library) {
	var doc *library.Document
	if doc, t.err = lib.Get(t.id); t.err == nil {
		t.err = t.change(doc)
	}
}

type readEntry struct {
	id   string
	then reply

	entry store.Entry
}

func (t *readEntry) run(lib *library.Library) { t.entry, _ = lib.Profile().Entry(t.id) }

type readList struct {
	asked int // see list.updates

	listing store.Listing
	err     error
}

func (t *readList) run(lib *library.Library) { t.listing, t.err = lib.Profile().List() }

type readOrder struct {
	moves int

	hint []string
	err  error
}

func (t *readOrder) run(lib *library.Library) { t.hint, t.err = lib.Profile().Settings.Order() }

type readSettings struct{ values map[string]string }

func (t *readSettings) run(lib *library.Library) { t.values, _ = lib.Profile().Settings.All() }

// writeSettings stores either some settings or the last active document.
type writeSettings struct {
	values map[string]string
	active string

	err error
}

func (t *writeSettings) run(lib *library.Library) {
	switch profile := lib.Profile(); {
	case profile.ReadOnly() != nil: // The window says that once, and not for each setting.
	case t.active != "":
		t.err = profile.Settings.SetLastActive(t.active)
	default:
		t.err = profile.Settings.Set(t.values)
	}
}

type readSeen struct {
	front *front
	text  *buffer.Snapshot
	mark  bool
	done  func(error)

	seen *library.Seen
	err  error
}

func (t *readSeen) run(*library.Library) {
	if doc := t.front.doc; t.mark {
		t.seen, t.err = doc.MarkSeen(t.text.String())
	} else {
		t.seen, t.err = doc.Seen(t.text.String())
	}
}

type takeRescued struct {
	found []library.Rescued
	err   error
}

func (t *takeRescued) run(lib *library.Library) { t.found, t.err = lib.TakeRescued() }

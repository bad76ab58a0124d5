package workspace

// This file ties a shared document's buffer to its writer: typing goes to the
// writer, and what the writer has merged comes back as foreign edits.

import (
	"errors"
	"slices"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/live"
	"werkbaum/internal/live/roster"
	"werkbaum/internal/store"
)

// liveKind is a document whose truth is on a server. The profile's text is only
// a cache for lists and commands; what counts is in the writers' records.
type liveKind struct {
	localKind
	d       *document
	address live.Address
	roster  roster.Roster

	// own is the writer of this window's typing. After the document has left
	// the front it stays until its work is sent.
	own *writer
	// attached is set while the buffer holds own's text.
	attached bool
	adopted  []*writer // orphans whose work is being sent on the side

	title     string // the server's, as last given to the list
	conflict  *Conflict
	marking   bool // a milestone is on its way
	stranded  bool // the document was left with work that needs its user
	rounds    refresh
	nextRound alarm
	waiters   []func() // until all writers rest
}

// writer is a client id at work.
type writer struct {
	*live.Session
	seat *roster.Seat
	// takenOver is set while the editor shows its work, which a closed window left unsent.
	takenOver bool
}

func newLiveKind(d *document, first sight) *liveKind {
	return &liveKind{d: d, address: live.Address(first.Source), roster: roster.Roster{Profile: d.w.profile, Document: d.id}}
}

// shared returns nil for a document of another kind.
func (d *document) shared() *liveKind {
	k, _ := d.kind.(*liveKind)
	return k
}

func (k *liveKind) granted(v *visit, ready func()) {
	d := k.d
	if k.own != nil {
		k.attach(k.own)
		ready()
		return
	}
	cached := store.Document{Entry: d.entry, Text: d.buffer.String()}
	get(d.w, &d.lane, func() (*roster.Seat, error) { return k.roster.Claim(cached), nil }, func(seat *roster.Seat, _ error) {
		if v.ctx.Err() != nil {
			do(d.w, &d.lane, seat.Release, d.w.noteProfileError)
		} else {
			k.attach(k.start(seat))
			k.makeRound()
		}
		ready()
	})
}

func (k *liveKind) start(seat *roster.Seat) *writer {
	w := k.d.w
	config := live.Config{Address: k.address, Clock: w.clock, Save: seat.Save, Wake: func() { w.inbox.send(k.pump) }}
	return &writer{Session: live.Start(config, seat.Start, w.DisplayName()), seat: seat}
}

func (k *liveKind) attach(own *writer) {
	k.own, k.attached, k.stranded = own, true, false
	k.show()
}

func (k *liveKind) writers() []*writer {
	if k.own == nil {
		return slices.Clone(k.adopted)
	}
	return append([]*writer{k.own}, k.adopted...)
}

// tell has every writer do something.
func (k *liveKind) tell(change func(*live.Machine, time.Time)) {
	for _, writer := range k.writers() {
		writer.Do(change)
	}
}

func (k *liveKind) reconnect() { k.tell(func(m *live.Machine, _ time.Time) { m.Reconnect() }) }

func (k *liveKind) reopened(*visit) { k.reconnect() }

func (k *liveKind) reload(_ *visit, done func(error)) {
	k.reconnect()
	done(nil)
}

func (k *liveKind) left() {
	k.attached, k.conflict = false, nil
	k.tell((*live.Machine).Flush)
	k.d.w.inbox.send(k.pump)
}

// changed hands the buffer's text to the writer. Its record is stored before
// the cache, so whatever the window calls stored is also sent after a crash.
func (k *liveKind) changed() (storeFirst func() error) {
	if !k.attached {
		return nil
	}
	own := k.own
	if text := k.d.buffer.String(); text != own.State().Text {
		own.Do(func(m *live.Machine, now time.Time) { m.Edit(text, now) })
	}
	return func() error {
		if err := own.Sync(); !errors.Is(err, store.ErrNotFound) {
			return err
		}
		return nil // the cache's write makes the file anew, and the writer tries again
	}
}

// pump takes in what has happened to the writers.
func (k *liveKind) pump() {
	if k.d.w.stopped {
		return
	}
	for _, writer := range k.writers() {
		writer.Pump()
	}
	k.bringTroubleToFront()
	k.dismissFinished()
	if k.attached {
		k.show()
	}
	k.tellWaiters()
}

// show makes the window follow the own writer.
func (k *liveKind) show() {
	d, state, status := k.d, k.own.State(), k.own.Status()
	if d.buffer.String() != state.Text {
		d.buffer.FollowTrail(k.own.Trail())
		d.submit()
		d.touch(TextChanged)
	}
	k.showConflict(status.Merged)
	if status.Connection == live.Online && state.Title != k.title {
		k.showTitle(state.Title)
	}
	marking := state.Milestone || state.Flight != nil && state.Flight.Milestone
	if k.marking && !marking {
		d.touch(VersionsChanged)
	}
	k.marking = marking
}

// showConflict keeps the pointer while the merge is the same, since states are compared.
func (k *liveKind) showConflict(merged *change.Merged) {
	switch {
	case merged == nil:
		k.conflict = nil
	case k.conflict == nil || k.conflict.Merged != merged:
		k.conflict = &Conflict{merged}
	}
}

func (k *liveKind) showTitle(title string) {
	d := k.d
	if k.title = title; store.CleanName(title) == "" || store.CleanName(title) == d.entry.Name {
		return
	}
	get(d.w, &d.lane, func() (store.Entry, error) { return d.w.profile.Rename(d.id, title) }, func(entry store.Entry, err error) {
		if d.w.noteProfileError(err); err == nil {
			d.note(entry)
		}
	})
}

package workspace

// This file ties a shared document's buffer to its client: typing goes to the
// client, and what that has merged comes back as foreign edits.

import (
	"slices"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/library"
	"werkbaum/internal/live"
	"werkbaum/internal/live/roster"
	"werkbaum/internal/store"
)

// shared is how a document stands with its server. It is nil for any other
// document, and the methods that every document calls then do nothing.
type shared struct {
	doc     *document
	address live.Address

	// own sends this window's typing. After the document has left the front it
	// stays until its work is sent.
	own *client
	// attached is set while the buffer holds own's text.
	attached bool
	adopted  []*client // of closed windows, whose work is being sent on the side

	title    string // the server's, as last given to the list
	question *Question
	setback  live.Setback // until it is dismissed
	marking  bool         // a milestone is on its way
	stranded bool         // the document was left with work that needs its user
}

// client is a client id at work.
type client struct {
	*live.Session
	identity *roster.Identity
	// takenOver is set while the editor shows its work, which a closed window left unsent.
	takenOver bool
}

func (m *machine) sharedDocuments() (all []*shared) {
	for _, d := range m.documents {
		if d.shared != nil {
			all = append(all, d.shared)
		}
	}
	return all
}

func (s *shared) clients() []*client {
	switch {
	case s == nil:
		return nil
	case s.own == nil:
		return slices.Clone(s.adopted)
	}
	return append([]*client{s.own}, s.adopted...)
}

// tell has every client do something.
func (s *shared) tell(change func(*live.Machine, time.Time)) {
	for _, c := range s.clients() {
		c.Do(change)
	}
}

func (s *shared) reconnect() { s.tell(func(m *live.Machine, _ time.Time) { m.Reconnect() }) }
func (s *shared) flush()     { s.tell((*live.Machine).Flush) }

func (s *shared) join(op *operation) {
	if d := s.doc; s.own == nil {
		cached := store.Document{Entry: d.entry, Text: d.buffer.String()}
		d.m.run(storeQueue(d.ID), &claimClient{op: op, roster: d.Roster(), cached: cached})
		return
	}
	s.attach(s.own)
	op.finish(nil)
}

func (t *claimClient) apply(*machine) {
	if s := t.op.front.doc.shared; t.op.front.left() {
		s.later(t.identity.Release)
	} else {
		s.attach(s.connect(t.identity))
	}
	t.op.finish(nil)
}

// later has a job do something to the clients' records.
func (s *shared) later(do func() error) {
	s.doc.m.run(storeQueue(s.doc.ID), &chore{do: func(*library.Library) error { return do() }})
}

func (s *shared) connect(identity *roster.Identity) *client {
	m := s.doc.m
	return &client{Session: m.ports.connect(s.address, identity, m.settings.values[nameSetting], serverNews{s}), identity: identity}
}

func (s *shared) attach(own *client) {
	s.own, s.attached, s.stranded = own, true, false
	s.show()
	orphansDue{s}.apply(s.doc.m)
}

func (s *shared) left() {
	if s != nil {
		s.attached, s.question = false, nil
		s.flush()
	}
}

// typed hands the buffer's text to the client.
func (s *shared) typed() {
	if s == nil || !s.attached {
		return
	}
	if text := s.doc.buffer.String(); text != s.own.State().Text {
		s.own.Do(func(m *live.Machine, now time.Time) { m.Edit(text, now) })
	}
}

// record returns the client whose record must be stored before the text counts as stored.
func (s *shared) record() *live.Session {
	if s == nil || s.own == nil {
		return nil
	}
	return s.own.Session
}

func (s *shared) markMilestone() {
	if s != nil && s.attached {
		s.own.Do((*live.Machine).MarkMilestone)
		s.marking = true
	}
}

// serverNews tells that something has happened to one of the clients.
type serverNews struct{ shared *shared }

func (n serverNews) apply(m *machine) {
	s := n.shared
	if m.stopped {
		return
	}
	for _, c := range s.clients() {
		c.Pump()
		s.setback = max(s.setback, c.TakeSetback())
	}
	s.bringTroubleToFront()
	s.dismissFinished()
	if s.attached {
		s.show()
	}
}

// show makes the window follow the own client.
func (s *shared) show() {
	d, state, status := s.doc, s.own.State(), s.own.Status()
	if before := d.buffer.Snapshot(); before.String() != state.Text {
		d.buffer.FollowTrail(s.own.Trail())
		d.cameIn(before, status.By)
		d.changed()
	}
	// The pointer stays while the question is the same, since states are compared.
	if q := s.question; status.Merged == nil {
		s.question = nil
	} else if q == nil || q.Merged != status.Merged || q.By != status.By {
		s.question = &Question{Mine: state.Text, Theirs: state.Shadow, Merged: status.Merged, By: status.By}
	}
	if title := state.Title; status.Connection == live.Online && title != s.title {
		s.title = title
		d.m.manage(storeQueue(d.ID), d.ID, func(doc *library.Document) error { return doc.FollowTitle(title) }, nil)
	}
	marking := state.Milestone || state.Flight != nil && state.Flight.Milestone
	if s.marking && !marking {
		d.touch(VersionsChanged)
	}
	s.marking = marking
}

func (s *shared) settle(choices []change.Side, done func(error)) {
	d := s.doc
	switch {
	case s.question == nil || len(choices) != len(s.question.Merged.Conflicts):
		d.m.reply(done, ErrCancelled)
	case d.front.keysWait():
		d.m.reply(done, ErrOpening)
	default:
		own := s.own
		own.Do(func(m *live.Machine, now time.Time) { m.Resolve(choices, now) })
		s.show()
		d.m.manage(storeQueue(d.ID), d.ID, func(*library.Document) error { return own.Sync() }, done)
	}
}

package workspace

// This file sees unsent work through: that of closed and crashed windows, and
// this window's own when it switches, leaves or closes. A client id that no
// window holds is an orphan.

import (
	"errors"
	"slices"
	"time"

	"werkbaum/internal/live"
)

// OrphanInterval is how often a window looks for orphans, since a lock that
// comes free raises no notification.
const OrphanInterval = 5 * time.Second

// orphansDue adopts orphans while the document is in front. Afterwards it only
// looks whether stranded work still is.
type orphansDue struct{ shared *shared }

func (o orphansDue) apply(m *machine) {
	if s := o.shared; s.attached || s.stranded {
		m.run(storeQueue(s.doc.ID), &findOrphans{shared: s, take: s.attached})
	}
}

func (t *findOrphans) apply(m *machine) {
	s := t.shared
	s.stranded = s.stranded && (t.take || t.waiting)
	for _, identity := range t.identities {
		switch {
		case s.attached && identity.Start.Unsent():
			s.adopted = append(s.adopted, s.connect(identity))
		case s.attached && s.own.Durable():
			s.later(identity.Retire) // the own record serves the next window as well
		default:
			s.later(identity.Release)
		}
	}
	m.after(OrphanInterval, orphansDue{s})
}

func (c *client) finished() bool { return c.Durable() && !c.Status().Unsent }

// needsUser reports whether trying again will not get the work sent.
func (c *client) needsUser() bool {
	status := c.Status()
	return status.Merged != nil || status.Deleted || status.Connection == live.Stopped || errors.Is(status.Problem, live.ErrTooLong)
}

// bringTroubleToFront gives the editor to an orphan whose work cannot go, once
// the own client has nothing to lose. The user can then see it, and settle it.
func (s *shared) bringTroubleToFront() {
	if !s.attached || !s.own.finished() {
		return
	}
	s.own.takenOver = false
	if i := slices.IndexFunc(s.adopted, func(c *client) bool { return c.Status().Stuck() }); i >= 0 {
		s.own, s.adopted[i] = s.adopted[i], s.own
		s.own.takenOver = true
	}
}

// dismissFinished frees the ids that this window can do no more for.
func (s *shared) dismissFinished() {
	for _, c := range s.clients() {
		switch {
		case s.attached && c == s.own:
		case c.finished():
			s.dismiss(c)
		case s.doc.front == nil && c.Durable() && c.needsUser():
			s.dismiss(c)
			s.stranded = true
			s.doc.m.after(OrphanInterval, orphansDue{s})
		}
	}
}

func (s *shared) dismiss(c *client) {
	if c == s.own {
		s.own, s.attached = nil, false
	}
	s.adopted = slices.DeleteFunc(s.adopted, func(other *client) bool { return other == c })
	c.Stop()
	s.later(c.close)
}

// disconnect ends the clients before a deletion, so that their work is an
// orphan's like any other. It refuses while one cannot store its record.
func (s *shared) disconnect() (ok bool) {
	if slices.ContainsFunc(s.clients(), func(c *client) bool { return c.Status().NotSaved != nil }) {
		return false
	}
	for _, c := range s.clients() {
		s.dismiss(c)
	}
	if s != nil {
		s.stranded = false
	}
	return true
}

// busy reports whether work is on its way that may yet arrive.
func (s *shared) busy() bool {
	return slices.ContainsFunc(s.clients(), func(c *client) bool { return !c.Resting() })
}

func (s *shared) unsent() bool {
	return s.stranded || slices.ContainsFunc(s.clients(), func(c *client) bool { return c.Status().Unsent })
}

// Stranded names a shared document that this window has left, whose work is
// overdue or needs a decision. Without an ID there is none.
type Stranded struct{ ID, Name string }

func (m *machine) stranded() (first Stranded) {
	for _, s := range m.sharedDocuments() {
		overdue := slices.ContainsFunc(s.clients(), func(c *client) bool { return c.Status().Overdue })
		if d := s.doc; d.front == nil && (s.stranded || overdue) && (first.ID == "" || d.ID < first.ID) {
			first = Stranded{d.ID, d.entry.Name}
		}
	}
	return first
}

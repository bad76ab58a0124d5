package workspace

// This file is what a window can see of, and ask of, a shared document.

import (
	"cmp"
	"context"
	"strings"
	"time"

	"werkbaum/internal/library"
	"werkbaum/internal/live"
)

const (
	serverSetting = "live.server"
	nameSetting   = "live.name"
)

// Sharing is how the document in front stands with its server.
type Sharing struct {
	Host string
	// Link lets anybody edit the document: copy it on request, and do not show it.
	Link       string
	ReadLink   string // lets anybody read it
	Connection live.Connection
	// Problem is why the connection is down, or why the work is not taken; see live.Status.
	Problem error
	Unsent  bool
	// Overdue is the watchdog's warning: work has been unsent for 30 seconds.
	Overdue bool
	// Deleted tells that nothing is sent until RestoreOnServer, or somebody else, brings it back.
	Deleted bool
	// TakenOver tells that the unsent work is that of a window that was closed.
	TakenOver bool
	// Setback warns that the plan has lost text. An earlier version has it.
	Setback live.Setback
}

func (s *shared) sharing() Sharing {
	if s == nil {
		return Sharing{}
	}
	sharing := Sharing{Host: s.address.Host(), Link: s.address.Link(), ReadLink: s.address.ReadLink(), Setback: s.setback}
	for _, c := range s.clients() {
		status := c.Status()
		if c == s.own {
			sharing.Connection, sharing.Deleted, sharing.TakenOver = status.Connection, status.Deleted, c.takenOver
		}
		sharing.Problem = cmp.Or(sharing.Problem, status.Problem, status.NotSaved)
		sharing.Unsent, sharing.Overdue = sharing.Unsent || status.Unsent, sharing.Overdue || status.Overdue
	}
	return sharing
}

// Share puts the text in front on a server, and brings that shared document to
// the front; see library.Share for the one that was there. CancelOpen gives it up.
func (w *Workspace) Share(server string, done func(link string, err error)) {
	base, err := live.ParseServer(server)
	if err != nil {
		done("", err)
		return
	}
	var link string
	shared := func(err error) {
		if err != nil {
			done("", err)
			return
		}
		w.SetSetting(serverSetting, base)
		done(link, nil)
	}
	w.request(func(m *machine) {
		text, departure := w.Buffer().Snapshot(), m.front.departure()
		share := func(ctx context.Context, lib *library.Library) (library.Opened, error) {
			departure.Text = text.String()
			next, err := lib.Share(ctx, base, departure)
			link = lib.Document(next.Entry).SharedAddress().Link()
			return next, err
		}
		m.open(&opening{target: Target{find: share}, from: w.Buffer(), done: shared})
	})
}

// ShareServer is the server that Share last used, or "".
func (w *Workspace) ShareServer() string { return w.Setting(serverSetting) }

// DisplayName is the name that others see with this user's changes, or "".
func (w *Workspace) DisplayName() string { return w.Setting(nameSetting) }

// SetDisplayName changes it, for all shared documents.
func (w *Workspace) SetDisplayName(name string) {
	name = live.Truncate(strings.TrimSpace(name), live.MaxName)
	w.SetSetting(nameSetting, name)
	w.request(func(m *machine) {
		for _, s := range m.sharedDocuments() {
			s.tell(func(m *live.Machine, _ time.Time) { m.SetName(name) })
		}
	})
}

// DismissSetback ends the warning Sharing.Setback.
func (w *Workspace) DismissSetback() {
	w.request(func(m *machine) {
		if s := m.front.doc.shared; s != nil {
			s.setback = live.NoSetback
		}
	})
}

// RestoreOnServer brings back the document in front after it was deleted there.
// The feed then tells of it, and the unsent work goes.
func (w *Workspace) RestoreOnServer(done func(error)) {
	restore := func(f *front) (any, error) { return nil, f.doc.RestoreOnServer(f.ctx) }
	askFront(w, sourceQueue, restore, func(_ any, err error) {
		if done != nil {
			done(err)
		}
	})
}

// Milestones lists the versions that the server keeps of the document in front,
// newest first. The first is its present text.
func (w *Workspace) Milestones(done func([]live.Entry, error)) {
	askFront(w, sourceQueue, func(f *front) ([]live.Entry, error) { return f.doc.Milestones(f.ctx) }, done)
}

// RestoreMilestone is RestoreVersion for one of Milestones. It is an edit like
// any other, which the others then see.
func (w *Workspace) RestoreMilestone(milestone live.Entry, done func(error)) {
	w.request(func(m *machine) {
		if s := m.front.doc.shared; s == nil || !s.address.Names(milestone.DocumentID) {
			m.reply(done, ErrCancelled)
			return
		}
		m.front.restore(done, func(r *library.Replacement) error {
			r.Text = milestone.Content
			return nil
		})
	})
}

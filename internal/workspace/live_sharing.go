package workspace

// This file is what a window can see of, and ask of, a shared document.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/live"
	"werkbaum/internal/live/roster"
	"werkbaum/internal/store"
)

// The refusals around shared documents. Other errors come from the package live.
var (
	ErrShared = errors.New("the document is shared already")
	ErrUnsent = errors.New("changes to a shared document have not reached its server")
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
	// Conflict awaits KeepMine or TakeTheirs, if it is not nil.
	Conflict *Conflict
}

// Conflict is the lines that this window and somebody else have both changed.
type Conflict struct{ *change.Merged }

// Stranded names a shared document that this window has left, whose work is
// overdue or needs a decision. Without an ID there is none.
type Stranded struct{ ID, Name string }

func (w *Workspace) sharing() Sharing {
	k := w.front.shared()
	if k == nil {
		return Sharing{}
	}
	sharing := Sharing{Host: k.address.Host(), Link: k.address.Link(), Conflict: k.conflict}
	for _, wr := range k.writers() {
		status := wr.Status()
		if wr == k.own {
			sharing.Connection, sharing.Deleted, sharing.TakenOver = status.Connection, status.Deleted, wr.takenOver
		}
		if sharing.Problem == nil {
			sharing.Problem = cmp.Or(status.Problem, status.NotSaved)
		}
		sharing.Unsent, sharing.Overdue = sharing.Unsent || status.Unsent, sharing.Overdue || status.Overdue
	}
	return sharing
}

func (w *Workspace) stranded() (first Stranded) {
	for _, k := range w.sharedDocuments() {
		overdue := slices.ContainsFunc(k.writers(), func(wr *writer) bool { return wr.Status().Overdue })
		if d := k.d; d != w.front && (k.stranded || overdue) && (first.ID == "" || d.id < first.ID) {
			first = Stranded{d.id, d.entry.Name}
		}
	}
	return first
}

// Shared is the document at an address or share link. One that the profile
// knows opens without its server, and is restored if it was left.
func Shared(link string) Target {
	return Target{find: func(ctx context.Context, profile *store.Profile) (found, error) {
		address, err := live.ParseAddress(link)
		if err != nil {
			return found{}, err
		}
		known, err := adoptKnown(profile, store.Draft{ID: address.DocumentID()}, store.ErrNotFound)
		if !errors.Is(err, store.ErrNotFound) {
			return known, err
		}
		doc, err := live.Client{}.Get(ctx, address)
		if err != nil {
			return found{}, fmt.Errorf("%s: %w", address.Host(), err)
		}
		return enrol(profile, address, doc)
	}}
}

func enrol(profile *store.Profile, address live.Address, doc live.Document) (found, error) {
	meta := store.Meta{Name: doc.Title, Named: true, Kind: store.Live, Source: string(address)}
	stored, err := profile.Adopt(store.Draft{ID: address.DocumentID(), Meta: meta, Text: doc.Content})
	if err == nil {
		err = roster.Roster{Profile: profile, Document: stored.ID}.Enrol(doc)
	}
	return found{sight: sightOf(stored)}, err
}

// Share puts the text in front on a server, and brings that shared document to
// the front. The one that was there stays in the list. CancelOpen gives it up.
func (w *Workspace) Share(server string, done func(link string, err error)) {
	d, reply := w.front, replyWith(w, done)
	base, err := live.ParseServer(server)
	if d.shared() != nil {
		err = ErrShared
	}
	if err != nil {
		reply("", err)
		return
	}
	name, text := d.entry.Name, d.buffer.Snapshot()
	target := Target{find: func(ctx context.Context, profile *store.Profile) (found, error) {
		address, doc, err := live.Client{}.Share(ctx, base, name, text.String())
		if err != nil {
			return found{}, err
		}
		return enrol(profile, address, doc)
	}}
	var link string
	w.switchTo(target, func(err error) { reply(link, err) }, func(next *document) {
		link = next.shared().address.Link()
		next.buffer.Select(d.buffer.Selection())
		w.SetSetting(serverSetting, base)
	})
	w.publish()
}

// ShareServer is the server that Share last used, or "".
func (w *Workspace) ShareServer() string { return w.Setting(serverSetting) }

// DisplayName is the name that others see with this user's changes, or "".
func (w *Workspace) DisplayName() string { return w.Setting(nameSetting) }

// SetDisplayName changes it, for all shared documents.
func (w *Workspace) SetDisplayName(name string) {
	name = live.Truncate(strings.TrimSpace(name), live.MaxName)
	w.SetSetting(nameSetting, name)
	for _, k := range w.sharedDocuments() {
		k.tell(func(m *live.Machine, _ time.Time) { m.SetName(name) })
	}
}

func sharedAddress(id string) (live.Address, bool) {
	address, ok := store.LiveAddress(id)
	return live.Address(address), ok
}

// renameShared does not use the lane for errands, which a slow server would hold up.
func (w *Workspace) renameShared(address live.Address, name string, done func(error)) {
	rename := func() error { return roster.Rename(context.Background(), w.profile, address, name) }
	do(w, aside(), rename, func(err error) {
		w.errand(address.DocumentID(), func() error { return err }, done)
	})
}

// resolve reports false if the document in front has no conflict with its server.
func (w *Workspace) resolve(winner change.Side, done func(error)) bool {
	k := w.front.shared()
	if k == nil || k.conflict == nil {
		return false
	}
	d, done := k.d, w.reply(done)
	if d.opening() {
		done(ErrOpening)
		return true
	}
	k.own.Do(func(m *live.Machine, now time.Time) { m.Resolve(k.conflict.All(winner), now) })
	k.show()
	do(w, &d.lane, k.own.Sync, func(err error) { d.read(func() { done(err) }) })
	w.publish()
	return true
}

func (k *liveKind) versionTaken() {
	if k.attached {
		k.own.Do((*live.Machine).MarkMilestone)
		k.marking = true
	}
}

// askServer makes a request about the document in front. It fails with
// ErrNoSource if that is not shared, and with ErrCancelled once it has left the front.
func askServer[T any](w *Workspace, request func(context.Context, live.Address) (T, error), done func(T, error)) {
	var none T
	k, v := w.front.shared(), w.front.visit
	if k == nil {
		done(none, ErrNoSource)
		return
	}
	get(w, aside(), func() (T, error) { return request(v.ctx, k.address) }, func(result T, err error) {
		if v.ctx.Err() != nil {
			result, err = none, ErrCancelled
		}
		done(result, err)
	})
}

// RestoreOnServer brings back the document in front after it was deleted there.
// The feed then tells of it, and the unsent work goes.
func (w *Workspace) RestoreOnServer(done func(error)) {
	restore := func(ctx context.Context, address live.Address) (struct{}, error) {
		return struct{}{}, live.Client{}.Restore(ctx, address)
	}
	askServer(w, restore, func(_ struct{}, err error) { w.reply(done)(err) })
}

// Milestones lists the versions that the server keeps of the document in front,
// newest first. The first is its present text.
func (w *Workspace) Milestones(done func([]live.Entry, error)) {
	askServer(w, live.Client{}.History, func(entries []live.Entry, err error) {
		slices.Reverse(entries)
		replyWith(w, done)(entries, err)
	})
}

// RestoreMilestone is RestoreVersion for one of Milestones. It is an edit like
// any other, which the others then see.
func (w *Workspace) RestoreMilestone(milestone live.Entry, done func(error)) {
	d, v := w.front, w.front.visit
	if done = w.reply(done); d.shared() == nil || !d.shared().address.Names(milestone.DocumentID) {
		done(ErrCancelled)
		return
	}
	d.writeInTurn(v, done, func(finish func(error)) {
		d.replace(v, replacement{milestone.Content, d.origin, store.BeforeRestore, true}, finish)
	})
	w.publish()
}

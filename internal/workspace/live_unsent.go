package workspace

// This file sees unsent work through: that of closed and crashed windows, and
// this window's own when it switches, leaves or closes.

import (
	"context"
	"errors"
	"slices"
	"time"

	"werkbaum/internal/live"
	"werkbaum/internal/live/roster"
	"werkbaum/internal/store"
)

const (
	// RoundInterval is how often a window looks for orphans, since a lock that
	// comes free raises no notification.
	RoundInterval = 5 * time.Second
	// SendWait is how long closing waits for the server.
	SendWait = 2 * time.Second
)

// makeRound adopts orphans while the document is in front. Afterwards it only
// looks whether stranded work still is.
func (k *liveKind) makeRound() {
	d := k.d
	k.rounds.request(func(end func()) {
		again := func() {
			if k.attached || k.stranded {
				k.nextRound.set(d.w, RoundInterval, k.makeRound)
			}
			end()
		}
		if k.attached {
			get(d.w, &d.lane, k.roster.Orphans, func(seats []*roster.Seat, _ error) {
				k.adopt(seats)
				again()
			})
			return
		}
		get(d.w, &d.lane, k.roster.Waiting, func(waiting bool, err error) {
			k.stranded = k.stranded && (waiting || errors.Is(err, store.ErrBusy))
			again()
		})
	})
}

func (k *liveKind) adopt(seats []*roster.Seat) {
	for _, seat := range seats {
		finish := seat.Release
		switch {
		case !k.attached:
		case seat.Start.Unsent():
			k.adopted = append(k.adopted, k.start(seat))
			continue
		case k.own.Durable():
			finish = seat.Retire // the own record serves the next window as well
		}
		do(k.d.w, &k.d.lane, finish, k.d.w.noteProfileError)
	}
}

func (wr *writer) finished() bool { return wr.Durable() && !wr.Status().Unsent }

// stuck reports whether the work cannot go for now, whatever the reason.
func (wr *writer) stuck() bool { return wr.Status().Stuck() }

// needsUser reports whether trying again will not get the work sent.
func (wr *writer) needsUser() bool {
	status := wr.Status()
	return status.Merged != nil || status.Deleted || status.Connection == live.Stopped || errors.Is(status.Problem, live.ErrTooLong)
}

// close stores what is left. It runs on the lane, after Stop.
func (wr *writer) close() error { return errors.Join(wr.Sync(), wr.seat.Release()) }

// bringTroubleToFront gives the editor to an orphan whose work cannot go, once
// the own writer has nothing to lose. The user can then see it, and settle it.
func (k *liveKind) bringTroubleToFront() {
	if !k.attached || !k.own.finished() {
		return
	}
	k.own.takenOver = false
	if i := slices.IndexFunc(k.adopted, (*writer).stuck); i >= 0 {
		k.own, k.adopted[i] = k.adopted[i], k.own
		k.own.takenOver = true
	}
}

// dismissFinished frees the ids that this window can do no more for.
func (k *liveKind) dismissFinished() {
	for _, wr := range k.writers() {
		switch {
		case k.attached && wr == k.own:
		case wr.finished():
			k.dismiss(wr)
		case k.d.visit == nil && wr.Durable() && wr.needsUser():
			k.dismiss(wr)
			k.stranded = true
			k.makeRound()
		}
	}
}

func (k *liveKind) dismiss(wr *writer) {
	if wr == k.own {
		k.own, k.attached = nil, false
	}
	k.adopted = slices.DeleteFunc(k.adopted, func(other *writer) bool { return other == wr })
	wr.Stop()
	do(k.d.w, &k.d.lane, wr.close, k.d.w.noteProfileError)
}

// leaveShared is Delete for a shared document. The writers end first, so that
// their work is an orphan's like any other.
func (w *Workspace) leaveShared(id string, done func(error)) (remove func() error, finish func(error)) {
	d := w.documents[store.Key(id)]
	if d == nil || d.shared() == nil {
		return roster.Roster{Profile: w.profile, Document: id}.Leave, done
	}
	k, v, closed := d.shared(), d.visit, make(chan struct{})
	if slices.ContainsFunc(k.writers(), func(wr *writer) bool { return wr.Status().NotSaved != nil }) {
		return func() error { return ErrNotSaved }, done
	}
	for _, wr := range k.writers() {
		k.dismiss(wr)
	}
	d.lane.run(func() { close(closed) })
	return func() error { <-closed; return k.roster.Leave() }, func(err error) {
		k.stranded = k.stranded && err != nil
		if v != nil && v == d.visit && !k.attached {
			d.turns.take(func(end func()) { d.grant(v, end) })
		}
		done(err)
	}
}

func (w *Workspace) sharedDocuments() (kinds []*liveKind) {
	for _, d := range w.documents {
		if k := d.shared(); k != nil {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

func (k *liveKind) tellWaiters() {
	if slices.ContainsFunc(k.writers(), func(wr *writer) bool { return !wr.Resting() }) {
		return
	}
	waiters := k.waiters
	k.waiters = nil
	for _, rested := range waiters {
		rested()
	}
}

func (k *liveKind) unsent() bool {
	return k.stranded || slices.ContainsFunc(k.writers(), func(wr *writer) bool { return wr.Status().Unsent })
}

// sendAll ends with ErrUnsent if work is left after SendWait, or cannot go at all.
func (w *Workspace) sendAll(done func(error)) {
	kinds := w.sharedDocuments()
	waiting := len(kinds) + 1
	finish := func() {
		if waiting = -1; slices.ContainsFunc(kinds, (*liveKind).unsent) {
			done(ErrUnsent)
		} else {
			done(nil)
		}
	}
	rested := func() {
		if waiting--; waiting == 0 {
			finish()
		}
	}
	for _, k := range kinds {
		k.reconnect()
		k.tell((*live.Machine).Flush)
		k.waiters = append(k.waiters, rested)
		k.tellWaiters()
	}
	if rested(); waiting > 0 {
		new(alarm).set(w, SendWait, func() {
			if waiting > 0 {
				finish()
			}
		})
	}
}

// closeWriters is the last attempt to send, in Shutdown.
func (w *Workspace) closeWriters() error {
	ctx, cancel := context.WithTimeout(context.Background(), SendWait)
	defer cancel()
	var failures []error
	for _, k := range w.sharedDocuments() {
		for _, wr := range k.writers() {
			wr.Settle(ctx)
			wr.Stop()
			// Typing that could not be stored is recovered like any document's.
			if err := wr.close(); !k.d.atRisk() && !errors.Is(err, store.ErrNotFound) {
				failures = append(failures, err)
			}
		}
		k.own, k.adopted = nil, nil
	}
	return errors.Join(failures...)
}

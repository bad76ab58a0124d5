// Package roster keeps the writers of a shared document in the profile. Each has
// a record under its client id and holds a lock on that id. A record whose lock
// is free is an orphan: whoever takes the lock goes on as that writer, with its
// id and seq, so the server applies its work exactly once.
package roster

import (
	"cmp"
	"errors"
	"slices"

	"werkbaum/internal/live"
	"werkbaum/internal/lock"
	"werkbaum/internal/store"
)

// Roster is the writers of one document. Its methods wait for the disk.
type Roster struct {
	Profile  *store.Profile
	Document string // its id
}

// Seat is a client id that this process holds, with the state it found there.
type Seat struct {
	Start  live.State
	roster Roster
	lock   *lock.Lock
}

// Enrol leaves a record of a version fetched just now, for the first window to take.
func (r Roster) Enrol(doc live.Document) error {
	return r.put(live.Save{State: live.NewState(doc)})
}

// Claim finds a window its seat: an orphan's with unsent work, else one on the
// newest version that the profile has. If no record can be read, the writer
// starts from the cached text and knows no version.
func (r Roster) Claim(cached store.Document) *Seat {
	states, _ := r.states() // what cannot be read now is found as an orphan later
	slices.SortStableFunc(states, func(a, b live.State) int { return cmp.Compare(b.Version, a.Version) })
	start := live.NewState(live.Document{Title: cached.Name, Content: cached.Text})
	if len(states) > 0 {
		start = states[0].Sibling()
	}
	for _, wanted := range []func(live.State) bool{
		live.State.Unsent,
		func(state live.State) bool { return state.Version == start.Version },
	} {
		for _, state := range states {
			if !wanted(state) {
				continue
			}
			if seat := r.take(state.ClientID); seat != nil {
				return seat
			}
		}
	}
	// Nobody knows the new id yet. If its lock cannot be made, neither can its record, which the window then says.
	held, _ := lock.TryOnce(r.Profile.ClientLockPath(r.Document, start.ClientID))
	return &Seat{start, r, held}
}

// Orphans takes every seat that nobody holds.
func (r Roster) Orphans() ([]*Seat, error) {
	clients, err := r.Profile.Clients(r.Document)
	var seats []*Seat
	for _, client := range clients {
		if seat := r.take(client); seat != nil {
			seats = append(seats, seat)
		}
	}
	return seats, err
}

// Waiting reports whether an orphan has unsent work.
func (r Roster) Waiting() (waiting bool, err error) {
	seats, err := r.Orphans()
	for _, seat := range seats {
		waiting = waiting || seat.Start.Unsent()
		err = errors.Join(err, seat.Release())
	}
	return waiting, err
}

// Leave deletes the local copy. The orphans' unsent texts become earlier
// versions, and will not be sent. Other windows keep theirs.
func (r Roster) Leave() error {
	seats, err := r.Orphans()
	for _, seat := range seats {
		if seat.Start.Unsent() {
			err = errors.Join(err, seat.Save(seat.Start.Abandon()))
		}
		err = errors.Join(err, seat.Release())
	}
	if err == nil {
		_, err = r.Profile.Delete(r.Document)
	}
	return err
}

func (r Roster) states() ([]live.State, error) {
	clients, err := r.Profile.Clients(r.Document)
	var states []live.State
	for _, client := range clients {
		if state, err := r.read(client); err == nil {
			states = append(states, state)
		}
	}
	return states, err
}

func (r Roster) read(client string) (live.State, error) {
	data, err := r.Profile.Client(r.Document, client)
	if err != nil {
		return live.State{}, err
	}
	return live.DecodeState(data)
}

// take reads after locking, since until then the record may change. It returns
// nil if the id is held, or if its record is gone or cannot be read.
func (r Roster) take(client string) *Seat {
	held, err := lock.TryOnce(r.Profile.ClientLockPath(r.Document, client))
	if err != nil {
		return nil
	}
	state, err := r.read(client)
	if err != nil {
		_ = held.Discard() // closes the file, which frees the lock in any case
		return nil
	}
	return &Seat{state, r, held}
}

var reasons = map[live.RescueReason]store.Reason{
	live.BeforeReload: store.BeforeReload,
	live.LostConflict: store.Conflict,
	live.Abandoned:    store.Unsent,
}

func (r Roster) put(save live.Save) error {
	data, err := save.State.Encode()
	if err != nil {
		return err
	}
	record := store.ClientRecord{ID: save.State.ClientID, Data: data}
	for _, rescue := range save.Rescues {
		record.Rescues = append(record.Rescues, store.Rescue{Text: rescue.Text, Reason: reasons[rescue.Reason]})
	}
	return r.Profile.PutClient(r.Document, record)
}

// Save stores the writer's state and rescues in one transaction.
func (s *Seat) Save(save live.Save) error { return s.roster.put(save) }

// Release leaves the record for the next window.
func (s *Seat) Release() error { return s.lock.Release() }

// Retire removes the record of a writer that has nothing left to send.
func (s *Seat) Retire() error {
	return errors.Join(s.roster.Profile.DeleteClient(s.roster.Document, s.Start.ClientID), s.lock.Discard())
}

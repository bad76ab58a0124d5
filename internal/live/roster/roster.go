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

// Identity is a client id that this process holds, with the state it found there.
type Identity struct {
	Start  live.State
	roster Roster
	lock   *lock.Lock
}

// Enrol leaves a record of a version fetched just now, for the first window to take.
func (r Roster) Enrol(doc live.Document) error {
	return r.put(live.Save{State: live.NewState(doc)})
}

// Claim finds a window its identity: an orphan's with unsent work, else one on the
// newest version that the profile has. If no record can be read, the writer
// starts from the cached text and knows no version.
func (r Roster) Claim(cached store.Document) *Identity {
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
			if identity := r.take(state.ClientID); identity != nil {
				return identity
			}
		}
	}
	// Nobody knows the new id yet. If its lock cannot be made, neither can its record, which the window then says.
	held, _ := lock.TryOnce(r.Profile.ClientLockPath(r.Document, start.ClientID))
	return &Identity{start, r, held}
}

// Orphans takes every identity that nobody holds.
func (r Roster) Orphans() ([]*Identity, error) {
	clients, err := r.Profile.Clients(r.Document)
	var identities []*Identity
	for _, client := range clients {
		if identity := r.take(client); identity != nil {
			identities = append(identities, identity)
		}
	}
	return identities, err
}

// Waiting reports whether an orphan has unsent work.
func (r Roster) Waiting() (waiting bool, err error) {
	identities, err := r.Orphans()
	for _, identity := range identities {
		waiting = waiting || identity.Start.Unsent()
		err = errors.Join(err, identity.Release())
	}
	return waiting, err
}

// Leave deletes the local copy. The orphans' unsent texts become earlier
// versions, and will not be sent. Other windows keep theirs.
func (r Roster) Leave() error {
	identities, err := r.Orphans()
	for _, identity := range identities {
		if identity.Start.Unsent() {
			err = errors.Join(err, identity.Save(identity.Start.Abandon()))
		}
		err = errors.Join(err, identity.Release())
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
func (r Roster) take(client string) *Identity {
	held, err := lock.TryOnce(r.Profile.ClientLockPath(r.Document, client))
	if err != nil {
		return nil
	}
	state, err := r.read(client)
	if err != nil {
		_ = held.Discard() // closes the file, which frees the lock in any case
		return nil
	}
	return &Identity{state, r, held}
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
func (i *Identity) Save(save live.Save) error { return i.roster.put(save) }

// Release leaves the record for the next window.
func (i *Identity) Release() error { return i.lock.Release() }

// Retire removes the record of a writer that has nothing left to send.
func (i *Identity) Retire() error {
	return errors.Join(i.roster.Profile.DeleteClient(i.roster.Document, i.Start.ClientID), i.lock.Discard())
}

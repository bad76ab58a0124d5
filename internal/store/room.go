package store

// On a full disk, automatic versions give way to what someone typed. A bbolt file
// never shrinks, so removing a version helps only if its pages can be given
// back to the disk, or if it lies in the very file that needs them and is large
// enough. Where neither holds, or where it would not be enough, none is removed.

import (
	"errors"
	"slices"
	"sync/atomic"
)

// reservedPages stay with a file, so that it can commit a small change on a full disk.
const reservedPages = 8

// room makes room on a full disk, and knows what this process has done about it.
type room struct {
	profile *Profile
	spent   atomic.Bool  // versions gave way, and no write has succeeded since
	untold  atomic.Int64 // how many, since GaveWay was last called
}

// GaveWay returns how many automatic versions were removed because the disk is
// full, since it was last called. Ask after each write, failed or not, and tell the user.
func (p *Profile) GaveWay() int { return int(p.room.untold.Swap(0)) }

// victim is a version that could give way.
type victim struct {
	document string
	Version
}

// unwritten is the error of a commit, with the size of the values in it.
type unwritten struct {
	error
	size int
}

func (u unwritten) Unwrap() error { return u.error }

// withRoom runs write, which stores at least size bytes, and makes room for it if it must.
func (p *Profile) withRoom(id string, size int, write func() error) error {
	err := write()
	if commit, ok := errors.AsType[unwritten](err); ok {
		size = commit.size // It includes a replaced text that must be kept.
	}
	// If the room went to someone else last time, retries must not eat the whole history.
	if errors.Is(err, ErrFull) && !p.room.spent.Load() && p.room.giveWay(id, size+4*pageSize) {
		p.room.spent.Store(true)
		err = write()
	}
	if err == nil {
		p.room.spent.Store(false)
	}
	return err
}

// giveWay removes versions worth need bytes, and reports whether it removed any.
func (m *room) giveWay(id string, need int) (removed bool) {
	victims := m.chooseVictims(id, need)
	byDocument := map[string][]VersionID{}
	for _, v := range victims {
		byDocument[v.document] = append(byDocument[v.document], v.ID)
	}
	for _, v := range victims {
		ids, pending := byDocument[v.document]
		delete(byDocument, v.document)
		if pending && m.giveUp(v.document, ids) == nil {
			removed = true
			m.untold.Add(int64(len(ids)))
		}
	}
	return removed
}

func (m *room) giveUp(id string, versions []VersionID) error {
	err := m.profile.open(id, writing, MaxWait/10, func(r *record, _ txn) error {
		if _, err := r.text(); err != nil {
			return err
		}
		r.versionStamp++
		versions = slices.DeleteFunc(versions, func(id VersionID) bool {
			info, err := r.version(id)
			return err != nil || !info.expendable() // It was given a name meanwhile.
		})
		if err := r.removeVersions(versions); err != nil {
			return err
		}
		return r.commit("giveway")
	})
	if err == nil {
		// Without holes the pages serve this file alone, which chooseVictims has allowed for.
		_ = m.profile.eachFreePage(id, reservedPages, punchHole)
	}
	return err
}

func (m *room) chooseVictims(id string, need int) []victim {
	victims := m.victimsIn(id)
	if !m.profile.canPunchHoles() {
		// A text needs its pages in one piece.
		if i := slices.IndexFunc(victims, func(v victim) bool { return v.Size >= need-4*pageSize }); i >= 0 {
			return victims[i : i+1]
		}
		return nil
	}
	if enough := covering(victims, need); enough != nil {
		return enough
	}
	var others []victim
	keys, _ := m.profile.keys() // Without a listing there is nobody else to ask.
	for _, key := range keys {
		if key != Key(id) {
			others = append(others, m.victimsIn(key)...)
		}
	}
	slices.SortStableFunc(others, func(a, b victim) int { return a.Time.Compare(b.Time) })
	return covering(append(victims, others...), need)
}

// covering returns the shortest start of victims that frees need bytes, or nil.
func covering(victims []victim, need int) []victim {
	touched := map[string]bool{}
	for i, v := range victims {
		if !touched[v.document] {
			touched[v.document] = true
			need += reservedPages * pageSize
		}
		if need -= v.Size; need <= 0 {
			return victims[:i+1]
		}
	}
	return nil
}

// victimsIn lists a document's automatic versions, oldest first.
// It leaves out those so small that they share a page with others.
func (m *room) victimsIn(id string) (victims []victim) {
	// A file that cannot be read has nothing to give.
	_ = m.profile.view(id, 0, func(r *record) error {
		infos, err := r.versions()
		for _, info := range infos {
			if err == nil && info.expendable() && info.Size >= pageSize/4 {
				victims = append(victims, victim{id, info.Version})
			}
		}
		return err
	})
	return victims
}

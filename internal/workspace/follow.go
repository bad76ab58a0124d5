package workspace

// This file follows what other processes do to the document in front. Reads
// share the lane with writes, so the owner has heard of all of its own earlier
// writes when it hears of a read: any other revision is somebody else's.

import (
	"errors"
	"time"

	"werkbaum/internal/docsync"
	"werkbaum/internal/store"
)

// ReviewInterval is how often a window that warns of another writer looks
// whether that one has left, which raises no notification.
const ReviewInterval = 250 * time.Millisecond

// sight is a stored document at one moment.
type sight struct {
	store.Document
	pristine bool // the text is its origin's
}

func sightOf(doc store.Document) sight {
	return sight{Document: doc, pristine: isOrigin(doc.Text, doc.Origin)}
}

func isOrigin(text string, origin store.Origin) bool {
	return origin.Hash != "" && store.Hash(text) == origin.Hash
}

func load(profile *store.Profile, id string, locked bool) (sight, error) {
	read := profile.Load
	if locked {
		read = profile.LoadLocked
	}
	doc, err := read(id)
	return sightOf(doc), err
}

// glance runs on the lane, and reads the text only if it is not the run's.
func glance(profile *store.Profile, id string, own *run) (sight, error) {
	entry, found := profile.Entry(id)
	switch {
	case !found:
		return sight{}, store.ErrNotFound
	case entry.State != store.Readable:
		return sight{}, entry.Problem
	case entry.Revision != own.base:
		return load(profile, id, false)
	}
	return sight{Document: store.Document{Entry: entry}}, nil
}

// look compares the document with its file in the profile.
func (d *document) look() { d.looks.request(d.read) }

func (d *document) read(end func()) {
	v, own := d.visit, d.run
	if v == nil || d.fresh {
		end()
		return
	}
	get(d.w, &d.lane, func() (sight, error) { return glance(d.w.profile, d.id, own) }, func(now sight, err error) {
		if v == d.visit {
			d.observe(now, err, d.following(v))
		}
		end()
	})
}

// following reports whether the text is the stored one's to change.
func (d *document) following(v *visit) bool {
	return v.access != Editing && !v.changed && !d.dirty()
}

// catchUp takes the stored text on coming to the front or getting the lock,
// unless this window has edits of its own.
func (d *document) catchUp(v *visit, now sight, err error) {
	if v != d.visit {
		return
	}
	follow := d.following(v)
	d.observe(now, err, follow)
	if err == nil && follow && !now.Erased {
		d.adopt(now)
	}
}

func (d *document) observe(now sight, err error, follow bool) {
	if err != nil {
		d.unreadable(err)
		return
	}
	known := docsync.Known{Entry: d.entry, Stance: docsync.Editing, Run: d.run.id}
	if follow {
		known.Stance = docsync.Following
	}
	change := docsync.Meaning(known, now.Entry, true)
	if now.Run != d.entry.Run && change.Has(docsync.FollowText) {
		d.askWhoHolds()
	}
	d.note(now.Entry)
	switch {
	case now.Erased:
		d.outdated = true
	case change.Has(docsync.FollowText):
		d.adopt(now)
	case change.Has(docsync.EditedElsewhere) && !d.dirty() && d.holds(now.Text):
		d.restart(now) // the same text by another hand is no danger
		d.reviewWarning(d.visit)
	case change.Has(docsync.EditedElsewhere):
		d.outdated = true
		d.visit.contested = d.visit.access.mayEdit()
	case follow && now.Origin != d.origin && now.Revision == d.entry.Revision:
		d.followOrigin()
	}
}

func (d *document) holds(text string) bool {
	return len(text) == d.buffer.Snapshot().Len() && text == d.buffer.String()
}

// followOrigin reads the text too after the holder has saved, to compare the two.
func (d *document) followOrigin() {
	v := d.visit
	get(d.w, &d.lane, func() (sight, error) { return load(d.w.profile, d.id, false) }, func(now sight, err error) {
		d.catchUp(v, now, err)
	})
}

// adopt shows a stored text. The caret keeps its place.
func (d *document) adopt(now sight) {
	before := d.buffer.Snapshot()
	if now.Revision != d.entry.Revision {
		d.buffer.Follow(now.Text)
	}
	if d.buffer.Snapshot() != before {
		d.touch(TextChanged)
	}
	d.restart(now)
}

// unreadable leaves the text alone, whatever has happened to its file.
func (d *document) unreadable(err error) {
	switch {
	case errors.Is(err, store.ErrNotFound):
		// With a write on its way, the file is about to be made.
		if !d.dirty() {
			d.vanished, d.outdated = true, true
		}
	case errors.Is(err, store.ErrBusy):
		d.busy.set(d.w, busyRetry, d.look)
	default:
		d.w.list.read(nil, d.id)
		if errors.Is(err, store.ErrDamaged) && d.visit.access.mayEdit() && !d.dirty() {
			d.submit() // This window may have the last good copy, so it counts as not saved.
		}
	}
}

// reviewWarning ends "edited elsewhere" when no other window edits the document
// and this window's text is the stored one.
func (d *document) reviewWarning(v *visit) {
	mayEnd := func() bool { return v == d.visit && v.contested && v.access == Editing && !d.outdated }
	v.reviews.request(func(end func()) {
		if !mayEnd() {
			end()
			return
		}
		own := d.run
		// The other window's last write comes before its leaving, so look in the opposite order.
		check := func() (bool, error) {
			alone, err := v.claims.alone()
			if !alone || err != nil {
				return false, err
			}
			entry, _ := d.w.profile.Entry(d.id)
			return entry.State == store.Readable && entry.Revision == own.base, nil
		}
		get(d.w, &d.lane, check, func(safe bool, err error) {
			if safe && mayEnd() {
				v.contested = false
			} else if err == nil {
				v.reviewAgain.set(d.w, ReviewInterval, func() { d.reviewWarning(v) })
			}
			end()
		})
	})
}

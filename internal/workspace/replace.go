package workspace

import (
	"time"

	"werkbaum/internal/store"
)

// replacement is a whole text that takes the present one's place.
type replacement struct {
	text   string
	origin store.Origin
	keep   store.Reason // for which the present text is kept
	// byUser makes it an edit like any other: it can be undone, and brings a
	// deleted document back.
	byUser bool
}

// replace keeps the present text as a version, stores the new one, and only
// then shows it. Keys wait meanwhile, so nothing is typed into a text that is
// about to go. After a failure the present text stays. Call it in a turn.
func (d *document) replace(v *visit, next replacement, done func(error)) {
	v.holds++
	v.changed = true
	finish := func(err error) {
		v.holds--
		done(err)
	}
	var revives time.Time
	if next.byUser {
		revives = d.entry.DeletedAt
	}
	if d.fresh || d.vanished {
		d.vanished = d.vanished && !next.byUser
		d.submit()
	}
	d.flush(func(err error) {
		if err != nil {
			finish(err)
			return
		}
		present, own := d.buffer.Snapshot(), d.run
		write := func() (sight, error) { return next.write(d.w.profile, d.id, present.String(), own, revives) }
		get(d.w, &d.lane, write, func(now sight, err error) {
			if err == nil {
				d.show(now, next.byUser || !d.pristine())
				d.reviewWarning(v)
			}
			finish(err)
		})
	})
}

// write runs on the lane. The new text belongs to no run, since nobody typed it.
func (next replacement) write(profile *store.Profile, id, present string, own *run, revives time.Time) (sight, error) {
	if present != next.text && present != "" {
		if _, err := profile.AddVersion(id, present, next.keep); err != nil {
			return sight{}, err
		}
	}
	written, err := profile.Write(id, store.Write{Text: next.text, Base: own.base, Origin: &next.origin, Revives: revives})
	return sightOf(store.Document{Entry: written.Entry, Text: next.text}), err
}

func (d *document) show(now sight, undoable bool) {
	d.note(now.Entry)
	d.applying = true
	if !undoable || d.buffer.ReplaceAll(now.Text) != nil {
		d.buffer.Follow(now.Text)
	}
	d.applying = false
	d.restart(now)
	if d.shared() != nil {
		d.submit() // its writer has not heard of the new text
	}
	d.touch(TextChanged)
}

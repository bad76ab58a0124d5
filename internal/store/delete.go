package store

import (
	"cmp"
	"errors"
	"os"
	"time"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/failpoint"
)

const (
	// Retention is how long a deleted document can be restored.
	Retention = 7 * day
	// A tombstone that seems older than this may be the work of a wrong clock.
	plausibleAge = 30 * day
)

// Delete writes a document's tombstone. Its content waits behind it.
func (p *Profile) Delete(id string) (Entry, error) {
	return p.update("delete", id, func(r *record) error {
		if r.gone == nil {
			r.gone = &tombstone{At: r.now}
		}
		return nil
	})
}

// Restore lifts a document's tombstone, if it has one. It fails with ErrErased
// if nothing is behind it, but gives a shipped document its original back.
func (p *Profile) Restore(id string) (Entry, error) {
	return p.update("restore", id, func(r *record) error {
		erased := r.erased()
		r.gone = nil
		if !erased {
			return nil
		}
		if original, ok := p.Original(r.id); ok && r.meta.Kind == Shipped {
			return r.deliver(original)
		}
		return ErrErased
	})
}

// Erase removes the text, versions and client records of a deleted document for
// good, and keeps the tombstone. It fails with ErrNotDeleted if there is none.
func (p *Profile) Erase(id string) error {
	_, err := p.update("erase", id, func(r *record) error {
		if r.gone == nil {
			return ErrNotDeleted
		}
		return r.erase()
	})
	if err != nil {
		return err
	}
	p.Settings.forget(id)
	return p.wipeFreePages(id)
}

func (r *record) erase() error {
	if r.gone.Erased {
		return nil
	}
	err := errors.Join(r.drop(versionsBucket), r.drop(clientsBucket), r.drop(originBucket), r.setText("", ""))
	r.origin, r.gone.Erased = Origin{}, true
	r.versionStamp++
	return err
}

// Tidy removes documents that were deleted more than Retention ago and that no
// window has in front, and what dead processes left half made, and sets room
// aside for Rescue. It reads every entry, so call it in the background after a
// start. It skips busy files.
func (p *Profile) Tidy() error {
	if p.readOnly != nil {
		return nil
	}
	entries, err := p.scan(0)
	p.rescues.reserve(entries)
	failures := []error{err, p.sweep()}
	for _, entry := range entries {
		if entry.State != Readable || !entry.Deleted() || entry.Kind == Shipped && entry.Erased {
			continue
		}
		if err := p.expire(entry.ID); !errors.Is(err, ErrBusy) && !errors.Is(err, ErrNotFound) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// expire decides and acts under the file's lock, so a restore comes either before it or too late.
func (p *Profile) expire(id string) error {
	if err := failpoint.At("expire.open"); err != nil {
		return err
	}
	var doomed string
	var erased bool
	err := p.open(id, writing, 0, func(r *record, _ txn) error {
		if _, err := r.text(); err != nil || r.gone == nil {
			return nil // A damaged file is never removed.
		}
		if !r.gone.expired(r.now) {
			return r.commit("expire")
		}
		if shown, err := p.InFront(id).HasOthers(nil); shown || err != nil {
			return nil
		}
		if erased = r.meta.Kind == Shipped; erased {
			// Its tombstone stays, or the next start would seed it again.
			if err := r.erase(); err != nil {
				return err
			}
			return r.commit("expire")
		}
		// Windows can rename a mapped file, but not remove it.
		doomed = p.temporaryName()
		return step("expire.rename", func() error { return os.Rename(p.Path(id), doomed) })
	})
	switch {
	case err != nil:
		return err
	case erased:
		p.Settings.forget(id)
		return p.wipeFreePages(id)
	case doomed != "":
		p.Settings.forget(id)
		return cmp.Or(step("expire.remove", func() error { return os.RemoveAll(doomed) }), atomicfile.SyncDir(p.scratchDir()), atomicfile.SyncDir(p.DocsDir()))
	}
	return nil
}

// expired reports whether the time is up. If the deletion seems implausibly
// long ago, either clock may have been wrong, so the wait starts again from now.
func (t *tombstone) expired(now time.Time) bool {
	if t.Noticed.After(now) {
		t.Noticed = time.Time{}
	}
	if t.Noticed.IsZero() && now.Sub(t.At) > plausibleAge {
		t.Noticed = now
	}
	return now.Sub(t.At) >= Retention && now.Sub(t.Noticed) >= Retention
}

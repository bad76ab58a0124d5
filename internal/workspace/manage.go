package workspace

import (
	"slices"

	"werkbaum/internal/store"
)

// Rename names any document, held or not. A blank name fails with store.ErrEmptyName.
func (w *Workspace) Rename(id, name string, done func(error)) {
	if address, ok := sharedAddress(id); ok {
		w.renameShared(address, name, w.reply(done))
		return
	}
	if d := w.front; d.id == id && d.fresh && store.CleanName(name) != "" {
		d.submit()
	}
	w.errand(id, func() error {
		_, err := w.profile.Rename(id, name)
		return err
	}, w.reply(done))
	w.publish()
}

// Delete moves any document to "Recently deleted", and never touches its file.
// If it is in front, its neighbour in the list takes its place.
func (w *Workspace) Delete(id string, done func(error)) {
	done = w.reply(done)
	remove := func() error {
		_, err := w.profile.Delete(id)
		return err
	}
	if _, ok := sharedAddress(id); ok {
		remove, done = w.leaveShared(id, done)
	}
	if id == w.front.id {
		w.deleteFront(remove, done)
	} else {
		w.errand(id, remove, done)
	}
	w.publish()
}

func (w *Workspace) deleteFront(remove func() error, done func(error)) {
	d, v, next := w.front, w.front.visit, firstOf(w.neighbour())
	if d.fresh || d.vanished {
		w.switchTo(next, done, func(*document) {})
		return
	}
	v.holds++
	v.deleting = true
	finish := func(err error) {
		v.holds--
		v.deleting = false
		done(err)
	}
	w.errand(d.id, remove, func(err error) {
		if err != nil || v != d.visit || w.stopOpening != nil {
			finish(err)
			return
		}
		w.switchTo(next, finish, func(*document) {})
	})
}

// neighbour returns the id after that of the document in front, or else the one before.
func (w *Workspace) neighbour() string {
	ids := w.listedIDs()
	at := slices.Index(ids, w.front.id)
	if ids = slices.Delete(ids, at, at+1); len(ids) == 0 {
		return ""
	}
	return ids[min(at, len(ids)-1)]
}

func (w *Workspace) listedIDs() (ids []string) {
	for _, entry := range w.List() {
		ids = append(ids, entry.ID)
	}
	return ids
}

// Restore brings a document back from "Recently deleted".
func (w *Workspace) Restore(id string, done func(error)) {
	w.errand(id, func() error {
		_, err := w.profile.Restore(id)
		return err
	}, w.reply(done))
}

// Erase removes a deleted document's text and versions for good.
func (w *Workspace) Erase(id string, done func(error)) {
	done = w.reply(done)
	w.errand(id, func() error { return w.profile.Erase(id) }, func(err error) {
		if v := w.front.visit; err == nil && id == w.front.id && v != nil {
			v.erased = true
		}
		done(err)
	})
}

// errand changes a document after this window's edits to it, and reads the result.
func (w *Workspace) errand(id string, change func() error, done func(error)) {
	run := func(error) {
		do(w, &w.errands, change, func(err error) {
			if id == w.front.id {
				w.front.read(func() { done(err) })
			} else {
				w.list.read(func() { done(err) }, id)
			}
		})
	}
	if d := w.documents[store.Key(id)]; d != nil {
		d.flush(run) // a failed write is retried, and no reason to refuse
	} else {
		run(nil)
	}
}

// Move puts a document at an index of List.
func (w *Workspace) Move(id string, index int, done func(error)) {
	done = w.reply(done)
	ids := w.listedIDs()
	at := slices.Index(ids, id)
	if at < 0 {
		done(store.ErrNotFound)
		return
	}
	ids = slices.Delete(ids, at, at+1)
	ids = slices.Insert(ids, max(0, min(index, len(ids))), id)
	w.list.hint = ids
	w.list.moves++
	w.list.invalidate()
	do(w, &w.settings.lane, func() error { return w.profile.SetOrder(ids) }, func(err error) {
		w.list.moves--
		w.list.orderLooks.request(w.list.readOrder)
		done(err)
	})
	w.publish()
}

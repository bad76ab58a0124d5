package stress

import (
	"fmt"
	"slices"
	"time"

	"werkbaum/internal/store"
	"werkbaum/internal/workspace"
)

// operations are what a user does, each with its share in a thousand.
var operations = []struct {
	share int
	do    func(*window) error
}{
	{600, (*window).edit},
	{130, (*window).switchDocument},
	{5, (*window).create},
	{40, (*window).rename},
	{45, (*window).delete},
	{35, (*window).restore},
	{30, (*window).takeVersion},
	{15, (*window).move},
	{100, (*window).look},
}

func (w *window) operate() error {
	dice := w.random.IntN(1000)
	for _, operation := range operations {
		if dice -= operation.share; dice < 0 {
			err := operation.do(w)
			fmt.Println(didOperation)
			return err
		}
	}
	return nil
}

// pick returns a document that is stored, though perhaps deleted.
func (w *window) pick() string {
	if list := w.List(); w.random.IntN(5) == 0 {
		if id := list[w.random.IntN(len(list))].ID; id != w.State().ID {
			return id
		}
	}
	return hotID(w.random.IntN(hotDocuments))
}

// edit answers the dialog, if one stands, and types if it may.
func (w *window) edit() error {
	if err := w.await("the lock's answer", func() bool { return !w.State().Opening }); err != nil {
		return err
	}
	if !w.State().Editable() {
		if w.random.IntN(3) == 0 {
			w.ViewOnly()
			w.loop.Run(5*time.Millisecond, func() bool { return w.State().Editable() })
			return nil
		}
		w.EditAnyway()
		w.note(editsAnyway, w.State().ID)
	}
	state := w.State()
	if state.DeletedElsewhere && w.random.IntN(4) > 0 {
		return w.switchDocument() // Most users let it go.
	}
	if state.DeletedElsewhere {
		w.note(reviving, state.ID)
	}
	if err := w.Buffer().ReplaceAll(w.nextText(state.ID)); err != nil {
		return err
	}
	if !state.DeletedElsewhere && w.random.IntN(3) == 0 {
		return nil // The next operation meets a write in flight.
	}
	return w.await("the write", func() bool { return w.State().Storage != workspace.Storing })
}

// nextText adds an item, drops one if there are many, and every other time renames the root.
func (w *window) nextText(doc string) string {
	if !w.awaitsWrite(doc) {
		w.unconfirmed = nil
	}
	root, items := tokensOf(w.Buffer().String())
	if len(items) >= mostItems {
		at := w.random.IntN(len(items))
		w.journal.add(event{window: w.name, kind: dropping, doc: doc, token: items[at]})
		items = slices.Delete(items, at, at+1)
	}
	item := w.makeUp()
	items = slices.Insert(items, w.random.IntN(len(items)+1), item)
	w.unconfirmed = append(w.unconfirmed, event{window: w.name, kind: added, doc: doc, token: item})
	if root == "" || w.random.IntN(2) == 0 {
		w.journal.add(event{w.name, editing, doc, item, root})
		w.unconfirmed = append(w.unconfirmed, event{window: w.name, kind: confirmed, doc: doc, token: item})
		root = item
	}
	return textOf(root, items)
}

func (w *window) open(target workspace.Target) error {
	w.mayLeave()
	return w.call(func(done func(error)) { w.Open(target, done) })
}

func (w *window) switchDocument() error { return w.open(workspace.Document(w.pick())) }

func (w *window) create() error {
	if err := w.open(workspace.New()); err != nil {
		return err
	}
	return w.edit()
}

func (w *window) rename() error {
	return w.call(func(done func(error)) { w.Rename(w.pick(), w.makeUp(), done) })
}

func (w *window) move() error {
	list := w.List()
	return w.call(func(done func(error)) { w.Move(list[w.random.IntN(len(list))].ID, w.random.IntN(len(list)), done) })
}

func (w *window) delete() error {
	id := w.pick()
	if id == w.State().ID {
		w.mayLeave()
	}
	w.note(deleting, id)
	err := w.call(func(done func(error)) { w.Delete(id, done) })
	if err == nil {
		w.note(deleted, id)
	}
	return err
}

func (w *window) restore() error {
	id := w.pick()
	if gone := w.RecentlyDeleted(); len(gone) > 0 && w.random.IntN(2) == 0 {
		id = gone[w.random.IntN(len(gone))].ID
	}
	w.note(reviving, id)
	err := w.call(func(done func(error)) { w.Restore(id, done) })
	// An edit that is still on its way may revive it too.
	if !w.awaitsWrite(id) {
		w.note(revived, id)
	}
	return err
}

func (w *window) takeVersion() error {
	root, _ := tokensOf(w.Buffer().String())
	version := event{window: w.name, kind: versioned, doc: w.State().ID, token: root}
	err := w.call(w.TakeVersion)
	if err == nil && version.token != "" {
		w.journal.add(version)
	}
	return err
}

func (w *window) look() error {
	id := w.pick()
	w.note(looking, id)
	entry, found := w.profile.Entry(id)
	switch {
	case !found:
		return fmt.Errorf("%s has vanished", id)
	case entry.State == store.Readable && !entry.Deleted():
		w.note(seenListed, id)
	}
	return entry.Problem
}

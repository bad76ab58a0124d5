package workspace

import (
	"cmp"
	"slices"

	"werkbaum/internal/docsync"
	"werkbaum/internal/library"
	"werkbaum/internal/store"
)

// list mirrors the profile's directory. Nothing is ever written from it but the order.
type list struct {
	m       *machine
	entries map[string]store.Entry // by store.Key
	hint    []string

	// A listing or an order that was asked for before a later change must not undo that.
	updates int
	updated map[string]int // the value of updates at each entry's last one
	moves   int

	listed, deleted []store.Entry
	sorted          bool
}

// List returns the documents in list order, with those whose files are busy or
// damaged, and always the one in front. It fills shortly after Start. Only names,
// previews and states are kept current. The slice must not be modified.
func (w *Workspace) List() []store.Entry {
	w.machine.list.sort()
	return w.machine.list.listed
}

// RecentlyDeleted returns the documents that can be restored, the latest first.
func (w *Workspace) RecentlyDeleted() []store.Entry {
	w.machine.list.sort()
	return w.machine.list.deleted
}

func (l *list) invalidate() {
	l.sorted = false
	l.m.work.changes |= ListChanged
}

func (l *list) sort() {
	if l.sorted {
		return
	}
	front := l.m.front.doc
	l.listed, l.deleted, l.sorted = nil, nil, true
	for key, entry := range l.entries {
		if !entry.Deleted() || key == store.Key(front.ID) {
			l.listed = append(l.listed, entry)
		}
		if entry.Deleted() && !entry.Erased {
			l.deleted = append(l.deleted, entry)
		}
	}
	for key, d := range l.m.documents {
		if _, stored := l.entries[key]; !stored && (d == front || d.dirty()) {
			l.listed = append(l.listed, d.entry)
		}
	}
	store.Sort(l.listed, l.hint)
	slices.SortFunc(l.deleted, func(a, b store.Entry) int {
		return cmp.Or(b.DeletedAt.Compare(a.DeletedAt), cmp.Compare(a.ID, b.ID))
	})
}

func (l *list) ids() (ids []string) {
	l.sort()
	for _, entry := range l.listed {
		ids = append(ids, entry.ID)
	}
	return ids
}

// neighbour returns the id after one, or else the one before it.
func (l *list) neighbour(id string) string {
	ids := l.ids()
	at := slices.Index(ids, id)
	if at < 0 || len(ids) == 1 {
		return ""
	}
	ids = slices.Delete(ids, at, at+1)
	return ids[min(at, len(ids)-1)]
}

func (l *list) put(entry store.Entry) { l.update(store.Key(entry.ID), entry) }

// update takes the zero entry for a document without a file.
func (l *list) update(key string, entry store.Entry) {
	before := l.entries[key]
	if l.entries[key] = entry; entry.ID == "" {
		delete(l.entries, key)
	}
	l.updates++
	l.updated[key] = l.updates
	if docsync.Meaning(before, entry).Has(docsync.InList) || (before.Deleted() || entry.Deleted()) && entry != before {
		l.invalidate()
	}
	if entry.State == store.Busy && key != store.Key(l.m.front.doc.ID) {
		l.read(key, reply{}) // Its holder need not write again, so no notice may come. The read waits.
	}
}

func (l *list) read(id string, then reply) {
	newest := "entry"
	if then.done != nil {
		newest = ""
	}
	if !l.m.stopped {
		l.m.runNewest(storeQueue(id), newest, &readEntry{id: id, then: then})
	}
}

func (t *readEntry) apply(m *machine) {
	m.list.update(store.Key(t.id), t.entry)
	m.reply(t.then.done, t.then.err)
}

func (l *list) readAll() {
	l.readOrder()
	l.m.runNewest(listQueue, "all", &readList{asked: l.updates})
}

func (t *readList) apply(m *machine) {
	if t.err != nil {
		return
	}
	l, all := &m.list, map[string]store.Entry{}
	for key := range l.entries {
		all[key] = store.Entry{}
	}
	for _, entry := range slices.Concat(t.listing.Documents, t.listing.Deleted) {
		all[store.Key(entry.ID)] = entry
	}
	for key, entry := range all {
		switch {
		case l.entries[key] == entry:
		case l.updated[key] > t.asked:
			m.refresh(key, reply{}) // There is no telling which of the two is the newer.
		default:
			l.update(key, entry)
		}
	}
}

func (l *list) readOrder() { l.m.runNewest(settingsQueue, "order", &readOrder{moves: l.moves}) }

func (t *readOrder) apply(m *machine) {
	if l := &m.list; t.err == nil && t.moves == l.moves && !slices.Equal(t.hint, l.hint) {
		l.hint = t.hint
		l.invalidate()
	}
}

func (l *list) setOrder(ids []string, done func(error)) {
	l.hint = ids
	l.moves++
	l.invalidate()
	l.m.run(settingsQueue, &call{do: func(lib *library.Library) error { return lib.Profile().Settings.SetOrder(ids) }, done: done})
	l.readOrder()
}

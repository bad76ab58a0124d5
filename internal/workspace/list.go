package workspace

import (
	"cmp"
	"maps"
	"slices"

	"werkbaum/internal/docsync"
	"werkbaum/internal/store"
)

// list mirrors the profile's directory. Nothing is ever written from it but the
// order. It belongs to the owner.
type list struct {
	w    *Workspace
	lane lane

	entries map[string]store.Entry // by store.Key
	hint    []string
	moves   int // reorderings that are not stored yet

	stale      map[string]bool // keys to read
	everything bool
	looks      refresh
	orderLooks refresh
	awaited    map[string]bool // busy files

	listed, deleted []store.Entry // sorted, if current
	current         bool
}

func newList(w *Workspace) *list {
	return &list{w: w, entries: map[string]store.Entry{}, stale: map[string]bool{}, awaited: map[string]bool{}}
}

// List returns the documents in list order, with those whose files are busy or
// damaged, and always the one in front. It fills shortly after Start. Only names,
// previews and states are kept current. The slice must not be modified.
func (w *Workspace) List() []store.Entry {
	w.list.sort()
	return w.list.listed
}

// RecentlyDeleted returns the documents that can be restored, the latest first.
func (w *Workspace) RecentlyDeleted() []store.Entry {
	w.list.sort()
	return w.list.deleted
}

func (l *list) invalidate() {
	l.current = false
	l.w.changes |= ListChanged
}

func (l *list) sort() {
	if l.current {
		return
	}
	l.listed, l.deleted, l.current = nil, nil, true
	for key, entry := range l.entries {
		if !entry.Deleted() || key == store.Key(l.w.front.id) {
			l.listed = append(l.listed, entry)
		}
		if entry.Deleted() && !entry.Erased {
			l.deleted = append(l.deleted, entry)
		}
	}
	for key, d := range l.w.documents {
		if _, stored := l.entries[key]; !stored && (d == l.w.front || d.dirty()) {
			l.listed = append(l.listed, d.entry)
		}
	}
	store.Sort(l.listed, l.hint)
	slices.SortFunc(l.deleted, func(a, b store.Entry) int {
		return cmp.Or(b.DeletedAt.Compare(a.DeletedAt), cmp.Compare(a.ID, b.ID))
	})
}

const shownInList = docsync.Added | docsync.Removed | docsync.Renamed | docsync.NewPreview | docsync.NewState

func (l *list) put(entry store.Entry) {
	key := store.Key(entry.ID)
	before := l.entries[key]
	l.entries[key] = entry
	if docsync.Meaning(docsync.Known{Entry: before}, entry, true).Has(shownInList) || entry.Deleted() && entry != before {
		l.invalidate()
	}
	if entry.State == store.Busy {
		l.await(key)
	}
}

func (l *list) remove(key string) {
	if _, present := l.entries[key]; present {
		delete(l.entries, key)
		l.invalidate()
	}
}

// await waits for a busy file where that holds up nothing. Its holder need not
// write again, so no notice may come.
func (l *list) await(key string) {
	if l.awaited[key] || l.w.stopped {
		return
	}
	l.awaited[key] = true
	busy := func() (bool, error) {
		entry, _ := l.w.profile.Entry(key)
		return entry.State == store.Busy, nil
	}
	get(l.w, aside(), busy, func(busy bool, _ error) {
		if delete(l.awaited, key); busy {
			l.await(key)
		} else {
			l.read(nil, key)
		}
	})
}

func (l *list) noticed(notice docsync.Notice) {
	if notice.Order {
		l.orderLooks.request(l.readOrder)
	}
	l.everything = l.everything || notice.Everything
	for _, key := range notice.Keys {
		// The document in front reports itself, and a busy one is being waited for.
		if key != store.Key(l.w.front.id) && !l.awaited[key] {
			l.stale[key] = true
		}
	}
	l.looks.request(l.readStale)
}

func (l *list) readStale(end func()) {
	keys, everything := slices.Collect(maps.Keys(l.stale)), l.everything
	clear(l.stale)
	l.everything = false
	if everything {
		l.readAll(end)
	} else {
		l.read(end, keys...)
	}
}

// read brings some entries up to date. Then may be nil.
func (l *list) read(then func(), ids ...string) {
	if then == nil {
		then = func() {}
	}
	if len(ids) == 0 || l.w.stopped {
		then()
		return
	}
	get(l.w, &l.lane, func() (map[string]store.Entry, error) {
		entries := map[string]store.Entry{}
		for _, id := range ids {
			entries[store.Key(id)], _ = l.w.profile.Entry(id)
		}
		return entries, nil
	}, func(entries map[string]store.Entry, _ error) {
		for key, entry := range entries {
			l.update(key, entry)
		}
		then()
	})
}

// update takes an entry that was read for the list; the zero entry has no file.
func (l *list) update(key string, entry store.Entry) {
	front := l.w.front
	switch {
	case key == store.Key(front.id) && entry.State == store.Readable:
		// It reports itself, in order with its writes.
	case entry.ID == "":
		l.remove(key)
	default:
		l.put(entry)
	}
}

func (l *list) readAll(then func()) {
	l.orderLooks.request(l.readOrder)
	get(l.w, &l.lane, l.w.profile.List, func(listing store.Listing, err error) {
		if err == nil {
			l.replace(slices.Concat(listing.Documents, listing.Deleted))
		}
		then()
	})
}

func (l *list) replace(entries []store.Entry) {
	all := make(map[string]store.Entry, len(entries))
	for key := range l.entries {
		all[key] = store.Entry{}
	}
	for _, entry := range entries {
		all[store.Key(entry.ID)] = entry
	}
	for key, entry := range all {
		l.update(key, entry)
	}
}

func (l *list) readOrder(end func()) {
	moves := l.moves
	get(l.w, aside(), l.w.profile.Order, func(hint []string, err error) {
		if err == nil && moves == 0 && l.moves == 0 && !slices.Equal(hint, l.hint) {
			l.hint = hint
			l.invalidate()
		}
		end()
	})
}

package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Listing is all documents of a profile.
type Listing struct {
	// Documents are in list order. Those whose files are busy, damaged or newer are among them.
	Documents []Entry
	// Deleted are those that can be restored, most recently deleted first.
	Deleted []Entry
}

// List reads every document's entry, and none of their texts. It waits 2 s for
// all busy files together.
func (p *Profile) List() (Listing, error) {
	start := time.Now()
	entries, err := p.scan(MaxWait)
	if err != nil {
		return Listing{}, err
	}
	var listing Listing
	for _, entry := range entries {
		if !entry.Deleted() {
			listing.Documents = append(listing.Documents, entry)
		} else if !entry.Erased {
			listing.Deleted = append(listing.Deleted, entry)
		}
	}
	Sort(listing.Documents, p.memory.lastOrder(p.Settings.order(MaxWait-time.Since(start))))
	slices.SortStableFunc(listing.Deleted, func(a, b Entry) int { return b.DeletedAt.Compare(a.DeletedAt) })
	return listing, nil
}

// ListChecked is List, but also reads every text, to find damage within it.
func (p *Profile) ListChecked() (Listing, error) {
	keys, err := p.keys()
	if err != nil {
		return Listing{}, err
	}
	for _, key := range keys {
		p.memory.noteDamage(p.Path(key), p.open(key, reading, 0, (*record).check))
	}
	return p.List()
}

// Sort puts entries in list order: by the hint, and those it does not know by creation.
func Sort(entries []Entry, hint []string) {
	places := make(map[string]int, len(hint))
	for i, id := range slices.Backward(hint) {
		places[id] = i - len(hint) // below the zero of the unknown
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(
			cmp.Compare(places[a.ID], places[b.ID]),
			trueFirst(!a.Created.IsZero(), !b.Created.IsZero()),
			a.Created.Compare(b.Created),
			cmp.Compare(a.ID, b.ID),
		)
	})
}

// Entry reads one document's entry, deleted or not, and reports whether it has
// a file. Whatever is wrong with the file is in the entry's State.
func (p *Profile) Entry(id string) (entry Entry, found bool) { return p.entry(id, MaxWait) }

func (p *Profile) entry(id string, wait time.Duration) (entry Entry, found bool) {
	path := p.Path(id)
	err := p.memory.damage(path)
	if err == nil {
		err = p.open(id, reading, wait, func(r *record, _ txn) error {
			entry = r.entry(path)
			return nil
		})
	}
	switch {
	case errors.Is(err, ErrNotFound):
		return Entry{}, false
	case err != nil:
		entry = p.unreadable(id, path, err)
		if errors.Is(err, ErrDamaged) && entry.Created.IsZero() {
			entry.Name = cmp.Or(nameInDamaged(path), entry.Name)
		}
		return entry, true
	}
	p.memory.remember(entry)
	return entry, true
}

func (p *Profile) unreadable(id, path string, problem error) Entry {
	entry, known := p.memory.recall(path)
	if !known {
		entry = Entry{ID: id, Meta: Meta{Name: id}, Path: path}
	}
	entry.Problem = problem
	switch {
	case errors.Is(problem, ErrBusy):
		entry.State = Busy
	case errors.Is(problem, ErrNewer):
		entry.State = Newer
	default:
		entry.State = Damaged
	}
	return entry
}

func (f *folder) keys() ([]string, error) {
	files, err := os.ReadDir(f.DocsDir())
	var keys []string
	for _, file := range files {
		if key, ok := KeyOfFile(file.Name()); ok {
			keys = append(keys, key)
		}
	}
	return keys, inFile(f.DocsDir(), err)
}

// scan reads all entries, and comes back to the busy ones in rounds.
func (p *Profile) scan(wait time.Duration) ([]Entry, error) {
	pending, err := p.keys()
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, 0, len(pending))
	var busy []Entry
	_ = whileBusy(wait, func() error { // What stays busy is listed as that.
		keys := pending
		pending, busy = nil, nil
		for _, key := range keys {
			if entry, found := p.scanFile(key); entry.State == Busy {
				pending, busy = append(pending, key), append(busy, entry)
			} else if found {
				entries = append(entries, entry)
			}
		}
		if len(busy) > 0 {
			return ErrBusy
		}
		return nil
	})
	return append(entries, busy...), nil
}

func (p *Profile) scanFile(key string) (Entry, bool) {
	if Key(key) == key {
		return p.entry(key, 0)
	}
	path := filepath.Join(p.DocsDir(), key+".db")
	return p.unreadable(key, path, inFile(path, damaged("its name may hold only a-z, 0-9 and hyphens"))), true
}

// Resolve finds the document that a user means by an id or a unique name. A
// deleted one is found only if no other fits, or might if it could be read.
func (p *Profile) Resolve(ref string) (Entry, error) { return p.resolve(ref, false) }

// ResolveDeleted is Resolve, but prefers deleted documents.
func (p *Profile) ResolveDeleted(ref string) (Entry, error) { return p.resolve(ref, true) }

func (p *Profile) resolve(ref string, deleted bool) (Entry, error) {
	byID, found := p.Entry(ref)
	if found && (byID.Deleted() == deleted || byID.State != Readable) {
		return byID, nil
	}
	listing, err := p.List()
	if err != nil {
		return Entry{}, err
	}
	preferred, others := listing.Documents, listing.Deleted
	if deleted {
		preferred, others = others, preferred
	}
	entry, err := named(preferred, ref)
	switch {
	case !errors.Is(err, ErrNotFound):
		return entry, err
	case found:
		return byID, nil
	}
	// The name may be that of a file which cannot be read just now.
	if i := slices.IndexFunc(listing.Documents, func(e Entry) bool { return e.State == Busy }); i >= 0 {
		return Entry{}, fmt.Errorf("looking for %q: %w", ref, listing.Documents[i].Problem)
	}
	nameless := func(e Entry) bool { return e.State != Readable && e.Created.IsZero() }
	if i := slices.IndexFunc(preferred, nameless); i >= 0 {
		return Entry{}, fmt.Errorf("%w, unless it is this one: %s", err, preferred[i].Problem.Error())
	}
	return named(others, ref)
}

func named(entries []Entry, name string) (match Entry, err error) {
	var ids []string
	stored := CleanName(name)
	for _, entry := range entries {
		if entry.Name == stored {
			match, ids = entry, append(ids, ShownID(entry.ID))
		}
	}
	switch len(ids) {
	case 0:
		return Entry{}, fmt.Errorf("%q: %w", name, ErrNotFound)
	case 1:
		return match, nil
	}
	return Entry{}, fmt.Errorf("%q: %w; use an id: %s", name, ErrAmbiguous, strings.Join(ids, ", "))
}

package workspace

import (
	"context"
	"errors"

	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// urlKind is a document fetched from an address. One that the profile knows
// comes to the front with its last text, and is fetched while the user reads.
type urlKind struct {
	localKind
	d *document
	// requests run in order, so that an old answer never replaces a newer one.
	requests lane
	// current is set while the text comes from a fetch made for this very opening.
	current bool
}

// URL is the document for an http or https address, which is restored if it was deleted.
func URL(address string) Target {
	return Target{find: func(ctx context.Context, profile *store.Profile) (found, error) {
		address, err := source.Canonical(address)
		if err != nil {
			return found{}, err
		}
		draft := store.Draft{ID: store.URLID(address)}
		draft.Meta = store.Meta{Name: source.NameOfURL(address), Named: true, Kind: store.URL, Source: address}
		if known, err := adoptKnown(profile, draft, store.ErrNotFound); !errors.Is(err, store.ErrNotFound) {
			return known, err
		}
		if draft.Text, err = source.Fetch(ctx, address); err != nil {
			return found{}, err
		}
		draft.Origin = store.Origin{Hash: store.Hash(draft.Text)}
		doc, err := profile.Adopt(draft)
		return found{sight: sightOf(doc), fetched: true}, err
	}}
}

func (k *urlKind) arrived(v *visit) { k.d.loadSeen(v, nil) }

func (k *urlKind) granted(v *visit, ready func()) {
	k.d.loadSeen(v, k.d.buffer.Snapshot())
	if !k.current {
		k.reopened(v)
	}
	k.current = false
	ready()
}

// reopened needs no callback: State shows what goes wrong.
func (k *urlKind) reopened(v *visit) { k.fetch(v, false, func(error) {}) }

func (k *urlKind) reload(v *visit, done func(error)) { k.fetch(v, true, done) }

func (k *urlKind) fetch(v *visit, byUser bool, done func(error)) {
	d := k.d
	if err := v.mayWrite(); err != nil {
		done(err)
		return
	}
	address, before := d.entry.Source, d.buffer.Snapshot()
	v.fetches++
	request := func() (*OutsideChange, error) {
		text, err := source.Fetch(v.ctx, address)
		return outsideOf(text, source.UTF8), err
	}
	finish := func(err error) {
		v.fetches--
		v.sourceErr = err
		done(err)
	}
	get(d.w, &k.requests, request, func(theirs *OutsideChange, err error) {
		if err != nil {
			finish(err)
			return
		}
		d.writeInTurn(v, finish, func(end func(error)) {
			k.fetched(v, theirs, byUser, d.buffer.Snapshot() != before, end)
		})
	})
}

// fetched keeps local edits as long as the source stays the same, unless the
// user asks for a reload. It never pulls a text from under a typing hand.
func (k *urlKind) fetched(v *visit, theirs *OutsideChange, byUser, typedSince bool, end func(error)) {
	d := k.d
	unchanged := theirs.origin == d.origin
	switch {
	case unchanged && (!byUser || typedSince || d.pristine()):
		v.outside = nil
		end(nil)
	case typedSince && !d.pristine():
		v.offer(theirs)
		end(nil)
	default:
		d.takeSource(v, theirs, byUser, end)
	}
}

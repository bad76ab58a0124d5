package store

import (
	"cmp"
	"errors"
	"math/rand/v2"

	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/plain"
)

// Draft is a document that is not stored yet.
type Draft struct {
	ID string // from NewID, FileID, URLID or LiveID
	Meta
	Origin Origin
	Text   string
	Run    Run
}

// Create stores a new document, or fails with ErrExists. Of several processes
// that create one id at once, exactly one succeeds.
func (p *Profile) Create(draft Draft) (Document, error) {
	var doc Document
	err := p.withRoom(draft.ID, len(draft.Text), func() (err error) {
		doc, err = p.create(draft, nil)
		return err
	})
	return doc, err
}

// create calls more, if given, to add to the file before it is published.
func (p *Profile) create(draft Draft, more func(*record) error) (Document, error) {
	if err := plain.CheckLimits(draft.Text); err != nil {
		return Document{}, err
	}
	r := &record{now: p.now(), id: draft.ID, meta: draft.Meta, origin: draft.Origin}
	r.meta.Name, r.meta.Kind = CleanName(draft.Name), cmp.Or(draft.Kind, Local)
	r.meta.Created = cmp.Or(draft.Created, r.now).Round(0).UTC()
	r.head.Revision = Revision(rand.Uint64N(1 << 52))
	path := p.Path(draft.ID)
	err := p.publish(path, func(tx *bolt.Tx) error {
		r.tx = tx
		err := r.setText(draft.Text, draft.Run)
		if err == nil && more != nil {
			err = more(r)
		}
		return cmp.Or(err, r.flush())
	})
	if err != nil {
		return Document{}, err
	}
	p.memory.remember(r.entry(path))
	return Document{r.entry(path), draft.Text}, nil
}

// Adopt is how a file, a URL or a live address is opened. It creates the
// document if it is new. Otherwise it returns the stored one, restored if it was
// deleted, and uses the draft only to fill one that was erased.
func (p *Profile) Adopt(draft Draft) (Document, error) {
	doc, err := p.Load(draft.ID)
	if errors.Is(err, ErrNotFound) {
		if doc, err = p.Create(draft); errors.Is(err, ErrExists) {
			doc, err = p.Load(draft.ID)
		}
	}
	if err != nil || !doc.Deleted() {
		return doc, err
	}
	if err := plain.CheckLimits(draft.Text); err != nil {
		return Document{}, err
	}
	_, err = p.update("restore", draft.ID, func(r *record) error {
		erased := r.erased()
		r.gone = nil
		if !erased {
			return nil
		}
		r.origin = draft.Origin
		return r.setText(draft.Text, draft.Run)
	})
	if err != nil {
		return Document{}, err
	}
	return p.Load(draft.ID)
}

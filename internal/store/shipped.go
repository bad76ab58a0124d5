package store

import (
	"errors"
	"time"
)

// Original is a document as the program delivers it.
type Original struct {
	ID, Name, Text string
}

// Original returns the delivered form of a shipped document. To restore it,
// Write its text with Keep set to BeforeRestore and an Origin with its Hash.
func (p *Profile) Original(id string) (Original, bool) {
	for _, original := range p.shipped {
		if original.ID == id {
			return original, true
		}
	}
	return Original{}, false
}

// seed needs no mark that it has run: a shipped document's file stays for good.
func (p *Profile) seed() error {
	for i, original := range p.shipped {
		if p.exists(original.ID) {
			continue
		}
		// The nanoseconds keep their order on a coarse clock.
		meta := Meta{Name: original.Name, Named: true, Kind: Shipped, Created: p.now().Add(time.Duration(i - len(p.shipped)))}
		draft := Draft{ID: original.ID, Meta: meta, Origin: Origin{Hash: Hash(original.Text)}, Text: original.Text}
		if _, err := p.create(draft, nil); err != nil && !errors.Is(err, ErrExists) {
			return err
		}
	}
	return nil
}

// LoadLocked is Load for the holder of the document's lock. A shipped document
// that nobody has changed first follows the program's update, if that can be written.
func (p *Profile) LoadLocked(id string) (Document, error) {
	doc, err := p.Load(id)
	original, shipped := p.Original(doc.ID)
	outdated := shipped && doc.Kind == Shipped && !doc.Deleted() && doc.Text != original.Text && Hash(doc.Text) == doc.Origin.Hash
	if err != nil || !outdated {
		return doc, err
	}
	// After a failure the old text is still there, and the next opening tries again.
	_, _ = p.update("update", id, func(r *record) error {
		if r.head.Revision != doc.Revision || r.gone != nil {
			return nil
		}
		return r.deliver(original)
	})
	return p.Load(id)
}

func (r *record) deliver(original Original) error {
	r.origin = Origin{Hash: Hash(original.Text)}
	return r.setText(original.Text, "")
}

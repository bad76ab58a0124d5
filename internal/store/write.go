package store

import (
	"errors"
	"time"

	"werkbaum/internal/plain"
)

// Write is one change of a document's text, with all that must be stored with it.
type Write struct {
	Text string
	// Base is the revision that the text started from. If another one is stored,
	// that is kept as an earlier version first, except in a live document.
	Base Revision
	Run  Run
	// Keep, if set, keeps the replaced text for this reason whatever its revision.
	Keep Reason
	// Revives is the DeletedAt that the user had been shown before making this
	// edit. It lifts that tombstone. Any other write lands behind the tombstone.
	Revives time.Time
	// Label, if not blank, becomes the name of a document that was not given one.
	Label string
	// Origin, if set, replaces the stored one.
	Origin *Origin
	// OriginText is the text that a new Origin describes; see Profile.OriginText.
	OriginText string
	// Rebase, if set, is called in the transaction if another revision than Base
	// is stored, and returns the write to make instead. Every other process waits
	// for the document meanwhile. It may be called more than once.
	Rebase func(stored Document) (Write, error)
	// Create, if set, makes the document if it has no file: a new document's
	// first edit, or one whose file has vanished.
	Create *Meta
}

// Written is the outcome of a Write. Its Revision is the next write's Base, and
// Deleted tells that the text landed behind a tombstone.
type Written struct {
	Entry
	// Overwrote is the version that keeps another run's text, which the writer
	// had not seen. It is zero if there was none.
	Overwrote VersionID
}

// Write stores a text durably, in one transaction. It writes nothing if nothing
// changes. After an error, repeat it with the same Base and Run.
func (p *Profile) Write(id string, w Write) (Written, error) {
	if err := plain.CheckLimits(w.Text); err != nil {
		return Written{}, err
	}
	var written Written
	err := p.withRoom(id, len(w.Text), func() (err error) {
		written, err = p.write(id, w)
		if errors.Is(err, ErrNotFound) && w.Create != nil {
			if written, err = p.writeNew(id, w); errors.Is(err, ErrExists) {
				written, err = p.write(id, w)
			}
		}
		return err
	})
	return written, err
}

func (p *Profile) write(id string, w Write) (Written, error) {
	var overwrote VersionID
	entry, err := p.update("write", id, func(r *record) (err error) {
		if w, err = r.rebased(w, p.Path(id)); err != nil {
			return err
		}
		if err = r.keepOrigin(w); err != nil {
			return err
		}
		if overwrote, err = r.replaceText(w); err != nil {
			return err
		}
		if r.gone != nil && r.gone.At.Equal(w.Revives) {
			r.gone = nil
		}
		r.applyExtras(w)
		return nil
	})
	if err != nil {
		return Written{}, err
	}
	return Written{entry, overwrote}, nil
}

func (r *record) rebased(w Write, path string) (Write, error) {
	if w.Rebase == nil || r.head.Revision == w.Base {
		return w, nil
	}
	w, err := w.Rebase(Document{r.entry(path), string(r.tx.Bucket(textBucket).Get(textKey))})
	if err != nil {
		return w, err
	}
	return w, plain.CheckLimits(w.Text)
}

func (p *Profile) writeNew(id string, w Write) (Written, error) {
	draft := Draft{ID: id, Meta: *w.Create, Text: w.Text, Run: w.Run}
	doc, err := p.create(draft, func(r *record) error {
		r.applyExtras(w)
		return nil
	})
	return Written{Entry: doc.Entry}, err
}

func (r *record) replaceText(w Write) (overwrote VersionID, err error) {
	stored := r.tx.Bucket(textBucket).Get(textKey)
	unseen := r.head.Revision != w.Base
	// A run finds its own unseen text after a commit that reported an error.
	own := w.Run != "" && r.head.Run == w.Run
	switch {
	case string(stored) == w.Text && unseen && own:
		return 0, r.setText(w.Text, w.Run) // Commit again, to be sure that it is durable.
	case string(stored) == w.Text:
		return 0, nil
	case r.erased():
	case w.Keep != "":
		overwrote, err = r.addVersion(stored, Version{Reason: w.Keep, Time: r.now})
	case unseen && r.meta.Kind != Live:
		overwrote, err = r.keepOverwritten(stored)
	}
	if err != nil {
		return 0, err
	}
	if !unseen || own {
		overwrote = 0
	}
	return overwrote, r.setText(w.Text, w.Run)
}

func (r *record) applyExtras(w Write) {
	if name := CleanName(w.Label); name != "" && !r.meta.Named {
		r.meta.Name = name
	}
	if w.Origin != nil {
		r.origin = *w.Origin
	}
}

// Rename gives a document a name, which from then on no longer follows its text.
func (p *Profile) Rename(id, name string) (Entry, error) {
	if name = CleanName(name); name == "" {
		return Entry{}, ErrEmptyName
	}
	return p.update("rename", id, func(r *record) error {
		r.meta.Name, r.meta.Named = name, true
		return nil
	})
}

package store

import (
	"cmp"
	"errors"
	"io/fs"
	"time"

	"werkbaum/internal/boltfile"
	"werkbaum/internal/failpoint"
)

// open runs fn on a document's record. It fails with ErrNotFound if there is no file.
func (p *Profile) open(id string, mode access, wait time.Duration, fn func(*record, txn) error) error {
	if mode == writing && p.readOnly != nil {
		return p.readOnly
	}
	path := p.Path(id)
	err := transact(path, mode, wait, func(tx txn) error {
		r, err := readRecord(tx.Tx, Key(id), p.now())
		if err != nil {
			return err
		}
		return fn(r, tx)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return inFile(path, ErrNotFound)
	}
	return err
}

// view is for reading the buckets that open has not surveyed.
func (p *Profile) view(id string, wait time.Duration, fn func(*record) error) error {
	return p.open(id, reading, wait, func(r *record, tx txn) error {
		if err := boltfile.VerifyBucket(tx.file, tx.header, nil); err != nil {
			return openError(err)
		}
		return fn(r)
	})
}

// update commits what fn changes, if anything, and returns the entry as it then
// is. The action names the failpoints.
func (p *Profile) update(action, id string, fn func(*record) error) (entry Entry, err error) {
	path := p.Path(id)
	if err := p.memory.damage(path); err != nil {
		return Entry{}, err
	}
	if err := failpoint.At(action + ".open"); err != nil {
		return Entry{}, inFile(path, err)
	}
	err = p.open(id, writing, MaxWait, func(r *record, _ txn) error {
		if _, err := r.text(); err != nil {
			return err
		}
		if err := fn(r); err != nil {
			return err
		}
		entry = r.entry(path)
		return r.commit(action)
	})
	if err != nil {
		p.memory.noteDamage(path, err)
		return Entry{}, err
	}
	p.memory.remember(entry)
	return entry, nil
}

func (r *record) commit(action string) error {
	if err := r.flush(); err != nil || !r.dirty {
		return err
	}
	if err := step(action+".commit", r.tx.Commit); err != nil && isFull(err) {
		return unwritten{ErrFull, r.written}
	} else if err != nil {
		return err
	}
	return failpoint.At(action + ".committed")
}

// Load reads a document, deleted or not.
func (p *Profile) Load(id string) (Document, error) {
	var doc Document
	path := p.Path(id)
	err := p.open(id, reading, MaxWait, func(r *record, tx txn) error {
		text, err := r.text()
		doc = Document{r.entry(path), string(text)}
		return cmp.Or(err, r.checkClients(tx))
	})
	p.memory.noteDamage(path, err)
	if err != nil {
		return Document{}, err
	}
	p.memory.remember(doc.Entry)
	return doc, nil
}

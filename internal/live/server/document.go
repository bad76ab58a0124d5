package server

import (
	"encoding/binary"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/google/uuid"

	"werkbaum/internal/live"
)

const (
	// promoteAfter is the pause after a version that makes it a milestone.
	promoteAfter = 30 * time.Second
	// pruneAfter is how long other versions are kept.
	pruneAfter = 5 * time.Minute
)

type head struct {
	Version   int64     `json:"version"`
	CreatedAt time.Time `json:"createdAt"`
	// Spent weighs the changes that were stored against the newest whole text.
	Spent int `json:"spent,omitempty"`
	// Fresh are the lines that were written since the last milestone.
	Fresh freshLines `json:"fresh,omitempty"`
}

// version is all of a version but its text.
type version struct {
	Title       string          `json:"title"`
	ChangeType  live.ChangeType `json:"changeType"`
	Timestamp   time.Time       `json:"timestamp"`
	ClientID    string          `json:"clientId,omitempty"`
	DisplayName string          `json:"displayName,omitempty"`
	// Fleeting is set unless it is a milestone.
	Fleeting bool `json:"fleeting,omitempty"`
	// Base is the number of the whole text that it is stored against, or its own.
	Base int64 `json:"base"`
}

// lastPatch is a client's last accepted patch, whose answer a repeat gets again.
type lastPatch struct {
	Seq    int64         `json:"seq"`
	Answer live.Accepted `json:"answer"`
}

// document is one document within a transaction, deleted or not.
type document struct {
	tables
	id     uuid.UUID
	head   head
	newest version
}

// document holds the head against the versions. After damage, either can be
// missing, or be an older copy of itself whose checksum is right.
func (t tables) document(id uuid.UUID) (*document, error) {
	d := &document{tables: t, id: id}
	if t.heads.has(id[:]) {
		if err := t.heads.get(id[:], &d.head); err != nil {
			return nil, err
		}
	}
	if _, newer := d.firstFrom(d.head.Version + 1); newer {
		return nil, errDamagedDocument
	}
	if d.head.Version == 0 {
		return nil, errUnknown
	}
	var err error
	d.newest, err = d.version(d.head.Version)
	return d, err
}

// ids lists the documents, deleted and damaged ones too.
func (t tables) ids() (ids []uuid.UUID) {
	for key := range t.heads.keys(nil, nil) {
		var id uuid.UUID
		copy(id[:], key)
		ids = append(ids, id)
	}
	return ids
}

func (t tables) newDocument(id uuid.UUID, created time.Time) (*document, error) {
	reader := live.ReadOnlyID(id)
	return &document{tables: t, id: id, head: head{CreatedAt: created}}, t.readers.write(reader[:], id[:])
}

func (d *document) deleted() bool { return d.newest.ChangeType == live.Deleted }

func (d *document) key(number int64) []byte {
	return binary.BigEndian.AppendUint64(d.id[:], uint64(number))
}

func (d *document) clientKey(clientID string) []byte { return append(d.id[:], clientID...) }

func (d *document) has(number int64) bool { return d.versions.has(d.key(number)) }

// version reads a version that must exist.
func (d *document) version(number int64) (v version, err error) {
	err = d.versions.get(d.key(number), &v)
	return v, err
}

// numbers yields the document's versions in a table, from a number on.
func (d *document) numbers(t table, from int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for key := range t.keys(d.id[:], d.key(from)) {
			if number := key[len(d.id):]; len(number) == 8 && !yield(int64(binary.BigEndian.Uint64(number))) {
				return
			}
		}
	}
}

// firstFrom finds the first version from a number on.
func (d *document) firstFrom(from int64) (number int64, found bool) {
	for number := range d.numbers(d.versions, from) {
		return number, true
	}
	return 0, false
}

func (d *document) wire() (live.Document, error) {
	text, err := d.text(d.head.Version)
	return live.Document{
		ID: d.id.String(), Title: d.newest.Title, Content: text,
		Version: d.head.Version, CreatedAt: d.head.CreatedAt, UpdatedAt: d.newest.Timestamp,
	}, err
}

func (d *document) entry(number int64) (live.Entry, error) {
	if !d.has(number) {
		return live.Entry{}, errUnknown
	}
	v, err := d.version(number)
	if err != nil {
		return live.Entry{}, err
	}
	text, err := d.text(number)
	return live.Entry{
		DocumentID: d.id.String(), Version: number, Title: v.Title, Content: text,
		ChangeType: v.ChangeType, Timestamp: v.Timestamp, ClientID: v.ClientID, DisplayName: v.DisplayName,
	}, err
}

// add stores the next version, and prunes those before it.
func (d *document) add(next version, text string) error {
	if err := d.store(d.head.Version+1, next, text); err != nil {
		return err
	}
	return d.prune(next.Timestamp.Add(-pruneAfter))
}

func (d *document) pausedBefore(now time.Time) bool {
	return now.Sub(d.newest.Timestamp) >= promoteAfter
}

// store makes a version the newest.
func (d *document) store(number int64, v version, text string) (err error) {
	if v.Base, err = d.storeText(number, v, text); err != nil {
		return err
	}
	d.head.Version, d.newest = number, v
	if v.Fleeting {
		err = d.fleeting.write(d.key(number), nil)
	} else {
		d.head.Fresh = nil
	}
	return errors.Join(err, d.heads.put(d.id[:], d.head), d.versions.put(d.key(number), v))
}

// promote makes the newest version a milestone. A store must follow, which writes the head.
func (d *document) promote() error {
	if !d.newest.Fleeting {
		return nil
	}
	key := d.key(d.head.Version)
	d.newest.Fleeting, d.head.Fresh = false, nil
	d.head.Spent += len(d.changes.bucket.Get(key))
	return errors.Join(d.fleeting.delete(key), d.versions.put(key, d.newest))
}

// prune drops the versions before a time that are no milestones.
func (d *document) prune(before time.Time) error {
	// They are collected first, since a cursor may skip keys that are deleted under it.
	for _, number := range slices.Collect(d.numbers(d.fleeting, 0)) {
		v, err := d.version(number)
		if err != nil || !v.Fleeting {
			continue // Damage never costs a version that may be a milestone.
		}
		if !v.Timestamp.Before(before) {
			break
		}
		key := d.key(number)
		if err := errors.Join(d.fleeting.delete(key), d.versions.delete(key), d.dropText(number, v)); err != nil {
			return err
		}
	}
	return nil
}

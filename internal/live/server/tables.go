package server

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"iter"
	"time"

	"github.com/google/uuid"
	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/live"
)

const (
	// promoteAfter is the pause after a version that makes it a milestone.
	promoteAfter = 30 * time.Second
	// pruneAfter is how long other versions are kept.
	pruneAfter = 5 * time.Minute
)

var tableNames = [][]byte{[]byte("heads"), []byte("versions"), []byte("texts"), []byte("fleeting"), []byte("clients")}

// tables are the buckets of one transaction. Every key starts with a document's id.
type tables struct {
	heads    *bolt.Bucket // id: head
	versions *bolt.Bucket // id, number: version
	texts    *bolt.Bucket // id, number: the text
	fleeting *bolt.Bucket // id, number: nothing; the versions that are no milestones
	clients  *bolt.Bucket // id, client id: lastPatch
}

func tablesOf(tx *bolt.Tx) tables {
	table := func(i int) *bolt.Bucket { return tx.Bucket(tableNames[i]) }
	return tables{table(0), table(1), table(2), table(3), table(4)}
}

type head struct {
	Version   int64     `json:"version"`
	CreatedAt time.Time `json:"createdAt"`
}

// version is all of a version but its text.
type version struct {
	Title       string          `json:"title"`
	ChangeType  live.ChangeType `json:"changeType"`
	Timestamp   time.Time       `json:"timestamp"`
	ClientID    string          `json:"clientId,omitempty"`
	DisplayName string          `json:"displayName,omitempty"`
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

func (t tables) document(id uuid.UUID) (*document, error) {
	d := &document{tables: t, id: id}
	if found, err := get(t.heads, id[:], &d.head); !found {
		return nil, cmp.Or(err, error(errUnknown))
	}
	if found, err := get(t.versions, d.key(d.head.Version), &d.newest); !found {
		return nil, cmp.Or(err, ErrDamaged)
	}
	return d, nil
}

func (d *document) deleted() bool { return d.newest.ChangeType == live.Deleted }

func (d *document) key(number int64) []byte {
	return binary.BigEndian.AppendUint64(d.id[:], uint64(number))
}

func (d *document) clientKey(clientID string) []byte { return append(d.id[:], clientID...) }

func (d *document) has(number int64) bool { return d.versions.Get(d.key(number)) != nil }

func (d *document) text(number int64) string { return string(d.texts.Get(d.key(number))) }

func (d *document) version(number int64) (v version, found bool, err error) {
	found, err = get(d.versions, d.key(number), &v)
	return v, found, err
}

func (d *document) isMilestone(number int64) bool { return d.fleeting.Get(d.key(number)) == nil }

// numbers yields the document's versions in a table, from a number on.
func (d *document) numbers(table *bolt.Bucket, from int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		cursor := table.Cursor()
		for key, _ := cursor.Seek(d.key(from)); bytes.HasPrefix(key, d.id[:]); key, _ = cursor.Next() {
			if !yield(int64(binary.BigEndian.Uint64(key[len(d.id):]))) {
				return
			}
		}
	}
}

func (d *document) wire() live.Document {
	return live.Document{
		ID: d.id.String(), Title: d.newest.Title, Content: d.text(d.head.Version),
		Version: d.head.Version, CreatedAt: d.head.CreatedAt, UpdatedAt: d.newest.Timestamp,
	}
}

// add stores the next version, and promotes and prunes those before it.
func (d *document) add(next version, text string, milestone bool) error {
	if next.Timestamp.Sub(d.newest.Timestamp) >= promoteAfter || next.ChangeType == live.RolledBack {
		if err := d.fleeting.Delete(d.key(d.head.Version)); err != nil {
			return err
		}
	}
	if err := d.prune(next.Timestamp.Add(-pruneAfter)); err != nil {
		return err
	}
	d.head.Version++
	d.newest = next
	key := d.key(d.head.Version)
	if !milestone {
		if err := d.fleeting.Put(key, []byte{}); err != nil {
			return err
		}
	}
	return errors.Join(put(d.heads, d.id[:], d.head), put(d.versions, key, next), d.texts.Put(key, []byte(text)))
}

func (d *document) prune(before time.Time) error {
	var expired [][]byte // a cursor may skip keys if they are deleted under it
	for number := range d.numbers(d.fleeting, 0) {
		v, _, err := d.version(number)
		if err != nil {
			return err
		}
		if !v.Timestamp.Before(before) {
			break
		}
		expired = append(expired, d.key(number))
	}
	for _, key := range expired {
		if err := errors.Join(d.fleeting.Delete(key), d.versions.Delete(key), d.texts.Delete(key)); err != nil {
			return err
		}
	}
	return nil
}

func get(table *bolt.Bucket, key []byte, value any) (found bool, err error) {
	data := table.Get(key)
	if data == nil {
		return false, nil
	}
	if json.Unmarshal(data, value) != nil {
		return false, ErrDamaged
	}
	return true, nil
}

func put(table *bolt.Bucket, key []byte, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return table.Put(key, data)
}

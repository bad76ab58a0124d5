package server

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"iter"

	bolt "go.etcd.io/bbolt"
)

var tableNames = []string{"heads", "versions", "texts", "changes", "fleeting", "clients", "readers"}

// tables are the buckets of one transaction. Every key but a reader's starts
// with a document's id.
type tables struct {
	heads    table // id: head
	versions table // id, number: version
	texts    table // id, number: a whole text
	changes  table // id, number: the edits that make the version's text from a whole one
	fleeting table // id, number: nothing; finds the versions that are no milestones
	clients  table // id, client id: lastPatch
	readers  table // read-only id: id

	// written counts the changes to all of them.
	written *int
	// room is how many more bytes of text the quota allows. Nil sets no limit.
	room *int64
}

func tablesOf(tx *bolt.Tx) tables {
	written := new(0)
	at := func(i int) table { return table{tx.Bucket([]byte(tableNames[i])), written} }
	return tables{
		heads: at(0), versions: at(1), texts: at(2), changes: at(3), fleeting: at(4), clients: at(5), readers: at(6),
		written: written,
	}
}

// table is a bucket whose values end in a checksum of key and value, because
// bbolt has none and would serve a changed bit as the truth.
type table struct {
	bucket  *bolt.Bucket
	written *int
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(key, value []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, value)
}

// unseal returns the value of a stored record without its checksum.
func unseal(key, stored []byte) ([]byte, error) {
	end := len(stored) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(stored[end:]) != checksum(key, stored[:end]) {
		return nil, errDamagedDocument
	}
	return stored[:end], nil
}

func (t table) has(key []byte) bool { return t.bucket.Get(key) != nil }

// read returns a record that must exist. It is valid until the transaction ends.
func (t table) read(key []byte) ([]byte, error) { return unseal(key, t.bucket.Get(key)) }

func (t table) write(key, value []byte) error {
	*t.written++
	stored := append(make([]byte, 0, len(value)+crc32.Size), value...)
	return t.bucket.Put(key, binary.BigEndian.AppendUint32(stored, checksum(key, value)))
}

func (t table) delete(key []byte) error {
	*t.written++
	return t.bucket.Delete(key)
}

// get is read for JSON.
func (t table) get(key []byte, value any) error {
	data, err := t.read(key)
	if err != nil || json.Unmarshal(data, value) != nil {
		return errDamagedDocument
	}
	return nil
}

// put is write for JSON.
func (t table) put(key []byte, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return t.write(key, data)
}

// keys yields, from a key on, the keys that have a prefix.
func (t table) keys(prefix, from []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		cursor := t.bucket.Cursor()
		for key, _ := cursor.Seek(from); key != nil && bytes.HasPrefix(key, prefix); key, _ = cursor.Next() {
			if !yield(key) {
				return
			}
		}
	}
}

package store

// This file is the layout of a document's file; see docs/storage-format.md.
// bbolt rewrites all keys of a leaf together. So the small records share the
// main bucket, which is all that a listing reads, and every text has a bucket
// of its own, which only a change to that text rewrites.

import (
	"bytes"
	"encoding/json"
	"errors"
	"hash/crc32"
	"time"
	"unsafe"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

var (
	textBucket     = []byte("text")
	versionsBucket = []byte("versions")
	clientsBucket  = []byte("clients")

	idKey     = []byte("id")
	sourceKey = []byte("source")
	infoKey   = []byte("info")
	textKey   = []byte("text")
)

// head describes the text.
type head struct {
	Revision Revision  `json:"revision"`
	Run      Run       `json:"run,omitempty"`
	Modified time.Time `json:"modified"`
	Preview  string    `json:"preview,omitempty"`
	Checksum uint32    `json:"crc"`
	seal
}

type tombstone struct {
	At time.Time `json:"at"`
	// Noticed is when At was found implausibly long ago; see expired.
	Noticed time.Time `json:"noticed,omitzero"`
	Erased  bool      `json:"erased,omitempty"`
}

// record is a document within a transaction. Change its fields, then flush.
type record struct {
	tx           *bolt.Tx
	now          time.Time
	id           string
	meta         Meta
	origin       Origin
	head         head
	gone         *tombstone
	versionStamp uint64
	imports      []string // hashes of the texts imported into it
	dirty        bool     // the transaction has written
	written      int      // bytes of values
}

type field struct {
	key      string
	value    any
	required bool
}

func (r *record) fields() []field {
	return []field{
		{"meta", &r.meta, true},
		{"head", &r.head, true},
		{"origin", &r.origin, true},
		{"stamp", &r.versionStamp, true},
		{"gone", &r.gone, false},
		{"imports", &r.imports, false},
	}
}

// readRecord reads the small records of the file that has this key.
func readRecord(tx *bolt.Tx, key string, now time.Time) (*record, error) {
	main := tx.Bucket(mainBucket)
	r := &record{tx: tx, now: now, id: string(main.Get(idKey))}
	if Key(r.id) != key {
		r.id = key // A copy under another name is a document of its own.
	}
	for _, f := range r.fields() {
		if data := main.Get([]byte(f.key)); data != nil || f.required {
			if err := json.Unmarshal(data, f.value); err != nil {
				return nil, damaged("its " + f.key + " cannot be read")
			}
		}
	}
	r.meta.Source = string(main.Get(sourceKey))
	return r, r.checkSeal()
}

// flush puts the small records that have changed, and seals them if anything has.
func (r *record) flush() error {
	if err := r.putRecords(); err != nil || !r.dirty {
		return err
	}
	r.head.Sum = r.sum()
	return r.putRecords()
}

func (r *record) putRecords() error {
	main := r.tx.Bucket(mainBucket)
	failures := []error{r.put(main, idKey, []byte(r.id)), r.put(main, sourceKey, []byte(r.meta.Source))}
	for _, f := range r.fields() {
		data, err := json.Marshal(f.value)
		if err != nil {
			return err
		}
		if string(data) == "null" {
			data = nil
		}
		failures = append(failures, r.put(main, []byte(f.key), data))
	}
	return errors.Join(failures...)
}

func (r *record) put(bucket *bolt.Bucket, key, value []byte) error {
	changed, err := putChanged(bucket, key, value)
	if changed {
		r.dirty, r.written = true, r.written+len(value)
	}
	return err
}

// putChanged stores a value if it differs. An empty value is no key.
func putChanged(bucket *bolt.Bucket, key, value []byte) (changed bool, err error) {
	switch {
	case bytes.Equal(bucket.Get(key), value):
		return false, nil
	case len(value) == 0:
		return true, bucket.Delete(key)
	}
	return true, bucket.Put(key, value)
}

// drop removes a bucket at the top of the file, if it is there.
func (r *record) drop(name []byte) error {
	err := r.tx.DeleteBucket(name)
	if errors.Is(err, bolterrors.ErrBucketNotFound) {
		return nil
	}
	if r.dirty = true; bytes.Equal(name, clientsBucket) {
		r.head.Clients = nil
	}
	return err
}

// text returns the stored text, valid until the transaction ends.
func (r *record) text() ([]byte, error) { return checkedText(r.tx.Bucket(textBucket), r.head.Checksum) }

// checkedText verifies what bbolt does not: it has checksums for its header only.
func checkedText(bucket *bolt.Bucket, want uint32) ([]byte, error) {
	if bucket == nil {
		return nil, damaged("a text is missing")
	}
	text := bucket.Get(textKey)
	if checksum(text) != want {
		return nil, damaged("a text does not match its checksum")
	}
	return text, nil
}

func (r *record) setText(text string, run Run) error {
	bucket, err := r.tx.CreateBucketIfNotExists(textBucket)
	if err != nil {
		return err
	}
	data := readOnlyBytes(text)
	r.head = head{r.head.Revision + 1, run, r.now, preview(text), checksum(data), r.head.seal}
	if r.gone != nil {
		r.gone.Erased = false
	}
	return r.put(bucket, textKey, data)
}

func (r *record) erased() bool { return r.gone != nil && r.gone.Erased }

func (r *record) entry(path string) Entry {
	entry := Entry{
		ID: r.id, Meta: r.meta, Origin: r.origin, Path: path, VersionStamp: r.versionStamp,
		Revision: r.head.Revision, Run: r.head.Run, Modified: r.head.Modified, Preview: r.head.Preview,
	}
	if r.gone != nil {
		entry.DeletedAt, entry.Erased = r.gone.At, r.gone.Erased
	}
	return entry
}

func checksum(data []byte) uint32 { return crc32.ChecksumIEEE(data) }

// readOnlyBytes spares each keystroke a copy of the whole text. bbolt only reads a value.
func readOnlyBytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

package store

// bbolt has checksums for its header only. Each text has one of its own, and the
// seal covers the rest: the small records, and the clients' unsent edits.

import (
	"bytes"
	"hash/crc32"

	"werkbaum/internal/boltfile"
)

// seal is stored within the head, so that it is replaced with it. It is zero in
// a file that was written before there were seals.
type seal struct {
	Clients map[string]uint32 `json:"clients,omitempty"` // checksums, by id
	Sum     uint32            `json:"sum,omitempty"`
}

// sum covers the records as they are stored, up to the head's last member, which is the sum itself.
func (r *record) sum() uint32 {
	sum := crc32.NewIEEE()
	cursor := r.tx.Bucket(mainBucket).Cursor()
	for key, value := cursor.First(); key != nil; key, value = cursor.Next() {
		if string(key) == "head" {
			value, _, _ = bytes.Cut(value[:max(0, len(value)-1)], []byte(`,"sum":`))
		}
		sum.Write(key)
		sum.Write(value)
	}
	return sum.Sum32()
}

func (r *record) checkSeal() error {
	if r.head.Sum != 0 && r.head.Sum != r.sum() {
		return damaged("its description does not match its checksum")
	}
	return nil
}

// clientData returns a client's record, valid until the transaction ends, or nil.
func (r *record) clientData(client string) (data []byte, err error) {
	if clients := r.tx.Bucket(clientsBucket); clients != nil {
		if bucket := clients.Bucket([]byte(client)); bucket != nil {
			data = bucket.Get(dataKey)
		}
	}
	if want, sealed := r.head.Clients[client]; sealed && checksum(data) != want {
		return nil, damaged("its unsent edits do not match their checksum")
	}
	return data, nil
}

func (r *record) checkClients(tx txn) error {
	if len(r.head.Clients) == 0 {
		return nil
	}
	if err := boltfile.VerifyBucket(tx.file, tx.header, clientsBucket); err != nil {
		return openError(err)
	}
	for client := range r.head.Clients {
		if _, err := r.clientData(client); err != nil {
			return err
		}
	}
	return nil
}

// check finds all damage but that within the versions, whose texts may be many.
func (r *record) check(tx txn) error {
	if _, err := tx.survey(); err != nil {
		return err
	}
	if _, err := r.text(); err != nil {
		return err
	}
	return r.checkClients(tx)
}

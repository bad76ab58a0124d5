package boltfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/boltfile"
	"werkbaum/test/expect"
)

func TestAZeroedPageIsNoticedAndCostsOnlyItsValues(t *testing.T) {
	const values = 300
	path := filepath.Join(t.TempDir(), "file.db")
	db := expect.Must(bolt.Open(path, 0o600, &bolt.Options{PageSize: 4096, NoSync: true}))
	expect.Must(0, db.Update(func(tx *bolt.Tx) error {
		inner := expect.Must(expect.Must(tx.CreateBucket([]byte("outer"))).CreateBucket([]byte("inner")))
		for i := range values {
			expect.Must(0, inner.Put(fmt.Appendf(nil, "key %d", i), fmt.Appendf(nil, "%100d", i)))
		}
		return nil
	}))
	expect.Must(0, db.Close())
	data := expect.Must(os.ReadFile(path))
	file := bytes.NewReader(data)
	header := expect.Must(boltfile.Newest(file))
	salvage := func() (found int, err error) {
		err = boltfile.Salvage(file, header, func(buckets [][]byte, key, value []byte) {
			if fmt.Sprintf("%s %s", buckets, key) == "[outer inner] key "+string(bytes.TrimSpace(value)) {
				found++
			}
		})
		return found, err
	}
	expect.Must(boltfile.Verify(file, header))
	if found := expect.Must(salvage()); found != values {
		t.Fatalf("%d values in the sound file", found)
	}

	page := data[bytes.Index(data, []byte("key 151 "))/4096*4096:][:4096]
	lost := bytes.Count(page, []byte("key "))
	clear(page)
	if _, err := boltfile.Verify(file, header); !errors.Is(err, boltfile.ErrPages) {
		t.Errorf("Verify: %v", err)
	}
	if found, err := salvage(); found != values-lost || !errors.Is(err, boltfile.ErrPages) {
		t.Errorf("%d values, want %d: %v", found, values-lost, err)
	}
}

package storetest

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"os"
	"strconv"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/store"
)

const pageSize = 4096

// Harm turns the bytes of a file into damaged ones.
type Harm func(whole []byte) []byte

// Harms are the kinds of damage that even a listing must notice, by name.
var Harms = map[string]Harm{
	"empty":                     func([]byte) []byte { return nil },
	"cut in the header":         func(b []byte) []byte { return b[:100] },
	"cut after a header":        func(b []byte) []byte { return b[:pageSize] },
	"cut after both":            func(b []byte) []byte { return b[:2*pageSize] },
	"cut in the pages":          func(b []byte) []byte { return b[:4*pageSize+100] },
	"other content":             func([]byte) []byte { return bytes.Repeat([]byte("- [ ] a plan\n"), 3000) },
	"zeros":                     func(b []byte) []byte { return make([]byte, len(b)) },
	"first header":              func(b []byte) []byte { return overwrite(b, 0, pageSize) },
	"second header":             func(b []byte) []byte { return overwrite(b, pageSize, 2*pageSize) },
	"all pages":                 func(b []byte) []byte { return overwrite(b, 2*pageSize, len(b)) },
	"a bit in the newer header": func(b []byte) []byte { b[NewerHeader(b)+32] ^= 1; return b },
}

// NewerHeader returns where the page of the last transaction's header starts.
func NewerHeader(whole []byte) int {
	const numberAt = 64
	if binary.NativeEndian.Uint64(whole[numberAt:]) > binary.NativeEndian.Uint64(whole[pageSize+numberAt:]) {
		return 0
	}
	return pageSize
}

func overwrite(b []byte, from, to int) []byte {
	copy(b[from:to], bytes.Repeat([]byte{0xA5}, to-from))
	return b
}

// damagedPaths holds the files that Check passes over.
var damagedPaths sync.Map

// Damage harms the file at path and returns what it then holds.
func Damage(t testing.TB, path string, harm Harm) []byte {
	t.Helper()
	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	damagedPaths.Store(path, true)
	harmed := harm(whole)
	if err := os.WriteFile(path, harmed, 0o600); err != nil {
		t.Fatal(err)
	}
	return harmed
}

// MakeNewer gives the file at path the next format number.
func MakeNewer(t testing.TB, path string) {
	t.Helper()
	db, err := bolt.Open(path, 0, &bolt.Options{Timeout: 10 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
	err = db.Update(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("werkbaum")).Put([]byte("format"), []byte(strconv.Itoa(store.Format+1)))
	})
	if err := cmp.Or(err, db.Close()); err != nil {
		t.Fatal(err)
	}
}

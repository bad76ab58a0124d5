package boltfile_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/boltfile"
	"werkbaum/test/expect"
)

// history is a file before and after its last commit.
type history struct {
	t             *testing.T
	file          *os.File
	before, after []byte
	last          boltfile.Header
	newer, older  int // where the headers' pages start
}

// eachHistory covers both page sizes in use, and each way in which a flipped bit can change the number.
func eachHistory(t *testing.T, test func(history)) {
	for commits := range 4 {
		size := 4096 << (commits / 2 * 2)
		path := filepath.Join(t.TempDir(), "file.db")
		db := expect.Must(bolt.Open(path, 0o600, &bolt.Options{PageSize: size, NoSync: true}))
		h := history{t: t}
		for i := range commits + 3 {
			h.before = expect.Must(os.ReadFile(path))
			expect.Must(0, db.Update(func(tx *bolt.Tx) error { _, err := tx.CreateBucket([]byte{byte('a' + i)}); return err }))
		}
		expect.Must(0, db.Close())
		h.after, h.file = expect.Must(os.ReadFile(path)), expect.Must(os.OpenFile(path, os.O_RDWR, 0))
		h.last = expect.Must(boltfile.Check(h.file))
		h.newer = int(h.last.Tx%2) * size
		h.older = size - h.newer
		test(h)
		expect.Must(0, h.file.Close())
	}
}

// with checks the file with other bytes in one place.
func (h history) with(at int, data []byte) (checked, newest boltfile.Header, err error) {
	expect.Must(h.file.WriteAt(data, int64(at)))
	checked, err = boltfile.Check(h.file)
	newest, _ = boltfile.Newest(h.file)
	expect.Must(h.file.WriteAt(h.after[at:at+len(data)], int64(at)))
	return checked, newest, err
}

func TestAFlippedBitIsRefusedOnlyInTheNewerHeader(t *testing.T) {
	eachHistory(t, func(h history) {
		for bit := 16 * 8; bit < 80*8; bit++ {
			for page, want := range map[int]error{h.newer: boltfile.ErrHeader, h.older: nil} {
				at := page + bit/8
				got, newest, err := h.with(at, []byte{h.after[at] ^ 1<<(bit%8)})
				if !errors.Is(err, want) || err == nil && got != h.last || newest != h.last {
					t.Fatalf("bit %d at %d: %v, %v, newest %v; the last is %v", bit, page, got, err, newest, h.last)
				}
			}
		}
	})
}

func TestNoValueOfAByteHidesTheLastTransaction(t *testing.T) {
	eachHistory(t, func(h history) {
		for _, at := range []int{h.newer + 32, h.newer + 64} { // the root, the number
			for value := range 256 {
				if got, _, err := h.with(at, []byte{byte(value)}); err == nil && got != h.last {
					t.Fatalf("%d at %d gives %v", value, at, got)
				}
			}
		}
	})
}

func TestATornHeaderFallsBackToTheConfirmedOne(t *testing.T) {
	eachHistory(t, func(h history) {
		for arrived := range 65 {
			got, _, err := h.with(h.newer+arrived, h.before[h.newer+arrived:h.newer+80])
			if err != nil || got.Tx != h.last.Tx-1 {
				t.Fatalf("after %d bytes: %v, %v", arrived, got, err)
			}
		}
	})
}

func TestAnOverwrittenHeaderAndAShortFileAreRefused(t *testing.T) {
	eachHistory(t, func(h history) {
		for _, page := range []int{h.newer, h.older} {
			if _, _, err := h.with(page, bytes.Repeat([]byte{0}, 512)); !errors.Is(err, boltfile.ErrHeader) {
				t.Errorf("zeros at %d: %v", page, err)
			}
		}
		for _, size := range []uint64{h.last.Pages*h.last.PageSize - 1, 2000, 0} {
			expect.Must(0, h.file.Truncate(int64(size)))
			if _, err := boltfile.Check(h.file); !errors.Is(err, boltfile.ErrShort) {
				t.Errorf("%d bytes: %v", size, err)
			}
		}
	})
}

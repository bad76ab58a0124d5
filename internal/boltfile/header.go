// Package boltfile reads a bbolt file more strictly than bbolt, by plain reads.
//
// A file has two headers, for the last transaction and for the one before it.
// If one fails its checksum, bbolt silently takes the other. That is right after
// a power cut, but after damage it serves old data as the present one.
package boltfile

import (
	"encoding/binary"
	"errors"
	"hash/fnv"
	"io"
	"os"
)

// The ways in which a file is refused.
var (
	ErrShort  = errors.New("it is empty or cut short")
	ErrHeader = errors.New("its header is broken")
)

// Header describes one transaction.
type Header struct {
	PageSize uint64
	Root     uint64 // the page of the bucket that holds all others
	Freelist uint64 // the page that lists the free ones
	Pages    uint64 // how many are in use or free
	Tx       uint64 // rises by one with each transaction
}

// Check returns the header that bbolt will use, if no later transaction can
// have been confirmed. A broken header passes only if it is the older one, or
// if its write was cut off before the new number had arrived; bbolt's next
// commit replaces it.
//
// Call it while no other process can write: ErrHeader may otherwise be a commit
// under way. ErrShort holds without a lock, since a file grows before its header says so.
func Check(file *os.File) (Header, error) {
	pair, err := readPair(file)
	if err != nil {
		return Header{}, err
	}
	header, err := newer(pair[0], pair[1])
	if err != nil {
		return Header{}, err
	}
	info, err := file.Stat()
	if err != nil {
		return Header{}, err
	}
	if uint64(info.Size())/header.PageSize < header.Pages {
		return Header{}, ErrShort
	}
	return header, nil
}

// Newest is for a repair: it returns the header of the last transaction also
// where that has a flipped bit. It does not ask whether all pages are there.
func Newest(file io.ReaderAt) (Header, error) {
	pair, err := readPair(file)
	if err != nil {
		return Header{}, err
	}
	return newer(pair[0].mended(), pair[1].mended())
}

func newer(good, other raw) (Header, error) {
	if !good.valid() || other.valid() && other.tx() > good.tx() {
		good, other = other, good
	}
	if !good.valid() || !other.valid() && !other.precedes(good) {
		return Header{}, ErrHeader
	}
	return good.header(), nil
}

// raw is a header as bbolt's format 2 stores it, after the 16 bytes that start every page.
type raw [64]byte

const (
	rawAt      = 16
	magic      = 0xED0CDAED
	pageSizeAt = 8
	rootAt     = 16
	freelistAt = 32
	pagesAt    = 40
	txAt       = 48
	checksumAt = 56

	minPageSize = 1 << 10
	maxPageSize = 1 << 16
)

var native = binary.NativeEndian

// readPair finds the second header by the page size in the first, or else by trying each.
func readPair(file io.ReaderAt) (pair [2]raw, err error) {
	read := func(into *raw, page int64) error {
		_, err := file.ReadAt(into[:], page+rawAt)
		if errors.Is(err, io.EOF) {
			return ErrShort
		}
		return err
	}
	if err := read(&pair[0], 0); err != nil {
		return pair, err
	}
	if first := pair[0].mended(); first.valid() {
		err := read(&pair[1], int64(first.header().PageSize))
		return pair, err
	}
	for size := int64(minPageSize); size <= maxPageSize; size *= 2 {
		if err := read(&pair[1], size); err != nil || pair[1].mended().valid() {
			return pair, err
		}
	}
	return pair, ErrHeader
}

func (r raw) header() Header {
	word := func(at int) uint64 { return native.Uint64(r[at:]) }
	return Header{uint64(native.Uint32(r[pageSizeAt:])), word(rootAt), word(freelistAt), word(pagesAt), r.tx()}
}

func (r raw) tx() uint64 { return native.Uint64(r[txAt:]) }

func (r raw) valid() bool {
	if native.Uint32(r[:]) != magic || native.Uint32(r[pageSizeAt:]) < minPageSize {
		return false
	}
	sum := fnv.New64a()
	sum.Write(r[:checksumAt])
	return sum.Sum64() == native.Uint64(r[checksumAt:])
}

// mended undoes one flipped bit, if that makes the checksum right.
func (r raw) mended() raw {
	if r.valid() {
		return r
	}
	for bit := range 8 * len(r) {
		tried := r
		if tried[bit/8] ^= 1 << (bit % 8); tried.valid() {
			return tried
		}
	}
	return r
}

// precedes reports whether a broken header holds nothing later than the good one.
func (r raw) precedes(good raw) bool {
	later := r
	native.PutUint64(later[txAt:], good.tx()+1)
	if later.valid() {
		return false // Only its number is damaged.
	}
	r = r.mended()
	return [rootAt]byte(r[:]) == [rootAt]byte(good[:]) && r.tx()+1 == good.tx()
}

package store

// This file finds what is left in a damaged file without trusting its tree of
// pages. bbolt stores each key just before its value, and leaves the pages of
// earlier transactions as they were until it needs them, so records can be
// found by their bytes alone.

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"iter"
	"slices"

	"werkbaum/internal/boltfile"
)

// A bucket with one key of four letters has its value after the page's header,
// one element and that key. The element ends with the key's place and size, and the value's size.
const loneValueAt = 36

var (
	native      = binary.NativeEndian
	loneElement = native.AppendUint32(native.AppendUint32(nil, 16), 4)
)

// remains is the content of a damaged file.
type remains struct {
	data   []byte
	header boltfile.Header // zero if it is lost
	free   []uint64        // ascending
	// knowsFree is set if the list of free pages could be read.
	knowsFree bool
}

func newRemains(data []byte) *remains {
	r := &remains{data: data}
	if header, err := boltfile.Newest(bytes.NewReader(data)); err == nil {
		r.header = header
		r.free, err = boltfile.FreePages(bytes.NewReader(data), header)
		r.knowsFree = err == nil
	}
	return r
}

// current reports whether a place is known to belong to the last transaction.
func (r *remains) current(at int) bool {
	page := uint64(at / pageSize)
	_, free := slices.BinarySearch(r.free, page)
	return page < r.header.Pages && (page == r.header.Root || r.knowsFree && !free)
}

// whole reports whether every bucket of the last transaction can be reached.
func (r *remains) whole() bool {
	return r.header.Pages > 0 && boltfile.VerifyBucket(bytes.NewReader(r.data), r.header, nil) == nil
}

// places yields each place at which pattern starts.
func (r *remains) places(pattern []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			ahead := bytes.Index(r.data[at:], pattern)
			if at += ahead; ahead < 0 || !yield(at) {
				return
			}
		}
	}
}

// from returns at most length bytes.
func (r *remains) from(at, length int) []byte {
	at = min(at, len(r.data))
	return r.data[at : at+max(0, min(length, len(r.data)-at))]
}

// piece is a record with its place in the file.
type piece[T any] struct {
	value   T
	at, end int
}

// records finds the JSON objects under a key, by the name of their first member.
func records[T any](r *remains, key, member string) (found []piece[T]) {
	const longest = 1 << 16
	for at := range r.places([]byte(key + `{"` + member + `":`)) {
		p := piece[T]{at: at + len(key)}
		decoder := json.NewDecoder(bytes.NewReader(r.from(p.at, longest)))
		if decoder.Decode(&p.value) == nil {
			p.end = p.at + int(decoder.InputOffset())
			found = append(found, p)
		}
	}
	return found
}

// loneValues finds the values of buckets that have only this key. Either the
// key or its element may be damaged.
func (r *remains) loneValues(key []byte) (found []piece[[]byte]) {
	var starts []int
	for at := range r.places(loneElement) {
		if stored := r.from(at+12, 4); len(stored) == 4 && differing(stored, key) <= 1 {
			starts = append(starts, at+16)
		}
	}
	for at := range r.places(key) {
		if at >= 12 && differing(r.from(at-12, 8), loneElement) == 1 {
			starts = append(starts, at+4)
		}
	}
	for _, at := range starts {
		found = append(found, piece[[]byte]{value: r.from(at, int(native.Uint32(r.data[at-8:]))), at: at})
	}
	return found
}

func differing(a, b []byte) (count int) {
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}

// textPage returns where the last transaction's text starts, if it has pages of its own.
func (r *remains) textPage() (at int, found bool) {
	root := &remains{data: r.from(int(r.header.Root)*pageSize, pageSize)}
	for key := range root.places(textBucket) {
		if bucket := root.from(key+len(textBucket), 16); len(bucket) == 16 && native.Uint64(bucket[8:]) == 0 {
			if page := native.Uint64(bucket); page >= 2 && page < r.header.Pages {
				return int(page)*pageSize + loneValueAt, true
			}
		}
	}
	return 0, false
}

// unmeasured returns a text whose size is lost, and perhaps its start. It ends
// with the zeros that fill its last page, or where the next page begins.
func (r *remains) unmeasured(at int) []byte {
	rest := r.from(at, len(r.data))
	gap := len(rest) - len(bytes.TrimLeft(rest, "\x00"))
	end := gap
	for ; end < len(rest) && rest[end] != 0; end++ {
		if place := at + end; place%pageSize == 0 && len(rest) >= end+8 && native.Uint64(rest[end:]) == uint64(place/pageSize) {
			break
		}
	}
	if end == gap {
		return nil
	}
	return rest[:end]
}

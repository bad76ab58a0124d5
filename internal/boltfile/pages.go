package boltfile

// bbolt trusts its pages. A wrong length in one makes it allocate without
// end, and a wrong free list makes it write over live data. Its own check runs
// on another goroutine, where a fault cannot be caught, and so this file walks
// the pages with plain reads before bbolt does.

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

const (
	pageHeaderSize   = 16 // id (8), flags (2), count (2), overflow (4)
	elementSize      = 16 // leaf: flags, pos, key size, value size (4 each); branch: pos, key size, page (8)
	bucketHeaderSize = 16 // root page (0: its page follows inline), sequence

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10
	bucketValue  = 0x01
)

// ErrPages refuses a file whose structure is broken.
var ErrPages = errors.New("its pages do not fit together")

// Verify checks all buckets and the free list, which makes the file safe to
// write, and returns which pages are in use. It reads one page of a large value.
func Verify(file io.ReaderAt, header Header) (used []bool, err error) {
	w := newWalk(file, header)
	w.used[0], w.used[1] = true, true
	if err := w.page(header.Root, nil); err != nil {
		return nil, err
	}
	_, err = w.freelist(header.Freelist)
	return w.used, err
}

// VerifyBucket checks only what leads to one bucket at the top, which makes that
// safe to read. A nil name stands for all.
func VerifyBucket(file io.ReaderAt, header Header, name []byte) error {
	w := newWalk(file, header)
	w.only = name
	return w.page(header.Root, nil)
}

// FreePages returns the pages that hold nothing of the header's transaction, ascending.
func FreePages(file io.ReaderAt, header Header) ([]uint64, error) {
	return newWalk(file, header).freelist(header.Freelist)
}

// Salvage calls visit for every value that can still be reached, with the names
// of the buckets around it, and goes on past bad pages. It returns ErrPages if
// there were any. Keys and values may be damaged all the same: bbolt keeps no checksums of them.
func Salvage(file io.ReaderAt, header Header, visit func(buckets [][]byte, key, value []byte)) error {
	w := newWalk(file, header)
	w.visit = visit
	return w.page(header.Root, nil)
}

type walk struct {
	file     io.ReaderAt
	pageSize uint64
	used     []bool // by page
	only     []byte
	visit    func(buckets [][]byte, key, value []byte)
}

func newWalk(file io.ReaderAt, header Header) *walk {
	return &walk{file: file, pageSize: header.PageSize, used: make([]bool, header.Pages)}
}

func (w *walk) read(page, length uint64) ([]byte, error) {
	data := make([]byte, length)
	_, err := w.file.ReadAt(data, int64(page*w.pageSize))
	if errors.Is(err, io.EOF) {
		err = ErrPages
	}
	return data, err
}

// claim marks a page and its overflow as used, and returns the page and the length of both.
func (w *walk) claim(page uint64) (data []byte, length uint64, err error) {
	if page >= uint64(len(w.used)) {
		return nil, 0, ErrPages
	}
	if data, err = w.read(page, w.pageSize); err != nil {
		return nil, 0, err
	}
	end := page + 1 + uint64(native.Uint32(data[12:]))
	if native.Uint64(data) != page || end > uint64(len(w.used)) || slices.Contains(w.used[page:end], true) {
		return nil, 0, ErrPages
	}
	for i := page; i < end; i++ {
		w.used[i] = true
	}
	return data, (end - page) * w.pageSize, nil
}

func flagsAndCount(page []byte) (flags uint16, count uint64) {
	return native.Uint16(page[8:]), uint64(native.Uint16(page[10:]))
}

// node is a page with its overflow, of which data holds only as much as was needed.
type node struct {
	page, length uint64
	data         []byte
	buckets      [][]byte
}

func (w *walk) page(page uint64, buckets [][]byte) error {
	data, length, err := w.claim(page)
	if err != nil {
		return err
	}
	return w.node(&node{page, length, data, buckets})
}

func (w *walk) node(n *node) (first error) {
	flags, count := flagsAndCount(n.data)
	if flags != leafPage && (flags != branchPage || count == 0) || pageHeaderSize+count*elementSize > uint64(len(n.data)) {
		return ErrPages
	}
	element := w.leafElement
	if flags == branchPage {
		element = w.branchElement
	}
	for i := uint64(0); i < count && (first == nil || w.visit != nil); i++ {
		if err := element(n, pageHeaderSize+i*elementSize); first == nil {
			first = err
		}
	}
	return first
}

func (n *node) word(at uint64) uint64 { return uint64(native.Uint32(n.data[at:])) }

func (w *walk) branchElement(n *node, at uint64) error {
	if at+n.word(at)+n.word(at+4) > n.length {
		return ErrPages
	}
	return w.page(native.Uint64(n.data[at+8:]), n.buckets)
}

func (w *walk) leafElement(n *node, at uint64) (err error) {
	flags, keySize := n.word(at), n.word(at+8)
	start := at + n.word(at+4) + keySize
	end := start + n.word(at+12)
	if end > n.length || flags > bucketValue || keySize == 0 {
		return ErrPages
	}
	if flags != bucketValue && w.visit == nil {
		return nil
	}
	if end > uint64(len(n.data)) {
		if n.data, err = w.read(n.page, n.length); err != nil {
			return err
		}
	}
	key, value := n.data[start-keySize:start], n.data[start:end]
	switch {
	case flags != bucketValue:
		w.visit(n.buckets, key, value)
	case w.only == nil || len(n.buckets) > 0 || bytes.Equal(key, w.only):
		return w.bucket(value, append(slices.Clip(n.buckets), key))
	}
	return nil
}

func (w *walk) bucket(value []byte, buckets [][]byte) error {
	switch {
	case len(value) == bucketHeaderSize:
		return w.page(native.Uint64(value), buckets)
	case len(value) < bucketHeaderSize+pageHeaderSize || native.Uint64(value) != 0:
		return ErrPages
	}
	inline := value[bucketHeaderSize:]
	return w.node(&node{length: uint64(len(inline)), data: inline, buckets: buckets})
}

// freelist expects each free page to be listed once, and none that the walk has met.
func (w *walk) freelist(page uint64) (free []uint64, err error) {
	data, length, err := w.claim(page)
	if err == nil && length > w.pageSize {
		data, err = w.read(page, length)
	}
	if err != nil {
		return nil, err
	}
	flags, count := flagsAndCount(data)
	ids := data[pageHeaderSize:]
	if count == 0xFFFF {
		count, ids = native.Uint64(ids), ids[8:]
	}
	if flags != freelistPage || count > uint64(len(ids)/8) {
		return nil, ErrPages
	}
	previous := uint64(1)
	for i := range count {
		id := native.Uint64(ids[8*i:])
		if id <= previous || id >= uint64(len(w.used)) || w.used[id] {
			return nil, ErrPages
		}
		free, previous = append(free, id), id
	}
	return free, nil
}

package store

// bbolt trusts its pages. A wrong length in one makes it allocate without
// end, and a wrong free list makes it write over a text. Its own check runs on
// another goroutine, where a fault cannot be caught, and so this file walks the
// pages with plain reads before bbolt does. It reads one page of a text.

import (
	"bytes"
	"encoding/binary"
	"os"
)

// bbolt's layout, version 2.
const (
	pageHeaderSize   = 16 // id (8), flags (2), count (2), overflow (4)
	elementSize      = 16 // leaf: flags, pos, key size, value size (4 each); branch: pos, key size, page (8)
	bucketHeaderSize = 16 // root page (0: its page follows inline), sequence

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10
	bucketValue  = 0x01
)

var (
	native       = binary.NativeEndian
	errStructure = damaged("its pages do not fit together")
)

// survey is a walk over a locked file's pages.
type survey struct {
	file     *os.File
	pageSize uint64
	used     []bool // by page
	mainOnly bool   // it enters no other bucket
}

func (tx txn) newSurvey() *survey {
	return &survey{file: tx.file, pageSize: tx.header.PageSize, used: make([]bool, tx.header.Pages)}
}

func (tx txn) root() uint64 { return tx.header.Root }

// surveyMain verifies only what leads to the main bucket, so that a listing
// stays cheap, and damage to a version does not hide the text.
func (tx txn) surveyMain() error {
	s := tx.newSurvey()
	s.mainOnly = true
	return s.walk(tx.root())
}

// survey verifies the structure of the file, and finds which pages are in use.
func (tx txn) survey() (*survey, error) {
	s := tx.newSurvey()
	s.used[0], s.used[1] = true, true
	if err := s.walk(tx.root()); err != nil {
		return nil, err
	}
	return s, s.checkFreelist(tx.header.Freelist)
}

func (s *survey) read(page, length uint64) ([]byte, error) {
	data := make([]byte, length)
	_, err := s.file.ReadAt(data, int64(page*s.pageSize))
	return data, err
}

// claim marks a page and its overflow as used, and returns the page and the length of both.
func (s *survey) claim(page uint64) (data []byte, length uint64, err error) {
	if page >= uint64(len(s.used)) {
		return nil, 0, errStructure
	}
	if data, err = s.read(page, s.pageSize); err != nil {
		return nil, 0, err
	}
	pages := 1 + uint64(native.Uint32(data[12:]))
	if native.Uint64(data) != page || page+pages > uint64(len(s.used)) {
		return nil, 0, errStructure
	}
	for i := page; i < page+pages; i++ {
		if s.used[i] {
			return nil, 0, errStructure
		}
		s.used[i] = true
	}
	return data, pages * s.pageSize, nil
}

func flagsAndCount(page []byte) (flags uint16, count uint64) {
	return native.Uint16(page[8:]), uint64(native.Uint16(page[10:]))
}

func (s *survey) walk(page uint64) error {
	data, length, err := s.claim(page)
	if err != nil {
		return err
	}
	return s.walkNode(data, length, func() ([]byte, error) { return s.read(page, length) })
}

// walkNode checks a node of that length, given its start and a way to get all of it.
func (s *survey) walkNode(data []byte, length uint64, whole func() ([]byte, error)) (err error) {
	flags, count := flagsAndCount(data)
	if flags != leafPage && (flags != branchPage || count == 0) || pageHeaderSize+count*elementSize > uint64(len(data)) {
		return errStructure
	}
	for i := uint64(0); i < count && err == nil; i++ {
		at := pageHeaderSize + i*elementSize
		word := func(n uint64) uint64 { return uint64(native.Uint32(data[at+4*n:])) }
		if flags == branchPage {
			if at+word(0)+word(1) > length {
				return errStructure
			}
			err = s.walk(native.Uint64(data[at+8:]))
			continue
		}
		start := at + word(1) + word(2)
		end := start + word(3)
		if end > length || word(0) > bucketValue || word(2) == 0 {
			return errStructure
		}
		if word(0) != bucketValue {
			continue
		}
		if end > uint64(len(data)) {
			if data, err = whole(); err != nil {
				return err
			}
		}
		if key := data[start-word(2) : start]; !s.mainOnly || bytes.Equal(key, mainBucket) {
			err = s.walkBucket(data[start:end])
		}
	}
	return err
}

func (s *survey) walkBucket(value []byte) error {
	switch {
	case len(value) == bucketHeaderSize:
		return s.walk(native.Uint64(value))
	case len(value) < bucketHeaderSize+pageHeaderSize || native.Uint64(value) != 0:
		return errStructure
	}
	inline := value[bucketHeaderSize:]
	return s.walkNode(inline, uint64(len(inline)), nil)
}

// checkFreelist expects each free page to be listed once, and none to be in use.
func (s *survey) checkFreelist(page uint64) error {
	data, length, err := s.claim(page)
	if err == nil && length > s.pageSize {
		data, err = s.read(page, length)
	}
	if err != nil {
		return err
	}
	flags, count := flagsAndCount(data)
	ids := data[pageHeaderSize:]
	if count == 0xFFFF {
		count, ids = native.Uint64(ids), ids[8:]
	}
	if flags != freelistPage || count > uint64(len(ids)/8) {
		return errStructure
	}
	previous := uint64(0)
	for i := range count {
		free := native.Uint64(ids[8*i:])
		if free <= previous || free >= uint64(len(s.used)) || s.used[free] {
			return errStructure
		}
		previous = free
	}
	return nil
}

package store

import (
	"strings"
	"time"
	"unicode"
)

// Kind says where a document's truth is.
type Kind string

// The kinds of document.
const (
	Local   Kind = "local"
	Shipped Kind = "shipped"
	File    Kind = "file"
	URL     Kind = "url"
	Live    Kind = "live"
)

// Meta describes a document.
type Meta struct {
	Name string `json:"name"`
	// Named is set if the name was given. Otherwise it follows Write.Label.
	Named bool `json:"named,omitempty"`
	Kind  Kind `json:"kind"`
	// Source is the path or address. It is stored as bytes, since a path need not be UTF-8.
	Source string `json:"-"`
	// Created is filled in by the store if it is zero.
	Created time.Time `json:"created"`
}

// Origin describes the text last read from or saved to a document's file or
// URL, or as it was delivered.
type Origin struct {
	Hash string `json:"hash,omitempty"` // see Hash
	// Encoding says how to save a file as it was. The store does not interpret it.
	Encoding string `json:"encoding,omitempty"`
}

// Revision identifies a stored text. It rises with each write and starts at
// random, so it does not repeat even if the document's file is made anew.
type Revision uint64

// State says whether a document's file could be read.
type State int

// The states of a file.
const (
	Readable State = iota
	Busy           // another process holds it; the entry is the last one known
	Damaged
	Newer // of a newer format
)

// Entry is all about a document but its texts. If its file has never been
// readable, only ID (the file's key), Name (if none is left in it, the key too),
// Path, State and Problem are set.
type Entry struct {
	ID string
	Meta
	Origin   Origin
	Revision Revision
	Run      Run       // that wrote the text
	Modified time.Time // when the text was written
	Preview  string    // the start of the first line that is not blank
	// VersionStamp changes whenever the earlier versions do.
	VersionStamp uint64
	// DeletedAt is the time on the tombstone, or zero.
	DeletedAt time.Time
	// Erased is set if nothing waits behind the tombstone.
	Erased  bool
	Path    string
	State   State
	Problem error // why State is not Readable
}

// Deleted reports whether the document has a tombstone.
func (e Entry) Deleted() bool { return !e.DeletedAt.IsZero() }

// Document is an entry with its text, from one transaction.
type Document struct {
	Entry
	Text string
}

const (
	maxNameLength    = 250
	maxPreviewLength = 120
)

// oneLine trims text, cuts it to limit characters and blanks its control characters.
func oneLine(text string, limit int) string {
	var line []rune
	for _, r := range strings.TrimSpace(text) {
		if len(line) == limit {
			break
		}
		if unicode.IsControl(r) {
			r = ' '
		}
		line = append(line, r)
	}
	return strings.TrimSpace(string(line))
}

// CleanName returns a name as the store keeps it: one trimmed line of limited length.
func CleanName(name string) string { return oneLine(name, maxNameLength) }

func preview(text string) string {
	text = strings.TrimSpace(text)
	text = text[:min(len(text), 4*maxPreviewLength)]
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end]
	}
	return oneLine(text, maxPreviewLength)
}

package webstore

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"werkbaum/internal/plain"
	"werkbaum/internal/store"
)

// The limits of a storage file. A browser's holds about 10 MiB.
const (
	MaxBytes     = 256 << 20
	MaxDocuments = 10_000
)

// The reasons for which a storage file, or a part of it, is refused.
var (
	ErrNotStorage = errors.New("not the web editor's storage; save what JSON.stringify(localStorage) gives there, without quotes around it")
	ErrTooLarge   = errors.New("larger than the limit of 256 MiB")
	ErrTooMany    = errors.New("more than the limit of 10,000 documents")
	ErrMalformed  = errors.New("cannot be read")
)

// dump is the storage, decoded but not yet put together into documents.
type dump struct {
	index          []indexEntry
	texts          map[string]string
	metas          map[string]meta
	snaps          map[string][]snap
	gone           map[string]bool
	active, mirror string
	problems       []*Problem
}

func readDump(r io.Reader) (*dump, error) {
	values, err := readObject(r)
	if err != nil {
		return nil, err
	}
	d := &dump{texts: map[string]string{}, metas: map[string]meta{}, snaps: map[string][]snap{}, gone: map[string]bool{}}
	recognised := false
	for _, key := range slices.Sorted(maps.Keys(values)) {
		take := d.taker(key)
		if take == nil {
			continue
		}
		recognised = true
		var value string
		if json.Unmarshal(values[key], &value) != nil || take(value) != nil {
			d.problems = append(d.problems, &Problem{store.CleanName(key), ErrMalformed})
		}
	}
	if !recognised {
		return nil, ErrNotStorage
	}
	return d, nil
}

func readObject(r io.Reader) (map[string]json.RawMessage, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
			return nil, ErrTooLarge
		}
	}
	limited := &io.LimitedReader{R: plain.Decoder(r), N: MaxBytes + 1}
	decoder := json.NewDecoder(limited)
	var values map[string]json.RawMessage
	err := decoder.Decode(&values)
	if err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			err = nil
		} else if err == nil {
			return nil, fmt.Errorf("%w (more follows the object)", ErrNotStorage)
		}
	}
	_, badSyntax := errors.AsType[*json.SyntaxError](err)
	_, badType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case limited.N == 0:
		return nil, ErrTooLarge
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return nil, plain.ErrNotUTF8
	case badSyntax, errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("%w (%w)", ErrNotStorage, err)
	case badType, errors.Is(err, io.EOF):
		return nil, ErrNotStorage
	}
	return values, err
}

// taker returns the function that takes in a key's value, or nil for a key that
// is not about documents. What can be decoded of a malformed value is kept.
func (d *dump) taker(key string) func(value string) error {
	prefix, id := key, ""
	if colon := strings.IndexByte(key, ':'); colon >= 0 {
		prefix, id = key[:colon+1], key[colon+1:]
	}
	switch prefix {
	case indexKey:
		return func(value string) error { return json.Unmarshal([]byte(value), &d.index) }
	case allSnapsKey:
		return d.takeAllSnaps
	case snapsPrefix:
		return func(value string) error { return d.takeSnaps(id, []byte(value)) }
	case metaPrefix:
		return func(value string) error { return d.takeMeta(id, value) }
	case textPrefix:
		return func(value string) error { d.texts[id] = value; return nil }
	case gonePrefix:
		return func(string) error { d.gone[id] = true; return nil }
	case activeKey:
		return func(value string) error { d.active = value; return nil }
	case mirrorKey:
		return func(value string) error { d.mirror = value; return nil }
	}
	return nil
}

func (d *dump) takeMeta(id, value string) error {
	var m meta
	err := json.Unmarshal([]byte(value), &m)
	d.metas[id] = m
	return err
}

func (d *dump) takeAllSnaps(value string) error {
	var byID map[string]json.RawMessage
	failure := json.Unmarshal([]byte(value), &byID)
	for id, snaps := range byID {
		if err := d.takeSnaps(id, snaps); err != nil {
			failure = err
		}
	}
	return failure
}

func (d *dump) takeSnaps(id string, value []byte) error {
	var snaps []snap
	err := json.Unmarshal(value, &snaps)
	if err != nil {
		snaps = slices.DeleteFunc(snaps, func(s snap) bool { return s.Text == "" })
	}
	d.snaps[id] = append(d.snaps[id], snaps...)
	return err
}

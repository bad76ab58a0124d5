package server

// A version's text is stored as the edits that make it from the latest whole
// text before it. So any version is read in one step, any can be pruned, and a
// damaged one takes no other with it, unless it is a whole text.

import (
	"encoding/binary"
	"errors"

	"werkbaum/internal/linediff"
	"werkbaum/internal/live"
	"werkbaum/internal/plain"
)

const (
	// Edits that are larger than this share of the text give way to a whole text.
	maxEditsShare = 8
	// A fleeting version weighs this much less than a milestone, since it will be pruned.
	fleetingDiscount = 16
	// recordOverhead is about what a version takes beside its text.
	recordOverhead = 512
)

// text reads the text of a version that must exist.
func (d *document) text(number int64) (string, error) {
	v, err := d.version(number)
	if err != nil {
		return "", err
	}
	whole, err := d.texts.read(d.key(v.Base))
	if err != nil || v.Base == number {
		return string(whole), err
	}
	packed, err := d.changes.read(d.key(number))
	if err != nil {
		return "", err
	}
	edits, ok := unpackEdits(packed, len(whole))
	if !ok {
		return "", errDamagedDocument
	}
	return plain.Apply(string(whole), edits), nil
}

// storeText returns the base that it chose. The edits against one base grow with
// every version, so a whole text follows once they have cost as much as one.
func (d *document) storeText(number int64, v version, text string) (base int64, err error) {
	base, into, data := number, d.texts, []byte(text)
	spent := 0
	if whole, err := d.texts.read(d.key(d.newest.Base)); err == nil {
		packed := packEdits(linediff.Edits(string(whole), text))
		weight := len(packed)
		if v.Fleeting {
			weight /= fleetingDiscount
		}
		if len(packed) <= len(text)/maxEditsShare && d.head.Spent+weight <= len(text) {
			base, into, data, spent = d.newest.Base, d.changes, packed, d.head.Spent+weight
		}
	}
	// A document can be deleted on a full server too.
	if d.room != nil && v.ChangeType != live.Deleted {
		needed := int64(len(data) + recordOverhead)
		if needed > *d.room {
			return 0, errOverQuota
		}
		*d.room -= needed
	}
	d.head.Spent = spent
	return base, into.write(d.key(number), data)
}

// dropText removes the text of a pruned version, and its base if no other version
// has that. Those that do would follow the base directly.
func (d *document) dropText(number int64, v version) error {
	err := d.changes.delete(d.key(number))
	next, _ := d.firstFrom(v.Base)
	if other, damage := d.version(next); damage != nil || other.Base == v.Base {
		return err
	}
	return errors.Join(err, d.texts.delete(d.key(v.Base)))
}

// packEdits writes for each edit the bytes kept before it, the bytes removed
// and the length of its text as varints, and then that text.
func packEdits(edits []plain.Edit) (packed []byte) {
	done := 0
	for _, edit := range edits {
		for _, length := range []int{edit.Start - done, edit.End - edit.Start, len(edit.Text)} {
			packed = binary.AppendUvarint(packed, uint64(length))
		}
		packed, done = append(packed, edit.Text...), edit.End
	}
	return packed
}

// unpackEdits reports false unless the edits fit a text of that size.
func unpackEdits(packed []byte, size int) (edits []plain.Edit, ok bool) {
	for done := 0; len(packed) > 0; {
		var lengths [3]int
		for i := range lengths {
			length, read := binary.Uvarint(packed)
			if read <= 0 || length > uint64(size+len(packed)) {
				return nil, false
			}
			lengths[i], packed = int(length), packed[read:]
		}
		start := done + lengths[0]
		if done = start + lengths[1]; done > size || lengths[2] > len(packed) {
			return nil, false
		}
		edits, packed = append(edits, plain.Edit{Start: start, End: done, Text: string(packed[:lengths[2]])}), packed[lengths[2]:]
	}
	return edits, true
}

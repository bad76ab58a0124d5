package store

// This file decides what the remains of a document were: which text was the
// newest, how sure that is, and which versions it had.

import (
	"cmp"
	"slices"
	"time"
)

// Certainty says how far a repaired text can be trusted.
type Certainty int

// The certainties, from the best to the worst.
const (
	Exact      Certainty = iota // it is the newest text, and matches its checksum
	MaybeOlder                  // it is whole, but a later one may be lost
	Unchecked                   // it is the newest, but no checksum confirms it
	HasGaps                     // it is the newest, with parts missing
)

type salvagedVersion struct {
	Version
	text string
}

// salvage is what a repair has found.
type salvage struct {
	*remains
	texts     []piece[[]byte] // every text that the document seems to have had
	clean     [][]byte        // those texts and versions that have no sign of damage
	text      string
	certainty Certainty
	gaps      []int
	versions  []salvagedVersion // oldest first
}

func newSalvage(data []byte) (s *salvage, found bool) {
	s = &salvage{remains: newRemains(data)}
	s.texts = s.loneValues(textKey)
	for _, text := range s.texts {
		if isClean(text.value) {
			s.clean = append(s.clean, text.value)
		}
	}
	s.findVersions()
	return s, s.findText()
}

// name returns the newest name that can be found, or "".
func (r *remains) name() (name string) {
	heads := r.heads()
	place := func(meta piece[Meta]) int {
		i := slices.IndexFunc(heads, func(h piece[head]) bool { return h.at/pageSize == meta.at/pageSize })
		return cmp.Or(i+1, len(heads)+1)
	}
	metas := records[Meta](r, "meta", "name")
	if len(metas) == 0 {
		return ""
	}
	return CleanName(slices.MinFunc(metas, func(a, b piece[Meta]) int { return cmp.Compare(place(a), place(b)) }).value.Name)
}

// heads returns the descriptions of the text, the newest first.
func (r *remains) heads() []piece[head] {
	heads := records[head](r, "head", "revision")
	slices.SortStableFunc(heads, func(a, b piece[head]) int {
		return cmp.Or(trueFirst(r.current(a.at), r.current(b.at)), cmp.Compare(b.value.Revision, a.value.Revision))
	})
	return heads
}

// currentText returns the bytes in the place of the last transaction's text, in each length that they may have.
func (s *salvage) currentText() (readings [][]byte) {
	at, paged := s.textPage()
	for _, text := range s.texts {
		if paged && text.at != at || !paged && !s.current(text.at) {
			continue
		}
		readings = append(readings, text.value)
		// Nothing marks the end of a text that shares its page, so try its size with each bit flipped.
		for bit := 0; !paged && bit < 32; bit++ {
			if size := native.Uint32(s.data[text.at-8:]) ^ 1<<bit; size < pageSize {
				readings = append(readings, s.from(text.at, int(size)))
			}
		}
	}
	if paged {
		readings = append(readings, s.unmeasured(at))
	}
	return slices.DeleteFunc(readings, func(text []byte) bool { return len(text) == 0 })
}

func (s *salvage) findText() (found bool) {
	lacksChecksum := func(h piece[head]) bool { return h.value.Checksum == 0 && h.value.Preview != "" }
	heads, readings := slices.DeleteFunc(s.heads(), lacksChecksum), s.currentText()
	if len(heads) > 0 && s.current(heads[0].at) {
		if text, ok := s.withChecksum(heads[0].value.Checksum, readings); ok {
			s.text, s.certainty = string(text), Exact
			return true
		}
	}
	if len(readings) > 0 {
		s.certainty = Unchecked
		if s.text, s.gaps = markGaps(readings[0]); s.gaps != nil {
			s.certainty = HasGaps
		}
		return true
	}
	s.certainty = MaybeOlder
	for _, head := range heads {
		if text, ok := s.withChecksum(head.value.Checksum, nil); ok {
			s.text = string(text)
			return true
		}
	}
	switch {
	case len(s.clean) > 0: // The texts come before the versions.
		s.text = string(s.clean[0])
	case len(s.versions) > 0:
		s.text = s.versions[len(s.versions)-1].text
	default:
		return false
	}
	return true
}

// withChecksum looks for a text anywhere, and else tries to mend one of the readings.
func (s *salvage) withChecksum(want uint32, readings [][]byte) (text []byte, ok bool) {
	if want == checksum(nil) && len(readings) == 0 {
		return nil, true
	}
	if i := slices.IndexFunc(s.clean, func(text []byte) bool { return checksum(text) == want }); i >= 0 {
		return s.clean[i], true
	}
	for _, reading := range readings {
		if text, ok := mend(reading, want, s.clean); ok {
			return text, true
		}
	}
	return nil, false
}

// findVersions relies on a version's text following its description. A version
// is there more than once if its page was rewritten.
func (s *salvage) findVersions() {
	infos := records[versionInfo](s.remains, "info", "time")
	slices.SortStableFunc(infos, func(a, b piece[versionInfo]) int { return trueFirst(s.current(a.at), s.current(b.at)) })
	textOf := func(info piece[versionInfo]) []byte { return s.from(info.end+len(textKey), info.value.Size) }
	for _, info := range infos {
		if text := textOf(info); checksum(text) == info.value.Checksum {
			s.clean = append(s.clean, text)
		}
	}
	type identity struct {
		time     time.Time
		checksum uint32
	}
	seen := map[identity]bool{}
	for _, info := range infos {
		id, version := identity{info.value.Time.UTC(), info.value.Checksum}, info.value.Version
		if seen[id] {
			continue
		}
		text := textOf(info)
		if checksum(text) != id.checksum {
			if !s.current(info.at) && s.knowsFree {
				continue // It was removed, and something else has its pages now.
			}
			if mended, ok := s.withChecksum(id.checksum, [][]byte{text}); ok {
				text = mended
			} else {
				version.Reason = Salvaged
			}
		}
		seen[id] = true
		marked, _ := markGaps(text)
		s.versions = append(s.versions, salvagedVersion{version, marked})
	}
	slices.SortStableFunc(s.versions, func(a, b salvagedVersion) int { return a.Time.Compare(b.Time) })
}

// clientRecords returns the data of the shared document's clients, mended where the seal allows.
func (s *salvage) clientRecords() (found [][]byte) {
	var sealed map[string]uint32
	if heads := s.heads(); len(heads) > 0 {
		sealed = heads[0].value.Clients
	}
	for _, client := range s.loneValues(dataKey) {
		if !s.current(client.at) && s.knowsFree && s.whole() {
			continue
		}
		for _, want := range sealed {
			if mended, ok := mend(client.value, want, nil); ok {
				client.value = mended
				break
			}
		}
		found = append(found, client.value)
	}
	return found
}

// keep adds a text of unknown age as a version, unless it is there already.
func (s *salvage) keep(text string, reason Reason, now time.Time) {
	known := text == "" || text == s.text || slices.ContainsFunc(s.versions, func(v salvagedVersion) bool { return v.text == text })
	if !known {
		s.versions = append(s.versions, salvagedVersion{Version{Time: now, Reason: reason}, text})
	}
}

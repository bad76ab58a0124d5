package editor

import (
	"slices"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
	"werkbaum/internal/ui/kit"
)

// quickText is the size up to which a text is looked through on the UI
// thread, in a fraction of a frame.
const quickText = 128 << 10

// matches is where a query is found in a text.
type matches struct {
	text         *buffer.Snapshot
	query        buffer.Query
	starts, ends []int32
	lines        []int // from 1, each once
}

func findMatches(text *buffer.Snapshot, query buffer.Query) matches {
	found := matches{text: text, query: query}
	if query.Text == "" {
		return found
	}
	whole, line, nextLine := text.String(), 0, 0
	for start, end := range query.Find(whole) {
		found.starts, found.ends = append(found.starts, int32(start)), append(found.ends, int32(end))
		if start < nextLine {
			continue
		}
		for ; nextLine <= start; line++ {
			_, nextLine = notation.LineEnd(whole, nextLine)
		}
		found.lines = append(found.lines, line)
	}
	return found
}

// firstFrom returns the index of the first match at or after an offset.
func (m matches) firstFrom(offset int) (index int, exactly bool) {
	return slices.BinarySearch(m.starts, int32(offset))
}

// selection selects a match; the index goes round at both ends.
func (m matches) selection(index int) buffer.Selection {
	index = (index + len(m.starts)) % len(m.starts)
	return buffer.Selection{Anchor: int(m.starts[index]), Caret: int(m.ends[index])}
}

// search keeps the matches of an area's query up to date. A large text is
// searched in the background, one search at a time.
type search struct {
	area    *area
	changed func(before matches)
	found   matches
	running bool
	waiting []func() // for matches that are up to date
}

func (s *search) current() bool {
	return s.found.query == s.area.query && (s.found.text == s.area.text() || s.area.query.Text == "")
}

func (s *search) refresh() {
	text, query := s.area.text(), s.area.query
	switch {
	case s.current():
		s.runWaiting()
	case query.Text == "" || text.Len() <= quickText:
		s.take(findMatches(text, query))
	case !s.running:
		s.running = true
		go func() {
			found := findMatches(text, query)
			kit.Post(func() {
				s.running = false
				s.take(found)
			})
		}()
	}
}

func (s *search) take(found matches) {
	if before := s.found; found.query == s.area.query {
		s.found = found
		s.changed(before)
	}
	s.refresh()
}

// then runs an action as soon as the matches are up to date.
func (s *search) then(action func()) {
	s.waiting = append(s.waiting, action)
	s.refresh()
}

// settle does at once what waits, since the user's next key builds on it.
func (s *search) settle() {
	for len(s.waiting) > 0 {
		s.take(findMatches(s.area.text(), s.area.query))
	}
}

func (s *search) runWaiting() {
	for len(s.waiting) > 0 && s.current() {
		next := s.waiting[0]
		s.waiting = s.waiting[1:]
		next()
	}
}

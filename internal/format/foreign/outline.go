// Package foreign has what the readers and writers of other programs' files
// share: their input and result, and the meaning of headings and values.
package foreign

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Outline is what a reader gives.
type Outline struct {
	Roots    []*notation.Item
	Settings []string // "%%!" lines
	Notes    []Note

	// Of a table. They are given even if it cannot be read.
	Columns []Column
	Sheets  []string
	Sheet   string // the one that was read

	open []level // the way from a root to the latest item
}

type level struct {
	rank int
	item *notation.Item
}

// Add puts an item below the latest one of a lower rank. A rank is whatever
// the format nests by, such as a level or an indentation, and may skip values.
func (o *Outline) Add(rank int, item *notation.Item) *notation.Item {
	o.Close(rank)
	o.Adopt(o.Latest(), item)
	o.open = append(o.open, level{rank, item})
	return item
}

// Close ends the items of this rank or more.
func (o *Outline) Close(rank int) {
	for len(o.open) > 0 && o.open[len(o.open)-1].rank >= rank {
		o.open = o.open[:len(o.open)-1]
	}
}

// Latest is the innermost item that is not closed, or nil.
func (o *Outline) Latest() *notation.Item {
	if len(o.open) == 0 {
		return nil
	}
	return o.open[len(o.open)-1].item
}

// LatestRank is the rank of Latest, or -1.
func (o *Outline) LatestRank() int {
	if len(o.open) == 0 {
		return -1
	}
	return o.open[len(o.open)-1].rank
}

// Adopt makes an item the last child of parent, or a root if that is nil.
func (o *Outline) Adopt(parent, item *notation.Item) {
	if parent == nil {
		o.Roots = append(o.Roots, item)
	} else {
		parent.Children = append(parent.Children, item)
	}
}

// Include puts another outline below the latest item, and takes over its notes.
func (o *Outline) Include(part *Outline) {
	for _, root := range part.Roots {
		o.Adopt(o.Latest(), root)
	}
	for _, note := range part.Notes {
		for _, example := range note.Examples {
			o.Note(note.Topic, example)
		}
		for range note.Count - len(note.Examples) {
			o.Note(note.Topic, "")
		}
	}
}

// Descriptions collects the lines of items' descriptions, in linear time
// however many an item gets.
type Descriptions map[*notation.Item][]string

// Add adds lines to an item's description. An empty one ends a paragraph.
func (d Descriptions) Add(item *notation.Item, lines ...string) { d[item] = append(d[item], lines...) }

// Write gives the items their descriptions.
func (d Descriptions) Write() {
	for item, lines := range d {
		item.Description = strings.TrimSpace(item.Description + "\n" + strings.Join(lines, "\n"))
	}
}

// Topic is a kind of thing that a plan has no place for, or that a file leaves open.
type Topic int

// The topics. The first two end up in descriptions, the next two are guesses, and the others are left out.
const (
	OtherFields   Topic = iota // columns and attributes that mean nothing here
	OddValues                  // such as "soon" for a date
	OnePerson                  // "Meier, Anna"
	SeveralPeople              // "Anna, Ben"
	ParentDays                 // that are not the sum of its parts'
	Pictures
	Icons
	Arrows
	Lags
	OtherLinks // dependencies that are not from finish to start
	Drawers
	Comments
	FrontMatter
	LooseText // outside any node
	Sheets
	Columns
	ScheduledDates
	Costs
	Calendars
	Encrypted // branches behind a password
)

// InDescription reports whether such things are kept as text.
func (t Topic) InDescription() bool { return t <= OddValues }

// Note tells how often a topic came up.
type Note struct {
	Topic    Topic
	Count    int
	Examples []string // the first few that differ
	More     bool     // there are others
}

// Note records one thing that has no place. The example may be empty.
func (o *Outline) Note(topic Topic, example string) {
	const mostExamples = 6
	at := slices.IndexFunc(o.Notes, func(n Note) bool { return n.Topic == topic })
	if at < 0 {
		at, o.Notes = len(o.Notes), append(o.Notes, Note{Topic: topic})
	}
	note := &o.Notes[at]
	note.Count++
	switch example = Excerpt(example); {
	case example == "" || slices.Contains(note.Examples, example):
	case len(note.Examples) == mostExamples:
		note.More = true
	default:
		note.Examples = append(note.Examples, example)
	}
}

// Excerpt is the start of a text on one line, for a message.
func Excerpt(text string) string {
	const longest = 40
	return plain.OneLine(plain.Shorten(text, longest))
}

// Pattern compiles a regular expression when it is first used, so that it
// costs nothing at the start of the program.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

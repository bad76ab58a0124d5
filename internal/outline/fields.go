package outline

import (
	"slices"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/notation"
)

// Field is a new value for one field of a node; see Draft.Set.
type Field struct {
	// targets are the nodes that the value names. set is given their ids.
	targets []int
	set     func(node *notation.Node, ids []string)
	err     error
	drops   bool // the targets are only removed, and need no id
}

// Update is any change that depends on what the node says now, such as a step
// to the next status. It must replace a list, and not write into it.
func Update(set func(*notation.Node)) Field {
	return Field{set: func(node *notation.Node, _ []string) { set(node) }}
}

// Label is any text. What would be read as a token is quoted.
func Label(label string) Field {
	if notation.DescriptionLines(label) == nil {
		return Field{err: ErrNoLabel}
	}
	return Update(func(node *notation.Node) { node.Label = label })
}

// Description is any text, or empty for none. Lines that stay keep their place,
// behind a `"` or in a block, and new ones join their neighbours.
func Description(description string) Field {
	return Update(func(node *notation.Node) { node.Description = description })
}

// Status is the box; StatusNone removes it.
func Status(status notation.Status) Field {
	return Update(func(node *notation.Node) { node.Status = status })
}

// Size is the size; SizeNone removes it.
func Size(size notation.Size) Field { return Update(func(node *notation.Node) { node.Size = size }) }

// Sign makes a node required, an extra or an alternative.
func Sign(sign notation.Sign) Field { return Update(func(node *notation.Node) { node.Sign = sign }) }

// ID is the id, with or without its "#". Dependencies and description blocks
// follow it. An empty one removes the id, if nothing names it.
func ID(id string) Field {
	if id = strings.TrimPrefix(strings.TrimSpace(id), "#"); id != "" && !notation.IsName(id) {
		return Field{err: ErrInvalidID}
	}
	return Update(func(node *notation.Node) { node.ID = notation.Normal(id) })
}

// Link is a web address, or empty for none.
func Link(address string) Field {
	link, ok := notation.MakeLink(address)
	if !ok {
		return Field{err: ErrInvalidLink}
	}
	return Update(func(node *notation.Node) { node.URL = link })
}

// Days are the days of work, from 0 to notation.MaxDays.
func Days(days float64) Field {
	if _, ok := notation.ParseDays(notation.FormatDays(days)); !ok {
		return Field{err: ErrInvalidDays}
	}
	return schedule(func(s *notation.Schedule) { s.Days, s.HasDays = days, true })
}

// NoDays removes the days, so that the size counts.
func NoDays() Field { return schedule(func(s *notation.Schedule) { s.Days, s.HasDays = 0, false }) }

// Start is the day before which work does not begin; the zero date removes it.
func Start(date calendar.Date) Field { return schedule(func(s *notation.Schedule) { s.Start = date }) }

// Due is the day by which the node is wanted; the zero date removes it.
func Due(date calendar.Date) Field { return schedule(func(s *notation.Schedule) { s.Due = date }) }

func schedule(set func(*notation.Schedule)) Field {
	return Update(func(node *notation.Node) {
		s := node.Schedule()
		set(&s)
		node.Keywords = slices.Concat(node.PlainKeywords(), s.Keywords())
	})
}

// How says what a list of names does to the list that a node has.
type How uint8

// The ways to change a list.
const (
	Only    How = iota // these and no others; none clears the list
	Also               // these beside the others
	Without            // the others without these
)

func (how How) apply(list, names []string) []string {
	switch how {
	case Also:
		return slices.Concat(list, notation.Without(names, list))
	case Without:
		return notation.Without(list, names)
	}
	return names
}

// People changes the people. "@Anna Meier" is written as the name "Anna-Meier".
func People(how How, people ...string) Field {
	if slices.ContainsFunc(people, func(person string) bool { return notation.MakeName(person) == "" }) {
		return Field{err: ErrInvalidName}
	}
	names := notation.MakeNames(people)
	return Update(func(node *notation.Node) { node.People = how.apply(node.People, names) })
}

// Keywords changes the keywords. Days and dates are not among them.
func Keywords(how How, keywords ...string) Field {
	for _, keyword := range keywords {
		if name := notation.MakeName(keyword); name == "" || notation.IsScheduleKeyword(name) {
			return Field{err: ErrInvalidName}
		}
	}
	names := notation.MakeNames(keywords)
	return Update(func(node *notation.Node) {
		node.Keywords = slices.Concat(how.apply(node.PlainKeywords(), names), node.Schedule().Keywords())
	})
}

// Needs changes the dependencies. A target without an id gets one from its label.
func Needs(how How, targets ...int) Field {
	f := Field{targets: targets, set: func(node *notation.Node, ids []string) { node.Deps = how.apply(node.Deps, ids) }}
	f.drops = how == Without
	return f
}

// NeedsNot removes dependencies by their ids, which need not name a node.
func NeedsNot(ids ...string) Field {
	return Update(func(node *notation.Node) { node.Deps = notation.Without(node.Deps, ids) })
}

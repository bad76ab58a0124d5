package table

import (
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
)

// nest builds the tree by the most telling thing that the table has.
func (r *reader) nest() error {
	if !r.has(foreign.ID) && !r.has(foreign.Number) { // a predecessor is then the number of a row
		for i, t := range r.tasks {
			r.Keys.Add(foreign.Number, strconv.Itoa(i+1), t.item)
		}
	}
	filled := func(field foreign.Field) int {
		return slices.IndexFunc(r.columns, func(c foreign.Column) bool { return c.Field == field && c.Example != "" })
	}
	switch {
	case filled(foreign.Parent) >= 0:
		return r.byParent(filled(foreign.Parent))
	case r.numbersNest():
		r.byNumber()
	case filled(foreign.Level) >= 0:
		r.byLevel(filled(foreign.Level))
	case len(r.names) > 1:
		r.byColumn()
	default:
		r.byIndentation()
	}
	return nil
}

func (r *reader) byParent(column int) error {
	parents := map[*notation.Item]*notation.Item{}
	for _, t := range r.tasks {
		name := t.cell(column)
		parent, ambiguous := r.Keys.Find(name)
		switch {
		case name == "" || parent == nil && slices.Contains([]string{"0", "-1", "-", "null", "none"}, strings.ToLower(name)):
			parent = nil
		case ambiguous:
			return &foreign.Problem{Line: t.number, Cause: foreign.AmbiguousRow, Subject: foreign.Excerpt(name)}
		case parent == nil:
			r.Keep(t.item, foreign.Cell{Heading: r.columns[column].Heading, Value: name})
		}
		parents[t.item] = parent
		r.Adopt(parent, t.item)
	}
	// Each walk upwards ends at a root, at an earlier walk, or in a circle.
	walked := map[*notation.Item]int{}
	for _, t := range r.tasks {
		item := t.item
		for ; item != nil && walked[item] == 0; item = parents[item] {
			walked[item] = t.number
		}
		if item != nil && walked[item] == t.number {
			t = r.tasks[slices.IndexFunc(r.tasks, func(t task) bool { return t.item == item })]
			return &foreign.Problem{Line: t.number, Cause: foreign.OwnAncestor, Subject: foreign.Excerpt(item.Label)}
		}
	}
	return nil
}

// byNumber puts 1.2.3 below 1.2, or below 1 if there is none, wherever those
// rows stand. A row without a number belongs to the numbered one above it.
func (r *reader) byNumber() {
	type place struct {
		item  *notation.Item
		below map[string]*place
	}
	columns, top := r.with(foreign.Number), &place{}
	// find returns a number's place, and the nearest item above that.
	find := func(number string) (at *place, parent *notation.Item) {
		at = top
		for part := range strings.SplitSeq(number, ".") {
			if part = strings.TrimLeft(part, "0"); at.below == nil {
				at.below = map[string]*place{}
			}
			if at.below[part] == nil {
				at.below[part] = &place{}
			}
			if at.item != nil {
				parent = at.item
			}
			at = at.below[part]
		}
		return at, parent
	}
	numbers := make([]string, len(r.tasks))
	for i, t := range slices.Backward(r.tasks) {
		if numbers[i] = numberOf(t.line, columns); strings.ContainsAny(numbers[i], " /:+#") || looksLikeDate(numbers[i]) {
			r.Keep(t.item, foreign.Cell{Heading: r.columns[columns[0]].Heading, Value: t.cell(columns[0])})
			numbers[i] = ""
		} else if numbers[i] != "" {
			at, _ := find(numbers[i])
			at.item = t.item
		}
	}
	var numbered *notation.Item
	for i, t := range r.tasks {
		parent := numbered
		if numbers[i] != "" {
			var at *place
			at, parent = find(numbers[i])
			at.item, numbered = t.item, t.item // of two with one number, such as 1.1 and 1.10 in a spreadsheet, the nearer counts
		}
		r.Adopt(parent, t.item)
	}
}

// looksLikeDate tells a number that a spreadsheet has spoilt, as in 01.Feb or 2027.01.02.
func looksLikeDate(number string) bool {
	first, rest, _ := strings.Cut(number, ".")
	return len(first) == 4 && len(rest) == 5 && rest[2] == '.' || len(rest) == 3 && !strings.ContainsAny(rest, "0123456789.")
}

func (r *reader) byLevel(column int) {
	level := 0
	for _, t := range r.tasks {
		text := strings.TrimSuffix(strings.TrimSuffix(t.cell(column), ".0"), ",0")
		if number, err := strconv.Atoi(strings.TrimLeftFunc(text, func(r rune) bool { return r < '0' || r > '9' })); err == nil {
			level = number
		} else if text != "" {
			r.Keep(t.item, foreign.Cell{Heading: r.columns[column].Heading, Value: text})
		}
		r.Outline.Add(level, t.item)
	}
}

// byColumn reads a row's names as a path. An empty cell means the one above.
func (r *reader) byColumn() {
	type child struct {
		parent *notation.Item
		label  string
	}
	known := map[child]*notation.Item{}
	unlisted := map[*notation.Item]bool{}         // parents that only the rows of their parts have named
	ownRow := map[*notation.Item]*notation.Item{} // for those whose own row came later
	var path []*notation.Item                     // by index into names; nil where a level is skipped
	for _, t := range r.tasks {
		var parent *notation.Item
		for level, column := range r.names {
			if len(path) == level {
				path = append(path, nil)
			}
			at := child{parent, t.cell(column)}
			if column == t.name || t.name < 0 && level == len(r.names)-1 {
				if unlisted[known[at]] && ownRow[known[at]] == nil {
					ownRow[known[at]] = t.item
				} else {
					r.Adopt(parent, t.item)
					known[at] = t.item
				}
				path = append(path[:level], known[at])
				break
			}
			if at.label != "" && known[at] == nil {
				known[at] = &notation.Item{Label: at.label}
				unlisted[known[at]] = true
				r.Adopt(parent, known[at])
			}
			if at.label != "" && path[level] != known[at] {
				path = append(path[:level], known[at])
			}
			if path[level] != nil {
				parent = path[level]
			}
		}
	}
	replace(r.Roots, ownRow)
}

// replace puts other items in the places of some, and gives them their children.
func replace(items []*notation.Item, by map[*notation.Item]*notation.Item) {
	for i, item := range items {
		replace(item.Children, by)
		if other := by[item]; other != nil {
			other.Children, items[i] = item.Children, other
		}
	}
}

// byIndentation goes by a workbook's groups of rows, or by how far the names are indented.
func (r *reader) byIndentation() {
	grouped := slices.ContainsFunc(r.tasks, func(t task) bool { return t.group > 0 })
	for _, t := range r.tasks {
		rank := t.group
		if !grouped && t.name >= 0 {
			spaces, _ := foreign.Indentation(t.cells[t.name])
			rank = t.indent + spaces/2 // one space is a slip
		}
		r.Outline.Add(rank, t.item)
	}
}

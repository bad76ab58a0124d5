package foreign

import (
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
)

// Field is what a column or an attribute says about a node.
type Field int

// The fields.
const (
	Other  Field = iota // goes into the description, after its heading
	Ignore              // is left out
	Name
	Number // such as 1.2.3
	Level
	ID
	Parent
	Status
	Percent
	Size
	Days
	People
	Start
	Due
	Deps
	Keywords
	Link
	Description
	// Only our own files have these.
	Sign
	Focus
	Folded
	Settings
	Computed
)

var fieldNames = [...]string{
	"other", "ignore", "name", "number", "level", "id", "parent", "status", "percent", "size", "days", "people",
	"start", "due", "deps", "keywords", "link", "description", "gate", "focus", "collapsed", "settings", "computed",
}

// String is the field's name for --column and in attributes.
func (f Field) String() string { return fieldNames[f] }

// Repeats reports whether several columns can hold the field.
func (f Field) Repeats() bool {
	return f <= Number || f == ID || f == People || f == Keywords || f == Description
}

// Choosable lists the fields that a user can give a column.
func Choosable() (fields []Field) {
	for f := Name; f <= Description; f++ {
		fields = append(fields, f)
	}
	return append(fields, Other, Ignore)
}

// Label names a field in the current language. As a heading, it is read back.
func (f Field) Label() string {
	return [...]string{
		i18n.T("field.describe"), i18n.T("field.ignore"), i18n.T("field.name"), i18n.T("field.number"), i18n.T("field.level"),
		"ID", i18n.T("field.parent"), i18n.T("field.status"), i18n.T("field.percent"), i18n.T("field.size"),
		i18n.T("field.days"), i18n.T("field.people"), i18n.T("field.start"), i18n.T("field.due"), i18n.T("field.deps"),
		i18n.T("field.keywords"), i18n.T("field.link"), i18n.T("field.notes"), i18n.T("field.sign"),
		f.String(), f.String(), f.String(), i18n.T("field.ignore"),
	}[f]
}

// Column is a column of a table, and what it was taken for.
type Column struct {
	Index   int // from 0
	Heading string
	Example string // its first value
	Field   Field
}

// Letter names the column as a spreadsheet does.
func (c Column) Letter() (letters string) {
	for n := c.Index + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return letters
}

// ColumnOf is the opposite of Letter.
func ColumnOf(letters string) (index int, ok bool) {
	for _, letter := range strings.ToUpper(letters) {
		if letter < 'A' || letter > 'Z' {
			return 0, false
		}
		index = 26*index + int(letter-'A') + 1
	}
	return index - 1, 0 < len(letters) && len(letters) <= 3
}

// Attributes yields what an outliner has no place of its own for, by the names
// and in the spellings that Filler reads back. A status that says no more than
// the outliner's tick is not among them.
func Attributes(item *notation.Item) func(yield func(name, value string) bool) {
	return func(yield func(name, value string) bool) {
		for _, f := range [...]Field{Status, Size, Days, People, Start, Due, Keywords, ID, Deps, Sign} {
			if value := Value(item, f); value != "" && (f != Status || item.Status != notation.StatusDone) && !yield(f.String(), value) {
				return
			}
		}
	}
}

// Value spells one of an item's Attributes; empty if it has none.
func Value(item *notation.Item, f Field) string {
	switch {
	case f == Status && item.Status != notation.StatusNone:
		return item.Status.String()
	case f == Size:
		return item.Size.String()
	case f == Days && item.HasDays:
		return notation.FormatDays(item.Days) + "d"
	case f == People:
		return strings.Join(item.People, ", ")
	case f == Start:
		return item.Start.String()
	case f == Due:
		return item.Due.String()
	case f == Keywords:
		return strings.Join(item.Keywords, ", ")
	case f == ID && item.ID != "":
		return "#" + item.ID
	case f == Deps:
		ids := make([]string, len(item.Deps))
		for i, target := range item.Deps {
			ids[i] = "#" + target.ID
		}
		return strings.Join(ids, ", ")
	case f == Sign && item.Sign > notation.SignAll:
		return item.Sign.String()
	}
	return ""
}

package foreign

import (
	"slices"
	"strings"

	"werkbaum/internal/notation"
)

// Cell is a value in a column or an attribute.
type Cell struct {
	Heading, Value string
	Line           int
	Exact          bool // a program wrote it, so its numbers have no separator of thousands
}

// Filler gives items their fields. What it does not understand goes into the
// description, with a note.
type Filler struct {
	*Outline
	Descriptions
	// Keys find the item that a dependency names.
	Keys Keys

	order  DateOrder
	dates  dates
	people namings
	deps   []reference
}

type reference struct {
	from *notation.Item
	cell Cell
}

// NewFiller starts an empty outline.
func NewFiller(o Options) *Filler {
	return &Filler{Outline: &Outline{}, Descriptions: Descriptions{}, Keys: Keys{}, order: o.Dates}
}

// SetAttribute takes a named value of an outliner's node.
func (f *Filler) SetAttribute(item *notation.Item, cell Cell) {
	field, _ := FieldOf(cell.Heading)
	if !slices.Contains([]Field{Status, Percent, Size, Days, People, Start, Due, Keywords, ID, Deps, Sign, Description}, field) {
		field = Other
	}
	f.Set(item, field, cell)
}

// Set gives an item the value of a field.
func (f *Filler) Set(item *notation.Item, field Field, cell Cell) {
	cell.Value = strings.TrimSpace(cell.Value)
	switch {
	case cell.Value == "":
	case field == Description:
		f.Descriptions.Add(item, cell.Value)
	case !cell.Exact && isBlank(cell.Value):
	case field == Other:
		f.Note(OtherFields, cell.Heading)
		f.describe(item, cell)
		implyStatus(item, cell)
	case !f.set(item, field, cell):
		f.Keep(item, cell)
		implyStatus(item, cell)
	}
}

// implyStatus reads how trackers say that a task has ended: by the day, or by a resolution.
func implyStatus(item *notation.Item, cell Cell) {
	if item.Status == notation.StatusNone && strings.ContainsAny(cell.Value, "0123456789") && finishedOn().MatchString(Fold(cell.Heading)) {
		if dayFirst, monthFirst := readDate(cell.Value); !dayFirst.IsZero() || !monthFirst.IsZero() {
			item.Status = notation.StatusDone
		}
	}
	if strings.EqualFold(cell.Heading, "resolution") {
		if status, _ := StatusOf(cell.Value); status == notation.StatusDiscarded {
			item.Status = status
		}
	}
}

// Keep puts a value that was not understood into the description.
func (f *Filler) Keep(item *notation.Item, cell Cell) { f.Note(OddValues, f.describe(item, cell)) }

func (f *Filler) describe(item *notation.Item, cell Cell) string {
	line := cell.Value
	if cell.Heading != "" {
		line = strings.TrimSuffix(cell.Heading, ":") + ": " + line
	}
	f.Descriptions.Add(item, line)
	return line
}

func (f *Filler) set(item *notation.Item, field Field, cell Cell) (ok bool) {
	switch text := cell.Value; field {
	case Status, Percent:
		return setStatus(item, field, text)
	case Size, Days:
		if size, isSize := notation.SizeNamed(text); isSize {
			item.Size = size
			return true
		}
		if days, isDays := readDays(cell); isDays && field == Days {
			item.Days, item.HasDays = days, true
			return true
		}
		return false
	case People:
		return f.setPeople(item, cell)
	case Keywords:
		item.Keywords = slices.AppendSeq(item.Keywords, Split(apart(text, "#"), ",;\n、，"))
		return notation.MakeName(text) != ""
	case Start:
		return f.dates.read(&item.Start, cell)
	case Due:
		return f.dates.read(&item.Due, cell)
	case Link:
		f.Link(item, text)
	case ID:
		// Other ids are a program's own. A node gets one only if a dependency needs it.
		if id, written := strings.CutPrefix(text, "#"); written && notation.IsName(id) {
			item.ID = id
		}
		f.Keys.Add(ID, text, item)
	case Deps:
		f.deps = append(f.deps, reference{item, cell})
	case Sign:
		sign, known := signOf(text)
		item.Sign = sign.value
		return known
	case Focus:
		item.Focus = strings.EqualFold(text, "true")
	case Folded:
		if strings.EqualFold(text, "true") {
			item.Fold = notation.FoldClosed
		}
	case Settings:
		f.Settings = append(f.Settings, notation.Parse(text).Settings.Lines()...)
	}
	return true
}

// apart puts each word of a text such as "#a #b" on a line of its own, if it starts with the sign.
func apart(text, sign string) string {
	if !strings.HasPrefix(text, sign) {
		return text
	}
	return strings.ReplaceAll(text, " "+sign, "\n"+sign)
}

func (f *Filler) setPeople(item *notation.Item, cell Cell) bool {
	if !cell.Exact && nobody().MatchString(Fold(cell.Value)) {
		return false
	}
	f.people.read(item, cell)
	return notation.MakeName(cell.Value) != ""
}

// setStatus lets a status's name win over a percentage.
func setStatus(item *notation.Item, field Field, text string) bool {
	if status, ok := StatusOf(text); ok {
		if field == Status || item.Status == notation.StatusNone {
			item.Status = status
		}
		return true
	}
	percent, ok := ReadPercent(text)
	if ok = ok && (field == Percent || strings.HasSuffix(text, "%")); ok && item.Status == notation.StatusNone {
		item.Status = StatusAt(percent)
	}
	return ok
}

// Tick lets an outliner's own tick win over a status attribute, which whoever
// ticked a node there may not have seen.
func Tick(item *notation.Item, ticked bool) {
	if ticked && !item.Status.Finished() {
		item.Status = notation.StatusDone
	}
}

// Finish settles what depends on the whole file, and returns the outline.
func (f *Filler) Finish() (*Outline, error) {
	for _, r := range f.deps {
		if err := f.depend(r); err != nil {
			return f.Outline, err
		}
	}
	f.people.settle(f.Outline)
	f.Write()
	return f.Outline, f.dates.settle(f.order)
}

// predecessor is MS Project's "3SS+2 days", also in German, Spanish and French. "1-3" is none.
var predecessor = Pattern(`^([\d.]+?)\s*(?:(FS|EA|FC|FD)|(SS|FF|SF|AA|EE|AE|CC|CF|DD|DF))?\s*(\+.*|-.*[\pL%].*)?$`)

func (f *Filler) depend(r reference) error {
	names := []string{r.cell.Value}
	if whole, _ := f.Keys.Find(r.cell.Value); whole == nil {
		names = slices.Collect(Split(r.cell.Value, ",;\n、，"))
	}
	for _, name := range names {
		target, ambiguous := f.Keys.Find(name)
		if target == nil {
			if m := predecessor().FindStringSubmatch(name); m != nil && m[3] == "" {
				if target, ambiguous = f.Keys.Find(m[1]); m[4] != "" {
					f.Note(Lags, "")
				}
			}
		}
		id, written := strings.CutPrefix(name, "#")
		switch {
		case target == nil && written && r.cell.Exact:
			r.from.Deps = append(r.from.Deps, &notation.Item{ID: id}) // as unknown as it was in the plan
		case target == nil || target == r.from && !written:
			f.Keep(r.from, Cell{Heading: r.cell.Heading, Value: name})
		case ambiguous && !written: // of equal ids, the notation means the first
			return &Problem{Line: r.cell.Line, Cause: AmbiguousRow, Subject: Excerpt(name)}
		default:
			r.from.Deps = append(r.from.Deps, target)
		}
	}
	return nil
}

// Keys find items by their id, number or name.
type Keys map[key]holder

type key struct {
	field Field
	text  string
}

type holder struct {
	first   *notation.Item
	several bool
}

func keyOf(field Field, text string) key {
	if field == Name {
		text = strings.ToLower(text)
	}
	return key{field, strings.Trim(Narrow(text), "#§' ")}
}

// Add notes an item's ID, Number or Name.
func (k Keys) Add(field Field, text string, item *notation.Item) {
	at := keyOf(field, text)
	if held, taken := k[at]; !taken {
		k[at] = holder{first: item}
	} else if held.first != item {
		k[at] = holder{held.first, true}
	}
}

// Find returns the first item that a text names, and whether there are more.
func (k Keys) Find(text string) (item *notation.Item, ambiguous bool) {
	for _, field := range [...]Field{ID, Number, Name} {
		if held, ok := k[keyOf(field, text)]; ok {
			return held.first, held.several
		} else if strings.HasPrefix(text, "#") {
			break
		}
	}
	return nil, false
}

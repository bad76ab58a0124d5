package table

// This file reads what a workbook attaches to its cells: links, notes and merges.

import (
	"cmp"
	"encoding/xml"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"werkbaum/internal/format/foreign"
)

// attached is by the number of a row.
type attached struct {
	links  map[int][]string // ids of the sheet's relations at first, then addresses
	notes  map[int][]string
	merges []merge
}

// merge is a cell that stands for the rows from first to last.
type merge struct{ column, first, last int }

// corner reads the start of a range such as B2:B5, and returns the rest.
func corner(ref string) (column, row int, rest string) {
	ref, rest, _ = strings.Cut(ref, ":")
	column, row, _ = excelize.CellNameToCoordinates(ref) // no row has the number that an error gives
	return column - 1, row, rest
}

// take looks at an element of a sheet.
func (a *attached) take(e xml.StartElement) {
	column, row, rest := corner(foreign.Attribute(e, "ref"))
	if e.Name.Local == "hyperlink" {
		a.links[row] = append(a.links[row], foreign.Attribute(e, "id"))
	} else if _, last, _ := corner(rest); last > row && column >= 0 {
		a.merges = append(a.merges, merge{column, row, last})
	}
}

// follow reads the addresses and notes that a sheet has in other files.
func (a *attached) follow(b *workbook, sheet string) error {
	folder, name := path.Split(sheet)
	relations := folder + "_rels/" + name + ".rels"
	if _, err := fs.Stat(b.files, relations); err != nil {
		relations = ""
	}
	addresses, notes := map[string]string{}, ""
	err := b.walk(relations, "Relationships", func(_ *foreign.XML, e xml.StartElement) {
		switch target := foreign.Attribute(e, "Target"); path.Base(foreign.Attribute(e, "Type")) {
		case "hyperlink":
			addresses[foreign.Attribute(e, "Id")] = target
		case "comments":
			if notes = path.Join(folder, target); path.IsAbs(target) {
				notes = target[1:]
			}
		}
	})
	for _, ids := range a.links {
		for i, id := range ids {
			ids[i] = addresses[id]
		}
	}
	if b.notesRead[notes] { // many sheets with one file of notes would get round the limit
		return err
	}
	b.notesRead[notes] = true
	return cmp.Or(err, b.walk(notes, "comments", func(x *foreign.XML, e xml.StartElement) {
		if e.Name.Local == "comment" {
			_, row, _ := corner(foreign.Attribute(e, "ref"))
			a.notes[row] = append(a.notes[row], richText(x))
		}
	}))
}

// spreadMerges gives each row the people, status or date of a cell that spans it.
// Days are not spread, since they would count several times.
func (r *reader) spreadMerges(body []line) {
	for _, m := range r.sheet.merges {
		at, found := slices.BinarySearchFunc(body, m.first, func(row line, number int) int { return row.number - number })
		if !found || body[at].cell(m.column) == "" ||
			!slices.Contains([]foreign.Field{foreign.People, foreign.Status, foreign.Percent, foreign.Start, foreign.Due, foreign.Keywords}, r.columns[m.column].Field) {
			continue
		}
		for i := at + 1; i < len(body) && body[i].number <= m.last && body[i].cell(m.column) == ""; i++ {
			missing := max(0, m.column+1-len(body[i].cells))
			if r.sheet.cells += missing; r.sheet.cells > mostCells {
				return
			}
			body[i].cells = append(body[i].cells, make([]string, missing)...)
			body[i].cells[m.column] = body[at].cells[m.column]
		}
	}
}

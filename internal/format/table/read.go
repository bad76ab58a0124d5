package table

import (
	"fmt"
	"slices"
	"strings"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
)

// task is a row that became an item.
type task struct {
	line
	item *notation.Item
	name int // the column of its name
}

type reader struct {
	*foreign.Filler
	*mapping
	sheet *sheet
	names []int
	tasks []task
	named map[string]bool // the names in the rows so far

	respell map[int]respelling
}

// read turns cells into an outline. With an error it still gives the columns.
func read(s *sheet, o foreign.Options) (*foreign.Outline, error) {
	r := reader{Filler: foreign.NewFiller(o), sheet: s, named: map[string]bool{}}
	if len(s.rows) == 0 {
		return r.Outline, nil
	}
	header, body := r.cutHeader()
	r.mapping = newMapping(header, body, o.Columns)
	r.Columns = slices.DeleteFunc(slices.Clone(r.columns), func(c foreign.Column) bool {
		return c.Example == "" || c.Field > foreign.Description
	})
	for column := range o.Columns {
		if column >= len(r.columns) {
			return r.Outline, fmt.Errorf("the table has no column %s", foreign.Column{Index: column}.Letter())
		}
	}
	if r.names = r.with(foreign.Name); r.names == nil {
		return r.Outline, &foreign.Problem{Cause: foreign.NoNameColumn}
	}
	r.spreadMerges(body)
	r.respell = r.respellings()
	for i, row := range body {
		if !s.workbook && !s.pasted && header.cells != nil && len(row.cells) > header.width {
			return r.Outline, &foreign.Problem{Line: row.number, Cause: foreign.TooManyCells, Subject: foreign.Excerpt(row.cell(header.width))}
		}
		r.row(row, i == len(body)-1)
	}
	if err := r.nest(); err != nil {
		return r.Outline, err
	}
	if !r.own {
		r.dropSums(r.Roots)
	}
	return r.Finish()
}

// cutHeader also drops the title above the header, and the header's repeats.
func (r *reader) cutHeader() (header line, body []line) {
	rows := r.sheet.rows
	at, _ := findHeader(rows)
	if at < 0 && !r.sheet.pasted {
		// A full row of words is a header that we do not know. Without one, a file can still be a staircase of names.
		start := rows[:min(len(rows), headerRows)]
		fullest := slices.MaxFunc(start, func(a, b line) int { return a.filled() - b.filled() })
		if fullest.filled() > 1 && !slices.ContainsFunc(fullest.cells, isOutlineNumber) {
			at = slices.IndexFunc(start, func(row line) bool { return row.number == fullest.number })
		}
	}
	if at < 0 {
		return line{}, rows
	}
	for _, row := range rows[:at] {
		r.Note(foreign.LooseText, row.String())
	}
	header = rows[at]
	return header, slices.DeleteFunc(rows[at+1:], func(row line) bool { return len(row.cells) > 1 && slices.Equal(row.cells, header.cells) })
}

func (r *reader) row(row line, isLast bool) {
	if r.own && !r.sheet.workbook {
		for i, cell := range row.cells {
			row.cells[i] = fromText(cell)
		}
	}
	t := task{line: row, item: &notation.Item{}, name: -1}
	for _, column := range r.names {
		if row.cell(column) != "" {
			t.name, t.item.Label = column, row.cell(column)
		}
	}
	if (t.name < 0 || r.isSum(t, isLast)) && !r.hasKey(row) {
		r.Note(foreign.LooseText, row.String())
		return
	}
	r.fill(t)
	r.tasks = append(r.tasks, t)
	for _, column := range r.names {
		r.named[row.cell(column)] = true
	}
}

func (r *reader) fill(t task) {
	row := t.line
	r.Link(t.item, r.sheet.links[row.number]...) // first, since a column of links may only show their names
	for column := range row.cells {
		cell := foreign.Cell{Heading: r.columns[column].Heading, Value: row.cell(column), Line: row.number, Exact: r.own}
		if respell := r.respell[column]; respell != nil && cell.Value != "" {
			cell.Value = respell(cell.Value, row)
		}
		switch field := r.columns[column].Field; {
		case cell.Value == "":
		case field == foreign.Ignore:
			r.Note(foreign.Columns, r.columns[column].Letter()+" "+cell.Heading)
		case field == foreign.Number:
			r.Keys.Add(field, cell.Value, t.item)
			r.Keys.Add(field, numberOf(row, []int{column}), t.item) // "2" names "2.0"
		case field == foreign.Days:
			cell.Exact = r.own || r.sheet.workbook && '0' <= cell.Value[0] && cell.Value[0] <= '9'
			fallthrough
		default:
			r.Set(t.item, field, cell)
		}
	}
	for _, note := range r.sheet.notes[row.number] {
		r.Descriptions.Add(t.item, note)
	}
	r.Keys.Add(foreign.Name, t.item.Label, t.item)
}

// hasKey reports whether other rows can refer to this one, and it says more than that.
func (r *reader) hasKey(row line) bool {
	for column := range row.cells {
		if field := r.columns[column].Field; (field == foreign.Number || field == foreign.ID) && strings.ContainsAny(row.cell(column), "0123456789") {
			return row.filled() > 1
		}
	}
	return false
}

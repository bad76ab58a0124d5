package table

import (
	"slices"
	"strings"

	"werkbaum/internal/format/foreign"
)

// headerRows is how far down a header is looked for.
const headerRows = 30

var (
	// The headings of columns that name a task's parents, or its parts.
	outerHeading = foreign.Pattern(`^((level|lvl|l|ebene|nivel|niveau|poziom|уровень|स्तर|レベル|层级)\d|[一二三四五]级.*|[大中小](項目|分類)|` +
		`phase|stage|epic|section|sectioncolumn|group|workstream|workpackage|deliverable|arbeitspaket|bereich|fase|étape|etap|этап|चरण|阶段|フェーズ)$`)
	innerHeading  = foreign.Pattern(`^(subtasks?|teilaufgabe|unteraufgabe|subtarea|soustâche|podzadanie|подзадача|उपकार्य|子任务|サブタスク)$`)
	outlineNumber = foreign.Pattern(`^['§]?\pL{0,3}-?\d+([.,-]\d+)*\.?$`)
)

// findHeader returns the row with the most known headings, or -1.
func findHeader(rows []line) (header, known int) {
	header = -1
	for i, row := range rows[:min(len(rows), headerRows)] {
		count := 0
		for column := range row.cells {
			if heading := row.cell(column); heading != "" && len(heading) < 100 {
				if field, _ := foreign.FieldOf(heading); field != foreign.Other || isLevelName(heading) {
					count++
				}
			}
		}
		// Further down, one such word is rather a task's name.
		if count > known && (count > 1 && 3*count >= min(row.filled(), 9) || i == 0 || row.filled() > 1 && rows[i-1].filled() == 1 && known == 0 && i < 4) {
			header, known = i, count
		}
	}
	return header, known
}

func isLevelName(heading string) bool {
	return outerHeading().MatchString(foreign.Fold(heading)) || innerHeading().MatchString(foreign.Fold(heading))
}

// mapping says what a sheet's columns mean.
type mapping struct {
	columns []foreign.Column
	body    []line
	own     bool // we wrote the table
}

func (m *mapping) with(field foreign.Field) (columns []int) {
	for _, column := range m.columns {
		if column.Field == field {
			columns = append(columns, column.Index)
		}
	}
	return columns
}

func (m *mapping) has(field foreign.Field) bool { return m.with(field) != nil }

func isOutlineNumber(text string) bool { return outlineNumber().MatchString(foreign.Narrow(text)) }

// all reports whether a column has values, and all of them pass a test.
func (m *mapping) all(column int, test func(string) bool) bool {
	return m.columns[column].Example != "" &&
		!slices.ContainsFunc(m.body, func(row line) bool { return row.cell(column) != "" && !test(row.cell(column)) })
}

func newMapping(header line, body []line, chosen map[int]foreign.Field) *mapping {
	m := &mapping{body: body}
	for _, row := range append([]line{header}, body...) {
		for column := len(m.columns); column < len(row.cells); column++ {
			m.columns = append(m.columns, foreign.Column{Index: column, Heading: strings.Join(strings.Fields(header.cell(column)), " ")})
		}
	}
	for _, row := range body {
		for column := range row.cells {
			if m.columns[column].Example == "" {
				m.columns[column].Example = foreign.Excerpt(row.cell(column))
			}
		}
	}
	m.byHeadings()
	m.findNumbers()
	m.findNames(header.cells == nil)
	for column, field := range chosen {
		// Naming a column takes its field from the one that was guessed.
		for _, guessed := range m.with(field) {
			if _, alsoChosen := chosen[guessed]; !alsoChosen && field != foreign.Description && field != foreign.Ignore {
				m.columns[guessed].Field = foreign.Other
			}
		}
		if column < len(m.columns) {
			m.columns[column].Field = field
		}
	}
	return m
}

func (m *mapping) byHeadings() {
	best, ranks := map[foreign.Field]int{}, make([]int, len(m.columns))
	for i := range m.columns {
		field, rank := foreign.FieldOf(m.columns[i].Heading)
		if m.columns[i].Field, ranks[i] = field, rank; m.columns[i].Example == "" {
			ranks[i] += len(m.columns) * 1000 // an empty column comes last
		}
		if rival, taken := best[field]; !taken || ranks[i] < ranks[rival] {
			best[field] = i
		}
	}
	const computedInOurOwn = 4
	m.own = len(m.with(foreign.Computed)) >= computedInOurOwn
	for i := range m.columns {
		column := &m.columns[i]
		repeated := column.Heading == m.columns[best[column.Field]].Heading && (column.Field == foreign.Keywords || column.Field == foreign.People)
		switch {
		case column.Field > foreign.Description && !m.own:
			column.Field = foreign.Other
		case column.Field != foreign.Computed && column.Field != foreign.ID && best[column.Field] != i && !repeated:
			column.Field = foreign.Other
		}
	}
}

// mostGuesses bounds the columns whose meaning is guessed from their values.
const mostGuesses = 50

// findNumbers finds outline numbers under no heading, or under "ID" or "Level".
func (m *mapping) findNumbers() {
	isDotted := func(text string) bool { return strings.Contains(strings.Trim(foreign.Narrow(text), "."), ".") }
	dotted := func(column int) bool {
		return slices.ContainsFunc(m.body, func(row line) bool { return isDotted(row.cell(column)) })
	}
	var found []int
	leading := true
	for i, column := range m.columns[:min(len(m.columns), mostGuesses)] {
		leading = leading && column.Heading == "" && (column.Example == "" || m.all(i, isOutlineNumber))
		if leading && column.Example != "" || (column.Field == foreign.ID || column.Field == foreign.Level) && dotted(i) && m.all(i, isOutlineNumber) {
			found = append(found, i)
		}
	}
	if !m.has(foreign.Number) && !m.has(foreign.Parent) {
		for _, column := range found {
			m.columns[column].Field = foreign.Number
		}
	}
}

// findNames finds the columns of a table in which a name's column is its level.
func (m *mapping) findNames(headless bool) {
	guessable := m.columns[:min(len(m.columns), mostGuesses)]
	name := slices.IndexFunc(guessable, func(c foreign.Column) bool { return c.Field == foreign.Name })
	nested := m.has(foreign.Level) || m.has(foreign.Parent) || m.numbersNest()
	for i, column := range guessable {
		folded := foreign.Fold(column.Heading)
		outer, inner := outerHeading().MatchString(folded) && (name < 0 || i < name), innerHeading().MatchString(folded) && i > name
		if column.Field == foreign.Other && (outer || inner) && (!nested || name < 0 || m.takesTurns(i, name)) {
			guessable[i].Field = foreign.Name
		}
	}
	if !m.has(foreign.Name) {
		if described := m.with(foreign.Description); described != nil {
			m.columns[described[0]].Field = foreign.Name
		} else if first := slices.IndexFunc(guessable, func(c foreign.Column) bool {
			return c.Field == foreign.Other && c.Example != ""
		}); first >= 0 && headless {
			guessable[first].Field = foreign.Name
		}
	}
	m.spreadNames(guessable)
}

// spreadNames takes in the columns without a heading, since one often stands over several.
func (m *mapping) spreadNames(guessable []foreign.Column) {
	for i := 1; i < len(guessable); i++ {
		if guessable[i-1].Field == foreign.Name && guessable[i].Heading == "" && m.takesTurns(i-1, i) {
			guessable[i].Field = foreign.Name
		}
	}
}

func (m *mapping) numbersNest() bool {
	numbers := m.with(foreign.Number)
	return slices.ContainsFunc(m.body, func(row line) bool { return strings.Contains(numberOf(row, numbers), ".") })
}

// takesTurns reports whether no row has a value in both columns.
func (m *mapping) takesTurns(a, b int) bool {
	return !slices.ContainsFunc(m.body, func(row line) bool { return row.cell(a) != "" && row.cell(b) != "" })
}

// numberOf returns a row's outline number as 1.2.3, whether it reads §1.2.3., 1,2 or 1.0.
func numberOf(row line, columns []int) string {
	for _, column := range columns {
		if number := strings.Trim(foreign.Narrow(row.cell(column)), "'§. "); number != "" {
			number = strings.ReplaceAll(strings.ReplaceAll(number, ",", "."), "-", ".")
			for strings.HasSuffix(number, ".0") {
				number = strings.TrimSuffix(number, ".0")
			}
			return number
		}
	}
	return ""
}

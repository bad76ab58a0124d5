package table

import (
	"slices"

	"werkbaum/internal/format/foreign"
)

// ListsTasks tells the header of a table of tasks from that of any other table
// in a text: it has their names, and says how they stand, or who does them or when.
func ListsTasks(header []string) bool {
	has := func(fields ...foreign.Field) bool {
		return slices.ContainsFunc(header, func(heading string) bool {
			field, _ := foreign.FieldOf(heading)
			return slices.Contains(fields, field)
		})
	}
	return has(foreign.Name) && has(foreign.Status, foreign.Percent, foreign.People, foreign.Due)
}

// ReadRows reads a table that is part of a text, where its rows are on lines in a row.
func ReadRows(rows [][]string, firstLine int, order foreign.DateOrder) (*foreign.Outline, error) {
	s := &sheet{pasted: true}
	for i, cells := range rows {
		if err := s.add(line{number: firstLine + i, cells: cells}); err != nil {
			return nil, err
		}
	}
	return read(s, foreign.Options{Dates: order})
}

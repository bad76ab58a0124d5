// Package table reads and writes plans as tables: CSV, TSV and XLSX.
package table

import (
	"slices"
	"strings"

	"werkbaum/internal/plain"
)

// mostCells bounds the memory of a table that is wide and nearly empty.
const mostCells = 8 << 20

// sheet is a table's cells as text, without its empty rows.
type sheet struct {
	rows     []line
	cells    int
	workbook bool // its numbers have no separator of thousands
	pasted   bool // it may well have no header
	attached
}

// line is a row of a sheet.
type line struct {
	number int      // in the file, from 1
	cells  []string // up to the last that is not empty
	width  int      // with the empty ones
	group  int      // the outline level that a workbook gives it
	indent int      // of its most indented cell there
}

func (s *sheet) add(l line) error {
	l.width = len(l.cells)
	for len(l.cells) > 0 && strings.TrimSpace(l.cells[len(l.cells)-1]) == "" {
		l.cells = l.cells[:len(l.cells)-1]
	}
	if len(l.cells) > 0 {
		l.cells = slices.Clone(l.cells)
		s.rows = append(s.rows, l)
	}
	if s.cells += len(l.cells); s.cells > mostCells {
		return plain.ErrTooLarge
	} else if len(s.rows) > plain.MaxLines {
		return plain.ErrTooManyLines
	}
	return nil
}

func (l line) cell(column int) string {
	if column < 0 || column >= len(l.cells) {
		return ""
	}
	return strings.TrimSpace(l.cells[column])
}

func (l line) filled() (count int) {
	for column := range l.cells {
		if l.cell(column) != "" {
			count++
		}
	}
	return count
}

func (l line) String() string { return strings.Join(l.cells, " ") }

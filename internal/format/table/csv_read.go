package table

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/plain"
)

// ReadCSV reads a table whose cells are parted by commas, semicolons or tabs.
func ReadCSV(s foreign.Source) (*foreign.Outline, error) {
	text, err := s.Text()
	if err = cmp.Or(err, plain.CheckLimits(text)); err != nil {
		return nil, err
	}
	separator := findSeparator(text)
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") { // a hint for Excel
		separator, text = rune(first[4]), "\n"+rest
	}
	cells, err := split(text, separator, plain.MaxLines+1)
	if err != nil {
		return nil, err
	}
	return read(cells, s.Options)
}

// ReadPasted reads rows that were copied in a spreadsheet. They need no header.
func ReadPasted(s foreign.Source) (*foreign.Outline, error) {
	lines, err := s.Lines()
	if err != nil {
		return nil, err
	}
	cells, err := split(strings.Join(lines, "\n"), '\t', len(lines))
	if err != nil { // not every program doubles its quotes
		cells = &sheet{}
		for i, text := range lines {
			if err := cells.add(line{number: i + 1, cells: strings.Split(text, "\t")}); err != nil {
				return nil, err
			}
		}
	}
	cells.pasted = true
	return read(cells, s.Options)
}

// findSeparator takes the one that gives the best header, or else the most even rows.
func findSeparator(text string) (best rune) {
	var bestScore []int
	for _, separator := range "\t;," {
		start, _ := split(text, separator, headerRows) // what came before an error will do
		_, known := findHeader(start.rows)
		widths, even := map[int]int{}, 0
		for _, row := range start.rows {
			if widths[row.width]++; row.width > 1 {
				even = max(even, widths[row.width])
			}
		}
		if known == 1 && 2*even <= len(start.rows) && len(start.rows) > 0 && start.rows[0].width == 1 {
			even = 0 // a single column, whose names may hold any separator
		}
		if score := []int{known, even}; slices.Compare(score, bestScore) > 0 {
			best, bestScore = separator, score
		}
	}
	return best
}

func split(text string, separator rune, mostRows int) (*sheet, error) {
	reader := func(text string) *csv.Reader {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator, -1, true
		// After a space that follows a separator, a quote still opens a cell.
		r.TrimLeadingSpace = separator != '\t' && strings.Contains(text, string(separator)+` "`)
		return r
	}
	s, records := &sheet{}, reader(text)
	for len(s.rows) < mostRows {
		start := records.InputOffset()
		cells, err := records.Read()
		row := line{cells: cells}
		switch broken, isBroken := errors.AsType[*csv.ParseError](err); {
		case errors.Is(err, io.EOF):
			return s, nil
		case errors.Is(err, csv.ErrBareQuote):
			// As in 5" pipe. Only this row is read leniently, so that a quote
			// that is never closed cannot swallow the rest of the file.
			lenient := reader(text[start:records.InputOffset()])
			lenient.LazyQuotes = true
			row.cells, _ = lenient.Read()
			row.number = broken.StartLine
		case isBroken:
			return s, &foreign.Problem{Line: broken.StartLine, Cause: foreign.Unclosed, Subject: `"`}
		case err != nil:
			return s, &foreign.Problem{Line: 1, Cause: foreign.Broken, Subject: err.Error()}
		default:
			row.number, _ = records.FieldPos(0)
		}
		if err := s.add(row); err != nil {
			return s, err
		}
	}
	return s, nil
}

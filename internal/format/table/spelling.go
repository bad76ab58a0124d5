package table

// This file settles what a cell means only together with the rest of its column or row.

import (
	"strconv"
	"strings"

	"werkbaum/internal/format/foreign"
)

var unitHeading = foreign.Pattern(`^(duration|effort|work|estimate|time|zeit)?(units?|einheit)$`)

// respelling rewrites a cell of a row so that it can be understood alone.
type respelling func(value string, row line) string

// respellings returns them by column.
func (m *mapping) respellings() map[int]respelling {
	byColumn := map[int]respelling{}
	if m.own {
		return byColumn
	}
	for i, column := range m.columns {
		switch {
		case column.Field == foreign.Percent && m.all(i, isFraction):
			byColumn[i] = func(value string, _ line) string {
				fraction, _ := foreign.ReadPercent(value)
				return strconv.FormatFloat(100*fraction, 'f', -1, 64)
			}
		case column.Field == foreign.Other && unitHeading().MatchString(foreign.Fold(column.Heading)) && m.all(i, foreign.IsUnit):
			for _, days := range m.with(foreign.Days) {
				byColumn[days] = func(value string, row line) string { return value + " " + row.cell(i) }
			}
		}
	}
	return byColumn
}

// isFraction tells progress that goes from 0 to 1.
func isFraction(text string) bool {
	number, ok := foreign.ReadPercent(text)
	return ok && number <= 1 && !strings.ContainsAny(text, "%％")
}

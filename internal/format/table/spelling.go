package table

// This file settles what a cell means only together with the rest of its column or row.

import (
	"strconv"
	"strings"

	"werkbaum/internal/format/foreign"
)

var (
	unitHeading = foreign.Pattern(`^(duration|effort|work|estimate|time|zeit)?(units?|einheit)$`)
	twoNames    = foreign.Pattern(`^([^,;/&+\n]+),([^,;/&+\n]+)$`)
)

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
		case column.Field == foreign.People && m.surnamesFirst(i):
			byColumn[i] = func(value string, _ line) string { return strings.ReplaceAll(value, ",", " ") }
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

// surnamesFirst tells "Meier, Anna" from "Anna, Ben". People who work in pairs
// also work alone or with others, but a surname is always with its first name.
func (m *mapping) surnamesFirst(column int) bool {
	partners := map[string]string{}
	staysWith := func(name, partner string) bool {
		known, met := partners[name]
		partners[name] = partner
		return !met || known == partner
	}
	const namesOfOnePair, fewestRows = 2, 3
	rows := 0
	return m.all(column, func(text string) bool {
		names := twoNames().FindStringSubmatch(text)
		if names == nil {
			return false
		}
		rows++
		last, first := strings.TrimSpace(names[1]), strings.TrimSpace(names[2])
		return staysWith(last, ","+first) && staysWith(first, last+",")
	}) && len(partners) > namesOfOnePair && rows >= fewestRows
}

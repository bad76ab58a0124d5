package table

// This file keeps what a table adds up from counting twice.

import (
	"math"
	"slices"
	"strings"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
)

var total = foreign.Pattern(`^(gesamtergebnis|teilergebnis)$|^(grand|sub|sous|gesamt|zwischen|teil)?(totals?|sum|summe|gesamt|suma|razem|итого?|всего|कुल|合计|总计|小计|合計|小計)$`)

// isSum tells a row such as "Total", or "Premises Total" below the rows of Premises.
func (r *reader) isSum(t task, isLast bool) bool {
	if r.own || len(r.tasks) == 0 || t.filled() < 2 {
		return false
	}
	hasDays := slices.ContainsFunc(r.columns, func(c foreign.Column) bool { return c.Field == foreign.Days && t.cell(c.Index) != "" })
	if !hasDays && !isLast {
		return false
	}
	label := t.item.Label
	isTotal := func(text string) bool { return total().MatchString(foreign.Fold(text)) }
	first, last := strings.IndexByte(label, ' '), strings.LastIndexByte(label, ' ')
	return isTotal(label) ||
		first > 0 && (r.named[label[first+1:]] && isTotal(label[:first]) || r.named[label[:last]] && isTotal(label[last+1:]))
}

// dropSums takes the days from a parent whose parts have their own, with a note
// unless they are the sum of those. It returns the items' days, if any has some.
func (r *reader) dropSums(items []*notation.Item) (days float64, estimated bool) {
	const rounding = 0.05
	for _, item := range items {
		own, has := item.Days, item.HasDays
		if parts, partsHave := r.dropSums(item.Children); partsHave {
			if has && math.Abs(own-parts) > rounding {
				r.Note(foreign.ParentDays, item.Label+": "+notation.FormatDays(own))
			}
			item.Days, item.HasDays, own, has = 0, false, parts, true
		}
		days, estimated = days+own, estimated || has
	}
	return days, estimated
}

package table

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// row is what the columns are read from.
type row struct {
	*notation.Node
	facts    *plan.Facts
	index    int
	outline  string
	settings string // the plan's, in its first row
}

func rows(p *plan.Plan) iter.Seq[row] {
	return func(yield func(row) bool) {
		var numbers foreign.Numbers
		settings := strings.Join(p.Tree.Settings.Lines(), "\n")
		for index := range p.Facts {
			node := &p.Tree.Nodes[index]
			if !yield(row{node, &p.Facts[index], index, numbers.Next(node.Depth), settings}) {
				return
			}
			settings = ""
		}
	}
}

type csvColumn struct {
	name string
	cell func(row) string
}

var csvColumns = []csvColumn{
	// The sign keeps a spreadsheet from reading 1.10 as a decimal or 1.2.3 as a date. A final dot would not, in German.
	{"outline", func(r row) string { return "§" + r.outline }},
	{"level", func(r row) string { return strconv.Itoa(r.Depth + 1) }},
	{"label", func(r row) string { return asText(r.Label) }},
	{"id", func(r row) string { return ids(r.ID) }},
	{"gate", func(r row) string { return r.Sign.String() }},
	{"status", func(r row) string { return r.Status.String() }},
	{"effective", func(r row) string { return r.facts.Effective.String() }},
	{"size", func(r row) string { return r.Size.String() }},
	{"assumedSize", func(r row) string { return r.facts.AssumedSize().String() }},
	{"people", func(r row) string { return asText(strings.Join(r.People, ", ")) }},
	{"keywords", func(r row) string { return asText(strings.Join(r.Keywords, ", ")) }},
	{"deps", func(r row) string { return ids(r.Deps...) }},
	{"needed", func(r row) string { return strconv.FormatBool(r.facts.Needed) }},
	{"station", func(r row) string { return strconv.FormatBool(r.facts.Station) }},
	{"margin", func(r row) string { return strconv.Itoa(r.facts.Margin) }},
	{"percentFinished", percentFinished},
	{"discarded", func(r row) string { return strconv.FormatBool(r.facts.Discarded) }},
	{"sizeConflict", func(r row) string { return strconv.FormatBool(r.facts.SizeConflict) }},
	{"needsBreakdown", func(r row) string { return strconv.FormatBool(r.facts.NeedsBreakdown) }},
	{"focus", func(r row) string { return strconv.FormatBool(r.Focus) }},
	{"collapsed", func(r row) string { return strconv.FormatBool(r.facts.Collapsed) }},
	{"url", func(r row) string { return asText(r.URL) }},
	{"description", func(r row) string { return asText(r.Description) }},
	{"line", func(r row) string { return strconv.Itoa(r.Line) }},
}

// WriteCSV writes a header and a row for each node, discarded ones too, for a
// spreadsheet: UTF-8 with a byte order mark, and no cell that would be run as
// a formula or turned into a date.
func WriteCSV(w io.Writer, p *plan.Plan, separator rune) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	table := csv.NewWriter(w)
	table.Comma, table.UseCRLF = separator, true
	columns := csvColumns
	if len(p.Tree.Settings.Lines()) > 0 {
		columns = append(slices.Clip(columns), csvColumn{"settings", func(r row) string { return r.settings }})
	}
	cells := make([]string, len(columns))
	for i, column := range columns {
		cells[i] = column.name
	}
	if err := table.Write(cells); err != nil {
		return err
	}
	for r := range rows(p) {
		for i, column := range columns {
			cells[i] = column.cell(r)
		}
		if err := table.Write(cells); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

func percentFinished(r row) string {
	if len(r.Children) == 0 {
		return ""
	}
	return strconv.Itoa(r.facts.Percent())
}

// ids lists ids with their mark, without which 1.2 would be a number.
func ids(list ...string) string {
	if joined := strings.Join(list, ", #"); joined != "" {
		return "#" + joined
	}
	return ""
}

const (
	formulaSigns = "=+@＝＋－＠-"
	// notAWord is a part of a number, an amount, a time, or an English or German date.
	notAWord = `[\d .,:/()%+\p{Sc}-]|[ap]m|jan(uary?)?|feb(ruary?)?|m[aä]r(ch|z)?|apr(il)?|ma[iy]|ju[nl][eiy]?|aug(ust)?|` +
		`sep(t|tember)?|o[ck]t(ober)?|nov(ember)?|de[cz](ember)?`
)

var (
	// A spreadsheet that splits at semicolons or tabs, as in much of Europe,
	// starts a cell after each of those and after every line break.
	formula = foreign.Pattern(`(^|[;\t\n])('*[ "]*[` + formulaSigns + `])`)
	// Such as 1.10, 3/4, 007, 50%, (5), 5 PM or May 2027.
	numeric = foreign.Pattern(`(?i)^(` + notAWord + `)*\d(` + notAWord + `|e)*$`)
	// Such as 2027, which a spreadsheet shows as it is written.
	wholeNumber = foreign.Pattern(`^(0|[1-9]\d{0,10})$`)
)

// asText puts an apostrophe before whatever a spreadsheet would run or rewrite.
func asText(text string) string {
	switch {
	case isRewritten(text):
		return "'" + text
	case strings.ContainsAny(text, formulaSigns):
		return formula().ReplaceAllString(text, "$1'$2")
	}
	return text
}

// isRewritten also counts a text that only looks as if asText had been at it, so that fromText leaves it whole.
func isRewritten(text string) bool {
	bare := strings.TrimLeft(text, "'")
	return strings.ContainsAny(bare, "0123456789") && numeric().MatchString(bare) && !wholeNumber().MatchString(bare)
}

// fromText is the opposite of asText.
func fromText(cell string) string {
	switch {
	case !strings.Contains(cell, "'"):
		return cell
	case cell[0] == '\'' && isRewritten(cell):
		return cell[1:]
	}
	return formula().ReplaceAllStringFunc(cell, func(found string) string { return strings.Replace(found, "'", "", 1) })
}

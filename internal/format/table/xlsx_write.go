package table

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/xuri/excelize/v2"

	"werkbaum/internal/calendar"
	"werkbaum/internal/forecast"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
)

// Excel folds no deeper, and indents no further.
const (
	deepestGroup  = 7
	deepestIndent = 15
)

// xlsxColumn gives a cell as a string, a float64 or a calendar.Date. An empty
// one is "" or nil, and a column of nothing else is left out unless it is computed.
type xlsxColumn struct {
	heading  string
	widest   float64 // in characters; longer text wraps
	computed bool
	cell     func(row) any
}

func xlsxColumns(f *forecast.Forecast) []xlsxColumn {
	typed := func(field foreign.Field, widest float64, cell func(row) any) xlsxColumn {
		return xlsxColumn{field.Label(), widest, false, cell}
	}
	// Work off the path has no days here, so that a column adds up.
	computed := func(heading string, cell func(row) any) xlsxColumn {
		return xlsxColumn{heading, 20, true, func(r row) any { return when(r.facts.Needed, cell(r)) }}
	}
	return []xlsxColumn{
		typed(foreign.Number, 16, func(r row) any { return r.outline }),
		typed(foreign.Name, 56, func(r row) any { return r.Label }),
		typed(foreign.Sign, 20, func(r row) any { return signName(r.Sign) }),
		typed(foreign.Status, 24, func(r row) any { return when(r.Status != notation.StatusNone, phrase.StatusName(r.Status)) }),
		typed(foreign.People, 24, func(r row) any { return strings.Join(r.People, ", ") }),
		typed(foreign.Size, 10, func(r row) any { return r.Size.String() }),
		typed(foreign.Days, 10, func(r row) any { return when(r.Schedule().HasDays, r.Schedule().Days) }),
		typed(foreign.Start, 14, func(r row) any { return r.Schedule().Start }),
		typed(foreign.Due, 14, func(r row) any { return r.Schedule().Due }),
		computed(i18n.T("sheet.daysTotal"), func(r row) any { return plan.Round(r.facts.Days, 2) }),
		computed(i18n.T("sheet.daysLeft"), func(r row) any { return plan.Round(r.facts.DaysLeft, 2) }),
		computed(i18n.T("sheet.forecastStart"), func(r row) any { return f.Period(r.index).First }),
		computed(i18n.T("sheet.forecastEnd"), func(r row) any { return f.Period(r.index).Last }),
		typed(foreign.ID, 24, func(r row) any { return ids(r.ID) }),
		typed(foreign.Deps, 30, func(r row) any { return ids(r.Deps...) }),
		typed(foreign.Keywords, 24, func(r row) any { return strings.Join(r.PlainKeywords(), ", ") }),
		typed(foreign.Link, 40, func(r row) any { return r.URL }),
		typed(foreign.Description, 70, func(r row) any { return r.Description }),
		// These are hidden, and only there to come back.
		typed(foreign.Focus, 0, func(r row) any { return when(r.Focus, "true") }),
		typed(foreign.Folded, 0, func(r row) any { return when(r.facts.Collapsed, "true") }),
		typed(foreign.Settings, 0, func(r row) any { return r.settings }),
	}
}

// usedColumns are those that a plan's sheet has, with their widths in characters.
func usedColumns(f *forecast.Forecast, nodes []row) (columns []xlsxColumn, widths []float64) {
	for _, column := range xlsxColumns(f) {
		if width, used := column.width(nodes); used || column.computed || len(columns) < 2 {
			columns, widths = append(columns, column), append(widths, width)
		}
	}
	return columns, widths
}

func when(given bool, value any) any {
	if given {
		return value
	}
	return nil
}

func isEmpty(value any) bool { return value == nil || value == "" || value == calendar.Date(0) }

func signName(sign notation.Sign) string {
	switch sign {
	case notation.SignOptional:
		return i18n.T("sheet.optional")
	case notation.SignAny:
		return i18n.T("sheet.alternative")
	case notation.SignOne:
		return i18n.T("sheet.exactlyOne")
	}
	return ""
}

// WriteXLSX writes a workbook to send on: in the user's language, with groups
// that fold and the forecast's dates. Every text is stored as text, so none is a formula.
func WriteXLSX(w io.Writer, f *forecast.Forecast) (err error) {
	book := xlsxWriter{file: excelize.NewFile(), styles: map[look]int{}}
	defer func() { err = errors.Join(err, book.file.Close()) }()
	nodes := slices.Collect(rows(f.Plan))
	columns, widths := usedColumns(f, nodes)
	if err := book.start(f.Plan); err != nil {
		return err
	}
	cells := make([]any, len(columns))
	for i, column := range columns {
		cells[i] = excelize.Cell{Value: column.heading, StyleID: book.style(look{header: true, text: column.isText(nodes)})}
		book.check(book.stream.SetColWidth(i+1, i+1, max(widths[i], 1)))
		book.check(book.stream.SetColVisible(i+1, i+1, column.widest > 0))
	}
	book.check(book.stream.SetRow("A1", cells, excelize.RowOpts{Height: 22}))
	for _, r := range nodes {
		options := excelize.RowOpts{OutlineLevel: min(r.Depth, deepestGroup)}
		for i, column := range columns {
			value := column.cell(r)
			cells[i] = book.cell(r, value, i == 1, column.widest > 0)
			if text, isText := value.(string); isText && column.widest > 0 {
				options.Height = max(options.Height, heightOf(text, widths[i]))
			}
		}
		book.check(book.stream.SetRow("A"+strconv.Itoa(r.index+2), cells, options))
	}
	if book.check(book.stream.Flush()); book.err != nil {
		return book.err
	}
	return book.file.Write(w)
}

// heightOf is the height in points of a text that wraps, and otherwise 0. Not
// every spreadsheet makes room for it unasked.
func heightOf(text string, width float64) float64 {
	const lineHeight = 15
	lines := 0
	for line := range strings.SplitSeq(text, "\n") {
		if lines++; float64(len(line)) > width {
			lines += int(float64(uniseg.StringWidth(line)) / width)
		}
	}
	if lines == 1 {
		return 0
	}
	return min(float64(lines*lineHeight), excelize.MaxRowHeight)
}

func (c xlsxColumn) isText(nodes []row) bool {
	return slices.ContainsFunc(nodes, func(r row) bool {
		_, isText := c.cell(r).(string)
		return isText
	})
}

func (c xlsxColumn) width(nodes []row) (width float64, used bool) {
	widest, indented := 0, c.heading == foreign.Name.Label()
	for _, r := range nodes {
		value := c.cell(r)
		used = used || !isEmpty(value)
		switch value := value.(type) {
		case calendar.Date:
			widest = len("2027-03-31")
		case string:
			if indented {
				widest = max(widest, 2*r.Depth+uniseg.StringWidth(value))
			} else if len(value) > widest {
				widest = max(widest, uniseg.StringWidth(value))
			}
		}
	}
	const margin = 3
	return max(min(float64(widest), c.widest), float64(uniseg.StringWidth(c.heading))) + margin, used
}

// look is what a cell's style depends on.
type look struct {
	header, parent, offPath, discarded, date, text, wraps bool
	indent                                                int
}

type xlsxWriter struct {
	file   *excelize.File
	stream *excelize.StreamWriter
	styles map[look]int
	err    error
}

func (b *xlsxWriter) check(err error) { b.err = cmp.Or(b.err, err) }

// start sets the sheet up for the screen and for printing.
func (b *xlsxWriter) start(p *plan.Plan) (err error) {
	const name = "Plan"
	b.check(b.file.SetSheetName(b.file.GetSheetName(0), name))
	b.check(b.file.SetDocProps(&excelize.DocProperties{Title: p.Tree.Title()}))
	b.check(b.file.SetSheetProps(name, &excelize.SheetPropsOptions{OutlineSummaryBelow: new(false), FitToPage: new(true)}))
	b.check(b.file.SetPageLayout(name, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}))
	b.check(b.file.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: name + "!$1:$1", Scope: name}))
	if b.stream, err = b.file.NewStreamWriter(name); err != nil {
		return err
	}
	return b.stream.SetPanes(&excelize.Panes{Freeze: true, XSplit: 2, YSplit: 1, TopLeftCell: "C2", ActivePane: "bottomRight"})
}

func (b *xlsxWriter) cell(r row, value any, isName, wraps bool) any {
	if isEmpty(value) {
		return nil
	}
	l := look{parent: len(r.Children) > 0, offPath: !r.facts.Needed, wraps: wraps}
	if isName {
		l.indent, l.discarded = min(r.Depth, deepestIndent), r.facts.Discarded
	}
	switch typed := value.(type) {
	case calendar.Date:
		l.date, value = true, typed.Time()
	case string:
		l.text = true
	}
	return excelize.Cell{Value: value, StyleID: b.style(l)}
}

func (b *xlsxWriter) style(l look) int {
	if id, known := b.styles[l]; known {
		return id
	}
	style := excelize.Style{
		Font:      &excelize.Font{Family: "Calibri", Size: 11, Bold: l.parent || l.header, Strike: l.discarded},
		Alignment: &excelize.Alignment{Vertical: "top", WrapText: l.text && l.wraps, Indent: l.indent},
	}
	switch {
	case l.header:
		style.Font.Color, style.Alignment.Vertical = "FFFFFF", "center"
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"243447"}}
	case l.date:
		style.NumFmt = 14 // the reader's own short date
	case l.text:
		// So that a number such as 1.10 stays text when someone edits it.
		style.NumFmt, style.Alignment.Horizontal = 49, "left"
	}
	if !l.text {
		style.Alignment.Horizontal = "center" // or a number would touch the text beside it
	}
	if l.offPath {
		style.Font.Color = "6B7280"
	}
	id, err := b.file.NewStyle(&style)
	b.check(err)
	b.styles[l] = id
	return id
}

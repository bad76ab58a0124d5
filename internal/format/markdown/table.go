package markdown

import (
	"strings"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/format/table"
)

func isRow(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "|") }

// isUnderHeader tells the row of dashes.
func isUnderHeader(line string) bool { return isRow(line) && strings.Trim(line, "|:- \t") == "" }

func startsTasks(lines []string) bool {
	return len(lines) > 1 && isUnderHeader(lines[1]) && isRow(lines[0]) && table.ListsTasks(cells(lines[0]))
}

func cells(row string) []string {
	const hiddenBar = "\x00" // no text has one
	row = strings.ReplaceAll(strings.TrimSpace(row), `\|`, hiddenBar)
	cells := strings.Split(strings.TrimSuffix(row[1:], "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(strings.TrimSpace(cell), hiddenBar, "|")
	}
	return cells
}

// tasks makes nodes of a table's rows, as of a spreadsheet's, and returns how many lines it took.
func (r *reader) tasks(lines []string, firstLine int, order foreign.DateOrder) (taken int, err error) {
	indentation, _ := foreign.Indentation(lines[0])
	r.startParagraph(indentation)
	width := len(cells(lines[0]))
	var rows [][]string
	for ; taken < len(lines) && isRow(lines[taken]); taken++ {
		rows = append(rows, r.row(lines[taken], width))
	}
	rows[0], rows[1] = append(rows[0][:width], "Link"), nil
	part, err := table.ReadRows(rows, firstLine, order)
	if err == nil {
		r.Include(part)
	}
	return taken, err
}

// row has the cells without their marks, and after the header's last column the addresses of their links.
func (r *reader) row(line string, width int) []string {
	texts := cells(line)
	var links []string
	for i, cell := range texts {
		text, found, _ := r.inline.label(cell)
		texts[i], links = text, append(links, found...)
	}
	switch {
	case len(texts) > width: // a bar that was not escaped
		texts = append(texts[:width-1], strings.Join(texts[width-1:], " | "))
	case len(links) > 0:
		texts = append(texts, make([]string, width-len(texts))...)
	}
	return append(texts, links...)
}

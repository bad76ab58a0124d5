package table

import (
	"slices"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/forecast"
	"werkbaum/internal/phrase"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// PreviewXLSX draws the top left of the sheet that WriteXLSX writes.
func PreviewXLSX(f *forecast.Forecast) *scene.Scene {
	const width, shownRows, rowHeight, character, padding, indent = 860, 23, 22, 6.5, 6, 12
	ink, paper, rule := scene.RGB(0x243447), scene.RGB(0xFFFFFF), scene.Style{Fill: scene.RGB(0xE1E5EA)}
	nodes := slices.Collect(rows(f.Plan))
	var b scene.Builder
	write := func(text string, bold bool, color scene.Color, left, right float32, line int) {
		cell := scene.Text{At: scene.Point{X: left + padding, Y: float32(line*rowHeight + 15)}, Font: scene.Font{Size: 12}, Color: color}
		if bold {
			cell.Font.Face = scene.Bold
		}
		if cell.String, cell.Width = typeset.Ellipsis(text, cell.Font, right-left-padding); cell.String != "" {
			b.Text(cell)
		}
	}
	for line := 2; line < shownRows; line++ {
		b.Box(scene.XYWH(0, float32(line*rowHeight), width, 1), 0, rule)
	}
	b.Box(scene.XYWH(0, 0, width, rowHeight), 0, scene.Style{Fill: ink})
	columns, widths := usedColumns(f, nodes)
	for i, left := 0, float32(0); i < len(columns) && columns[i].widest > 0 && left < width; i++ {
		right := min(left+float32(widths[i])*character, width)
		write(columns[i].heading, true, paper, left, right, 0)
		for line, r := range nodes[:min(len(nodes), shownRows-1)] {
			start := left
			if i == 1 {
				start += float32(indent * min(r.Depth, deepestIndent))
			}
			write(cellText(columns[i].cell(r)), len(r.Children) > 0, ink, start, right, line+1)
		}
		b.Box(scene.XYWH(right, rowHeight, 1, (shownRows-1)*rowHeight), 0, rule)
		left = right
	}
	return b.Scene(scene.XYWH(0, 0, width, shownRows*rowHeight), paper)
}

func cellText(value any) (text string) {
	switch value := value.(type) {
	case string:
		text, _, _ = strings.Cut(value, "\n")
	case float64:
		text = phrase.Number(value)
	case calendar.Date:
		text = value.String()
	}
	return text
}

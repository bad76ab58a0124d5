package report

import (
	"context"
	"fmt"
	"io"

	"werkbaum/internal/export"
	"werkbaum/internal/filter"
	"werkbaum/internal/handout"
	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

const (
	margin      = 56
	lineHeight  = 19
	gutter      = 136 // for the headings of lists
	diagramTop  = 44  // of the diagram's sheet, below its heading
	diagramEdge = 38
)

var (
	paperColor, tileColor, ruleColor, alarmColor = scene.RGB(0xFFFFFF), scene.RGB(0xF3F5F7), scene.RGB(0xE1E5EA), scene.RGB(0xB42318)

	bodyFont    = scene.Font{Size: 13}
	headingFont = scene.Font{Face: scene.Bold, Size: 13}
	verdictFont = scene.Font{Face: scene.Bold, Size: 15}
	figureFont  = scene.Font{Face: scene.Bold, Size: 20}
	titleFont   = scene.Font{Face: scene.Bold, Size: 24}
)

// diagram fits the open work to a sheet, with as many levels as can be read there.
func (r *Report) diagram() (fitted handout.Handout, drawn bool) {
	if r.plan.Work.OpenTasks == 0 {
		return fitted, false
	}
	size := export.LocalPaper().Size()
	o := handout.Options{NoHeading: true, Margin: diagramEdge, Sheets: []scene.Point{{X: size.X, Y: size.Y - diagramTop}, {X: size.Y, Y: size.X - diagramTop}}}
	o.Filter, o.Today = filter.Filter{{Kind: filter.Is, Text: filter.Open}}, r.today
	// No sheet holds more nodes than this readably, so no time goes into trying.
	const mostNodes, mostLevels = 400, 12
	var onLevel [mostLevels]int
	for i := range r.plan.Facts {
		if depth := r.plan.Tree.Nodes[i].Depth; depth < mostLevels && r.plan.Facts[i].Needed && r.plan.Facts[i].OpenTasks > 0 {
			onLevel[depth]++
		}
	}
	for nodes := 0; o.Depth < mostLevels && onLevel[o.Depth] > 0 && nodes+onLevel[o.Depth] <= mostNodes; o.Depth++ {
		nodes += onLevel[o.Depth]
	}
	for ; o.Depth > 0; o.Depth-- {
		if fitted = handout.Draw(r.plan, o); fitted.Points() >= handout.Readable {
			return fitted, true
		}
	}
	return fitted, false
}

// sheets flows text down the pages of a report.
type sheets struct {
	scene.Builder
	size   scene.Point
	footer string
	y      float32 // the top of the next line
	pages  []*scene.Scene
}

func writePDF(ctx context.Context, w io.Writer, r *Report) error {
	s := &sheets{size: export.LocalPaper().Size(), footer: r.Title + " · " + r.Subtitle, y: margin}
	s.paragraph(r.Title, titleFont, colors.Text)
	s.paragraph(r.Subtitle, bodyFont, colors.Faint)
	if r.Verdict != "" {
		s.y += 12
		s.paragraph(r.Verdict, verdictFont, alarmOr(r.Alarm, colors.Accent))
	}
	s.figures(r.Figures)
	for _, sentence := range r.Summary {
		s.paragraph(sentence, bodyFont, colors.Text)
	}
	if len(r.BurnUp) > 0 {
		s.rule()
		s.paragraph(i18n.T("status.burnUp"), headingFont, colors.Text)
		chart := r.chart(s.width())
		s.Insert(chart, scene.Placement{Offset: scene.Point{X: margin, Y: s.y + 4}, Scale: 1})
		s.y += chart.Bounds().Height() + 4
	}
	for _, section := range r.Sections {
		s.section(section)
	}
	s.endPage()
	if fitted, drawn := r.diagram(); drawn {
		s.size = fitted.Scene.Bounds().Max
		s.size.Y += diagramTop
		write(&s.Builder, i18n.T("status.openWork"), scene.Point{X: diagramEdge, Y: margin}, 0, verdictFont, colors.Text)
		s.Insert(fitted.Scene, scene.Placement{Offset: scene.Point{Y: diagramTop - 12}, Scale: 1})
		s.endPage()
	}
	return export.PDFPages(ctx, w, s.footer, s.pages...)
}

func alarmOr(alarm bool, calm scene.Color) scene.Color {
	if alarm {
		return alarmColor
	}
	return calm
}

func (s *sheets) width() float32 { return s.size.X - 2*margin }

func (s *sheets) endPage() {
	if len(s.pages) > 0 {
		footer := fmt.Sprint(typeset.In(smallFont).Ellipsis(s.footer, s.width()-40), " · ", len(s.pages)+1)
		write(&s.Builder, footer, scene.Point{X: s.size.X / 2, Y: s.size.Y - 28}, 0.5, smallFont, colors.Faint)
	}
	s.pages, s.y = append(s.pages, s.Scene(scene.Rect{Max: s.size}, paperColor)), margin
}

// need turns the page unless so much room is left on it.
func (s *sheets) need(height float32) {
	if s.y+height > s.size.Y-margin {
		s.endPage()
	}
}

func (s *sheets) rule() {
	s.Box(scene.XYWH(margin, s.y+9, s.width(), 1), 0, scene.Style{Fill: ruleColor})
	s.y += 18
}

func (s *sheets) paragraph(text string, font scene.Font, color scene.Color) {
	for _, line := range typeset.In(font).Wrap(text, s.width()) {
		write(&s.Builder, line, scene.Point{X: margin, Y: s.y + font.Size}, 0, font, color)
		s.y += font.Size * 1.5
	}
}

// figures gives each tile the width of its text, and an equal share of the rest.
func (s *sheets) figures(figures []Figure) {
	const gap, padding = 10, 14
	widths, spare, height := make([]float32, len(figures)), s.width()+gap, float32(62)
	for i, f := range figures {
		widths[i] = max(typeset.Width(f.Value, figureFont), typeset.Width(f.Caption, smallFont), typeset.Width(f.Note, smallFont)) + 2*padding
		if spare -= widths[i] + gap; f.Note != "" {
			height = 80
		}
	}
	x, top := float32(margin), s.y+12
	for i, f := range figures {
		width := widths[i] + spare/float32(len(figures))
		s.Box(scene.XYWH(x, top, width, height), 8, scene.Style{Fill: tileColor})
		write(&s.Builder, f.Caption, scene.Point{X: x + padding, Y: top + 21}, 0, smallFont, colors.Faint)
		write(&s.Builder, f.Value, scene.Point{X: x + padding, Y: top + 47}, 0, figureFont, colors.Text)
		if f.Note != "" {
			write(&s.Builder, f.Note, scene.Point{X: x + padding, Y: top + 67}, 0, smallFont, colors.Faint)
		}
		x += width + gap
	}
	s.y = top + height + 14
}

// section keeps a list on one page, unless that would leave much of a page blank.
func (s *sheets) section(section Section) {
	items, heading := section.Items, typeset.In(headingFont).Wrap(section.Heading(), gutter-12)
	if more := section.More(); more != "" {
		items = append(items[:len(items):len(items)], Item{Note: more})
	}
	room, lines := s.width()-gutter, 0
	for _, item := range items {
		label, note, _ := item.lines(room)
		lines += len(label) + len(note)
	}
	if s.need(float32(18 + lineHeight*min(max(lines, len(heading)), 10))); s.y > margin {
		s.rule()
	}
	page, below := len(s.pages), s.y+float32(lineHeight*len(heading))
	for i, line := range heading {
		write(&s.Builder, line, scene.Point{X: margin, Y: s.y + float32(lineHeight*i) + bodyFont.Size}, 0, headingFont, alarmOr(section.Alarm, colors.Text))
	}
	for _, item := range items {
		s.item(item, room)
	}
	if page == len(s.pages) {
		s.y = max(s.y, below)
	}
}

// lines wraps an item. A note that fits stands beside the label, and takes no line.
func (item Item) lines(room float32) (label, note []string, beside bool) {
	m := typeset.In(bodyFont)
	label = m.Wrap(item.Label, room)
	if len(label) > 0 && m(label[len(label)-1])+noteGap+m(item.Note) <= room {
		return label, nil, item.Note != ""
	}
	return label, m.Wrap(item.Note, room-noteGap), false
}

const noteGap = 12

func (s *sheets) item(item Item, room float32) {
	label, note, beside := item.lines(room)
	s.need(float32(lineHeight * (len(label) + len(note))))
	x, color := float32(margin+gutter), colors.Text
	if item.URL != "" {
		color = colors.Accent
	}
	for i, line := range label {
		width := write(&s.Builder, line, scene.Point{X: x, Y: s.y + bodyFont.Size}, 0, bodyFont, color)
		if item.URL != "" {
			s.Spot(scene.Spot{Box: scene.XYWH(x, s.y, width, lineHeight), URL: item.URL})
		}
		if beside && i == len(label)-1 {
			write(&s.Builder, item.Note, scene.Point{X: x + width + noteGap, Y: s.y + bodyFont.Size}, 0, bodyFont, colors.Faint)
		}
		s.y += lineHeight
	}
	for _, line := range note {
		write(&s.Builder, line, scene.Point{X: x + float32(noteGap*min(len(label), 1)), Y: s.y + bodyFont.Size}, 0, bodyFont, colors.Faint)
		s.y += lineHeight
	}
}

package card

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// Page is a sheet's page that can also hold fields.
type Page struct {
	sheet.Page
	// Indent is the width of the column of labels.
	Indent float32

	card     *Card
	fields   map[int]Field // by target
	hasInput bool
	excess   float32     // the height that a long text should give up
	left     float32     // where the column of labels begins
	offerEnd scene.Point // the bottom right of the latest offer
}

// Field is a text that can be edited.
type Field struct {
	Name    string // the same on every page, and in every language
	Value   string // what editing starts from
	Shown   string // what the page shows; by default the Value
	Empty   string // shown, muted, in place of nothing; without it, an empty field is only offered
	Example string // shown in the empty input
	Follow  func() // if set, a click on the value does this, and a pencil beside it edits
	Lines   bool   // it may have several lines
	// Write stores a new value, and reports false if it is refused and should be
	// corrected. Without it the field only tells, and an empty one is left out.
	Write func(value string) bool
	// Keep, if set, stores a line that is not confirmed yet, so that a crash cannot take it.
	// It returns what takes that back, or nil if it has stored nothing.
	Keep func(value string) (takeBack func())
}

const (
	gap         = 8
	textInset   = 6 // so that text stays where it is when its input opens
	inputHeight = 30
	linesHeight = 110
)

// Gap leaves the space between two sections.
func (p *Page) Gap() { p.Y += gap }

// Note writes a small sentence.
func (p *Page) Note(text string, tone kit.Tone) { p.Paragraph(text, sheet.SmallFont, tone.Color()) }

// Label writes a name in the column of labels, beside the next row.
func (p *Page) Label(text string) {
	p.Text(sheet.Ellipsis(text, p.Indent-p.left, sheet.SmallFont), sheet.SmallFont, kit.Colors().Muted, scene.XYWH(p.left, p.Y, 0, sheet.RowHeight))
}

// Pair writes two short rows side by side. The second has a label of some width.
func (p *Page) Pair(first, second func(), label float32) {
	const firstValue = 52
	y, width, indent := p.Y, p.Width, p.Indent
	p.Width = indent + firstValue
	first()
	p.Y, p.Width, p.left, p.Indent = y, width, p.Width+gap, p.Width+gap+label
	second()
	p.Y, p.left, p.Indent = y+sheet.RowHeight, 0, indent
}

// Entry is a row beside the column of labels.
type Entry struct {
	Text     string
	Tone     kit.Tone
	Dot, Rim color.Color // a small square before the text, if set
	Run      func()      // if set, it can be clicked
	Remove   func()      // if set, it has a cross at its end
	Add      func()      // if set, it has a plus after that
}

// Entry writes a row.
func (p *Page) Entry(e Entry) {
	p.entry(e, button{theme.CancelIcon(), e.Remove}, button{theme.ContentAddIcon(), e.Add})
}

type button struct {
	icon fyne.Resource
	run  func()
}

// entry writes a row that ends in those of some buttons that have anything to do.
func (p *Page) entry(e Entry, buttons ...button) {
	buttons = slices.DeleteFunc(buttons, func(b button) bool { return b.run == nil })
	area := scene.XYWH(p.Indent, p.Y, p.Width-p.Indent-float32(len(buttons))*sheet.RowHeight, sheet.RowHeight)
	text := area
	if text.Min.X += textInset; e.Dot != nil {
		dot := p.Box(scene.XYWH(text.Min.X, p.Y+6, 10, 10), 3, e.Dot)
		dot.StrokeColor, dot.StrokeWidth = e.Rim, 1
		text.Min.X += 16
	}
	p.Text(sheet.Ellipsis(e.Text, text.Width(), sheet.BodyFont), sheet.BodyFont, e.Tone.Color(), text)
	if e.Run != nil {
		p.OnTap(area, 4, e.Run)
	}
	for _, b := range buttons {
		area = scene.XYWH(area.Max.X, p.Y, sheet.RowHeight, sheet.RowHeight)
		p.Put(canvas.NewImageFromResource(theme.NewColoredResource(b.icon, theme.ColorNamePlaceHolder)), area.Grow(-4))
		p.OnTap(area, 4, b.run)
	}
	p.Y += sheet.RowHeight
}

// Choice writes a labelled row that opens a menu, unless there is none.
func (p *Page) Choice(label string, e Entry, menu func() []kit.MenuItem) {
	if below := fyne.NewPos(p.Indent, p.Y+sheet.RowHeight); menu != nil {
		e.Run = func() {
			at := fyne.CurrentApp().Driver().AbsolutePositionForObject(p.card.Sheet).Add(below)
			if p.card.keyboard {
				kit.ShowMenuByKey(kit.CanvasOf(p.card), at, menu())
			} else {
				kit.ShowMenu(kit.CanvasOf(p.card), at, menu())
			}
		}
	}
	p.Label(label)
	p.Entry(e)
}

// Field writes a labelled field of one line.
func (p *Page) Field(label string, f Field) {
	e := Entry{Text: cmp.Or(f.Shown, f.Value)}
	if e.Text == "" && f.Write == nil {
		return
	}
	if e.Text == "" {
		e.Text, e.Tone = f.Empty, kit.Muted
	}
	if e.Text == "" && !p.isEditing(f) {
		p.offer(label, f)
		return
	}
	if p.Label(label); p.isEditing(f) {
		e.Text = ""
		sheet.Place(p.card.Input, scene.XYWH(p.Indent, p.Y-(inputHeight-sheet.RowHeight)/2, p.Width-p.Indent, inputHeight))
	}
	if f.Follow == nil {
		e.Run = p.opener(f, p.Targets())
		p.Entry(e)
		return
	}
	e.Run, e.Tone = f.Follow, kit.Accent
	p.entry(e, button{theme.DocumentCreateIcon(), p.opener(f, p.Targets()+1)})
}

// offer writes an empty field as its name alone. Those that follow each other share a row.
func (p *Page) offer(label string, f Field) {
	label = "+ " + label
	area := scene.XYWH(p.left-bleed, p.Y, typeset.Width(label, sheet.SmallFont)+2*bleed, sheet.RowHeight)
	if end := p.offerEnd; end.Y == p.Y && end.X+area.Width() <= p.Width+bleed {
		area = scene.XYWH(end.X, p.Y-sheet.RowHeight, area.Width(), sheet.RowHeight)
	}
	p.Text(label, sheet.SmallFont, kit.Colors().Muted, area.Grow(-bleed))
	p.OnTap(area, 4, p.opener(f, p.Targets()))
	p.Y, p.offerEnd = area.Max.Y, area.Max
}

// Block writes a field that wraps, across the page but for a margin on the right.
func (p *Page) Block(f Field, font scene.Font, margin float32) {
	text, ink := cmp.Or(f.Shown, f.Value), kit.Colors().Text
	if text == "" && f.Write == nil {
		return
	}
	if text == "" {
		text, ink = f.Empty, kit.Colors().Muted
	}
	area, run := scene.XYWH(0, p.Y, p.Width-margin, inputHeight), p.opener(f, p.Targets())
	if p.isEditing(f) {
		if f.Lines {
			area.Max.Y = p.Y + linesHeight
		}
		sheet.Place(p.card.Input, area)
	} else {
		p.Y += 2
		lines := typeset.In(font).Wrap(text, area.Width())
		if kept := p.linesToKeep(len(lines), font); f.Lines && kept < len(lines) {
			lines, run = p.cutShort(lines[:kept], font), p.card.showAll
		}
		p.Lines(lines, typeset.RightToLeft(text), font, ink)
		area.Max.Y = p.Y + 2
	}
	if run != nil {
		p.OnTap(scene.XYWH(-bleed, area.Min.Y, area.Width()+2*bleed, area.Height()), 4, run)
	}
	p.Y = area.Max.Y
}

func (p *Page) linesToKeep(all int, font scene.Font) int {
	const fewest = 2
	return max(fewest, all-int(math.Ceil(float64(p.excess/sheet.LineHeight(font)))))
}

// cutShort writes "More" at the end of some lines that are about to be written, and makes room for it.
func (p *Page) cutShort(lines []string, font scene.Font) []string {
	more, last, height := i18n.T("card.more"), len(lines)-1, sheet.LineHeight(font)
	x := p.Width - typeset.Width(more, font)
	p.Text(more, font, kit.Colors().Accent, scene.XYWH(x, p.Y+float32(last)*height, 0, height))
	lines[last] = sheet.Ellipsis(lines[last]+"…", x-gap, font)
	return lines
}

// opener returns what opens a field, or nil. It must become the target with that number.
func (p *Page) opener(f Field, target int) func() {
	if f.Write == nil {
		return nil
	}
	p.fields[target] = f
	return func() {
		p.card.cursor = target
		p.card.edit(f)
	}
}

func (p *Page) isEditing(f Field) bool {
	editing := f.Write != nil && p.card.editing == f.Name
	p.hasInput = p.hasInput || editing
	return editing
}

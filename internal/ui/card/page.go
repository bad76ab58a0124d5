package card

import (
	"cmp"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/scene"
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
}

// Field is a text that can be edited.
type Field struct {
	Name    string // the same on every page, and in every language
	Value   string // what editing starts from
	Shown   string // what the page shows; by default the Value
	Empty   string // shown, muted, in place of nothing
	Example string // shown in the empty input
	Follow  func() // if set, a click on the value does this, and a pencil beside it edits
	Lines   bool   // it may have several lines
	// Write stores a new value, and reports false if it is refused and should be
	// corrected. Without it the field only tells, and an empty one is left out.
	Write func(value string) bool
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
	p.Text(sheet.Ellipsis(text, p.Indent, sheet.SmallFont), sheet.SmallFont, kit.Colors().Muted, scene.XYWH(0, p.Y, 0, sheet.RowHeight))
}

// Entry is a row beside the column of labels.
type Entry struct {
	Text     string
	Tone     kit.Tone
	Dot, Rim color.Color // a small square before the text, if set
	Run      func()      // if set, it can be clicked
	Remove   func()      // if set, it has a cross at its end
}

// Entry writes a row.
func (p *Page) Entry(e Entry) { p.entry(e, theme.CancelIcon(), e.Remove) }

// entry writes a row that has a button at its end, if that has anything to do.
func (p *Page) entry(e Entry, icon fyne.Resource, button func()) {
	area := scene.XYWH(p.Indent, p.Y, p.Width-p.Indent, sheet.RowHeight)
	if button != nil {
		area.Max.X -= sheet.RowHeight
	}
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
	if end := scene.XYWH(area.Max.X, p.Y, sheet.RowHeight, sheet.RowHeight); button != nil {
		p.Put(canvas.NewImageFromResource(theme.NewColoredResource(icon, theme.ColorNamePlaceHolder)), end.Grow(-4))
		p.OnTap(end, 4, button)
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
	p.entry(e, theme.DocumentCreateIcon(), p.opener(f, p.Targets()+1))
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
	area := scene.XYWH(0, p.Y, p.Width-margin, inputHeight)
	if p.isEditing(f) {
		if f.Lines {
			area.Max.Y = p.Y + linesHeight
		}
		sheet.Place(p.card.Input, area)
	} else {
		p.Y, p.Width = p.Y+2, p.Width-margin
		p.Paragraph(text, font, ink)
		area.Max.Y, p.Width = p.Y+2, p.Width+margin
	}
	if run := p.opener(f, p.Targets()); run != nil {
		p.OnTap(scene.XYWH(-bleed, area.Min.Y, area.Width()+2*bleed, area.Height()), 4, run)
	}
	p.Y = area.Max.Y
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

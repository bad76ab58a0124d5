package editor

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/buffer"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// Viewer shows a text, or the difference between two, as the pane would. It
// can be scrolled, selected and copied, and nothing else.
type Viewer struct {
	widget.BaseWidget
	area *area
	rows []row // of a diff
	// request counts what was asked for, so that a diff that comes late is dropped.
	request int
}

// NewViewer returns an empty viewer.
func NewViewer() *Viewer {
	v := &Viewer{}
	v.area = newArea(v)
	v.area.reading = true
	v.ExtendBaseWidget(v)
	return v
}

// SetFontSize sets the size of the text, between MinFontSize and MaxFontSize.
func (v *Viewer) SetFontSize(size float32) { v.area.setFontSize(size) }

// ShowText shows a text from its start.
func (v *Viewer) ShowText(text string) {
	v.show(comparison{text: text}, func() string { return i18n.T("editor.empty") })
}

// ShowExcerpt shows some lines of a plan, of which only the first has a known number.
func (v *Viewer) ShowExcerpt(text string, firstLine int) {
	rows := make([]row, strings.Count(text, "\n")+1)
	var state notation.State
	for i, line := range strings.Split(text, "\n") {
		rows[i].state, state = state, state.Next(line)
	}
	rows[0].number = firstLine
	v.show(comparison{text, rows, len(strconv.Itoa(firstLine))}, nil)
}

// ShowProse shows a text that is no plan.
func (v *Viewer) ShowProse(text string) {
	rows := make([]row, strings.Count(text, "\n")+1)
	for i := range rows {
		rows[i] = row{number: i + 1, prose: true}
	}
	v.show(comparison{text: text, rows: rows}, nil)
}

// ShowNote shows a few words in place of a text.
func (v *Viewer) ShowNote(note string) { v.show(comparison{}, func() string { return note }) }

// ShowDiff shows the lines that were removed from before and added in after,
// with a few around them. Large texts are compared in the background.
func (v *Viewer) ShowDiff(before, after string) {
	same := func() string { return i18n.T("editor.no_difference") }
	if before != after {
		same = func() string { return i18n.T("editor.only_line_ends") }
	}
	if len(before)+len(after) <= quickText/8 {
		v.show(compare(before, after), same)
		return
	}
	v.show(comparison{}, func() string { return i18n.T("editor.comparing") })
	request := v.request
	go func() {
		result := compare(before, after)
		kit.Post(func() {
			if v.request == request {
				v.show(result, same)
			}
		})
	}()
}

func (v *Viewer) show(c comparison, placeholder func() string) {
	v.request++
	v.rows, v.area.digits, v.area.placeholder = c.rows, c.digits, placeholder
	v.area.show(buffer.New(c.text, nil), viewport{})
}

func (v *Viewer) dress(line int, r *row) {
	if line < len(v.rows) {
		*r = v.rows[line]
	}
}

// ViewerKeys lists the keys of a viewer, for the table of commands.
func ViewerKeys() command.List { return new(Viewer).keys() }

func (v *Viewer) keys() command.List {
	scroll := func(where string, by func() int, key fyne.KeyName) command.Command {
		return command.New("Scroll "+where, func() { v.area.scrollBy(0, float64(by())) }, command.Key(key))
	}
	return command.List{
		scroll("up", func() int { return -1 }, fyne.KeyUp),
		scroll("down", func() int { return 1 }, fyne.KeyDown),
		scroll("a page up", func() int { return -v.area.pageLines() }, fyne.KeyPageUp),
		scroll("a page down", func() int { return v.area.pageLines() }, fyne.KeyPageDown),
		command.New("Scroll to the start", func() { v.area.scrollTo(spot{}) }, command.Key(fyne.KeyHome), command.Ctrl(fyne.KeyHome)),
		command.New("Scroll to the end", func() { v.area.scrollTo(v.area.geometry().bottom()) }, command.Key(fyne.KeyEnd), command.Ctrl(fyne.KeyEnd)),
		command.New("Copy", func() { v.area.copySelection() }, command.Ctrl(fyne.KeyC)),
		command.New("Select all", func() { v.pointed(v.area.selectAll) }, command.Ctrl(fyne.KeyA)),
	}
}

func (v *Viewer) pressed(chord kit.Chord) {
	if !v.keys().Run(chord) {
		kit.Dispatch(v.area, chord)
	}
}

func (v *Viewer) pointed(action func()) {
	action()
	v.area.raster.Refresh()
}

func (*Viewer) typed(rune)             {}
func (*Viewer) toggleFold(int) bool    { return false }
func (*Viewer) foldsChanged()          {}
func (*Viewer) paste(string)           {}
func (*Viewer) followLink()            {}
func (*Viewer) showMenu(fyne.Position) {}
func (*Viewer) zoom(int)               {}
func (*Viewer) viewChanged()           {}

// CreateRenderer implements fyne.Widget.
func (v *Viewer) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(v.area) }

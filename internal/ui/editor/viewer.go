package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/buffer"
	"werkbaum/internal/i18n"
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

func (v *Viewer) pressed(chord kit.Chord) {
	const far = 1 << 30
	a, page := v.area, float64(v.area.pageLines())
	scrolls := map[fyne.KeyName][2]float64{
		fyne.KeyLeft: {-4, 0}, fyne.KeyRight: {4, 0}, fyne.KeyUp: {0, -1}, fyne.KeyDown: {0, 1},
		fyne.KeyPageUp: {0, -page}, fyne.KeyPageDown: {0, page}, fyne.KeyHome: {-far, -far}, fyne.KeyEnd: {-far, far},
	}
	switch by, scroll := scrolls[chord.Key]; {
	case scroll:
		a.scrollBy(by[0], by[1])
	case chord == kit.Chord{Mod: kit.Ctrl, Key: fyne.KeyC}:
		a.copySelection()
	case chord == kit.Chord{Mod: kit.Ctrl, Key: fyne.KeyA}:
		v.pointed(a.selectAll)
	default:
		kit.Dispatch(a, chord)
	}
}

func (v *Viewer) pointed(action func()) {
	action()
	v.area.raster.Refresh()
}

func (*Viewer) typed(rune)             {}
func (*Viewer) followLink()            {}
func (*Viewer) showMenu(fyne.Position) {}
func (*Viewer) zoom(int)               {}
func (*Viewer) viewChanged()           {}

// CreateRenderer implements fyne.Widget.
func (v *Viewer) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(v.area) }

package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// ListRow is one entry of a List.
type ListRow struct {
	Icon     fyne.Resource
	Title    string
	Detail   string // a second line, in a list of two-line rows
	Note     string // at the right
	NoteTone Tone
	Dimmed   bool
}

// List shows rows, of which one is current. It scrolls by whole rows and makes
// shapes only for those in view.
type List struct {
	widget.BaseWidget
	TwoLines bool
	// ClickChooses makes one click choose a row; otherwise it takes two.
	ClickChooses bool
	Empty        string // shown when there are no rows
	OnCurrent    func(row int)
	OnChoose     func(row int)
	OnMenu       func(row int, at fyne.Position)

	rows                    []ListRow
	current, first, hovered int
	scrolled                float32 // what the wheel has turned short of a row
	lastClick               time.Time
	focused                 bool
}

// NewList makes an empty list.
func NewList() *List {
	l := &List{current: -1, hovered: -1}
	l.ExtendBaseWidget(l)
	return l
}

// SetRows replaces the rows and makes one of them current.
func (l *List) SetRows(rows []ListRow, current int) {
	l.rows = rows
	l.SetCurrent(current)
}

// Current returns the current row, or -1.
func (l *List) Current() int { return l.current }

// SetCurrent makes a row current and scrolls to it; -1 makes none current.
func (l *List) SetCurrent(row int) {
	l.current = min(row, len(l.rows)-1)
	l.reveal()
	l.Refresh()
	if l.OnCurrent != nil {
		l.OnCurrent(l.current)
	}
}

// Resize implements fyne.CanvasObject.
func (l *List) Resize(size fyne.Size) {
	if size != l.Size() {
		l.BaseWidget.Resize(size)
		l.first = 0
		l.reveal()
		l.Refresh()
	}
}

func (l *List) reveal() {
	l.scrollTo(min(max(l.first, l.current-l.fitting()+1), max(l.current, 0)))
}

func (l *List) scrollTo(first int) { l.first = max(0, min(first, len(l.rows)-l.fitting())) }

func (l *List) rowHeight() float32 {
	if l.TwoLines {
		return 44
	}
	return 28
}

// HeightOf is the height that shows so many rows.
func (l *List) HeightOf(rows int) float32 { return float32(rows) * l.rowHeight() }

func (l *List) fitting() int { return max(1, int(l.Size().Height/l.rowHeight())) }

func (l *List) rowAt(y float32) int {
	if row := l.first + int(y/l.rowHeight()); row < min(len(l.rows), l.first+l.fitting()) {
		return row
	}
	return -1
}

// Steer moves or chooses by a key, and tells whether it was such a key. A field
// beside the list passes its keys here.
func (l *List) Steer(chord Chord) bool {
	steps := map[Chord]int{
		Key(fyne.KeyDown): 1, Key(fyne.KeyUp): -1, Key(fyne.KeyPageDown): l.fitting(), Key(fyne.KeyPageUp): -l.fitting(),
	}
	if step, ok := steps[chord]; ok {
		l.SetCurrent(max(0, l.current+step))
		return true
	}
	if chord == Key(fyne.KeyReturn) && l.current >= 0 && l.OnChoose != nil {
		l.OnChoose(l.current)
		return true
	}
	return false
}

// Tapped implements fyne.Tappable.
func (l *List) Tapped(event *fyne.PointEvent) {
	row := l.rowAt(event.Position.Y)
	if row < 0 {
		return
	}
	again := row == l.current && time.Since(l.lastClick) < fyne.CurrentApp().Driver().DoubleTapDelay()
	l.lastClick = time.Now()
	l.SetCurrent(row)
	if (again || l.ClickChooses) && l.OnChoose != nil {
		l.OnChoose(row)
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (l *List) TappedSecondary(event *fyne.PointEvent) {
	if row := l.rowAt(event.Position.Y); row >= 0 && l.OnMenu != nil {
		l.SetCurrent(row)
		l.OnMenu(row, event.AbsolutePosition)
	}
}

// Scrolled implements fyne.Scrollable.
func (l *List) Scrolled(event *fyne.ScrollEvent) {
	const perRow = 12
	l.scrolled -= event.Scrolled.DY
	rows := int(l.scrolled / perRow)
	l.scrolled -= float32(rows) * perRow
	l.scrollTo(l.first + rows)
	l.hover(l.rowAt(event.Position.Y))
	l.Refresh()
}

// MouseIn implements desktop.Hoverable.
func (l *List) MouseIn(event *desktop.MouseEvent) { l.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (l *List) MouseMoved(event *desktop.MouseEvent) { l.hover(l.rowAt(event.Position.Y)) }

// MouseOut implements desktop.Hoverable.
func (l *List) MouseOut() { l.hover(-1) }

func (l *List) hover(row int) {
	if l.hovered != row {
		l.hovered = row
		l.Refresh()
	}
}

// FocusGained implements fyne.Focusable.
func (l *List) FocusGained() {
	l.focused = true
	l.Refresh()
}

// FocusLost implements fyne.Focusable.
func (l *List) FocusLost() {
	l.focused = false
	l.Refresh()
}

// TypedRune implements fyne.Focusable.
func (l *List) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (l *List) TypedKey(event *fyne.KeyEvent) {
	if chord := KeyChord(event); !l.Steer(chord) {
		Dispatch(l, chord)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (l *List) TypedShortcut(shortcut fyne.Shortcut) { Dispatch(l, ShortcutChord(shortcut)) }

// CreateRenderer implements fyne.Widget.
func (l *List) CreateRenderer() fyne.WidgetRenderer {
	return NewRenderer(func() fyne.Size { return fyne.NewSize(160, 2*l.rowHeight()) }, l.shapes)
}

func (l *List) shapes() (shapes []fyne.CanvasObject) {
	size, fitting := l.Size(), l.fitting()
	if len(l.rows) == 0 {
		return []fyne.CanvasObject{listText(l.Empty, TextSize, Muted, fyne.NewPos(10, 0), fyne.NewSize(size.Width-20, l.rowHeight()))}
	}
	if len(l.rows) > fitting {
		size.Width -= 8
		perRow := size.Height / float32(len(l.rows))
		height := max(16, perRow*float32(fitting))
		top := (size.Height - height) * float32(l.first) / float32(len(l.rows)-fitting)
		shapes = append(shapes, box(scene.Fade(Colors().Muted, 0x70), 2, fyne.NewPos(size.Width+4, top), fyne.NewSize(4, height)))
	}
	for row := l.first; row < min(len(l.rows), l.first+fitting); row++ {
		at := fyne.NewPos(0, float32(row-l.first)*l.rowHeight())
		area := fyne.NewSize(size.Width, l.rowHeight())
		switch row {
		case l.current:
			back := box(Colors().Selection, 6, at, area)
			if l.focused {
				back.StrokeColor, back.StrokeWidth = Colors().Accent, 1
			}
			shapes = append(shapes, back)
		case l.hovered:
			shapes = append(shapes, box(Colors().Hover, 6, at, area))
		}
		shapes = append(shapes, l.rows[row].shapes(at.AddXY(10, 0), area.SubtractWidthHeight(20, 0))...)
	}
	return shapes
}

func (r ListRow) shapes(at fyne.Position, area fyne.Size) (shapes []fyne.CanvasObject) {
	if r.Icon != nil {
		ink := theme.ColorNamePlaceHolder
		if r.Icon == theme.CheckButtonCheckedIcon() { // a grey tick would seem switched off
			ink = theme.ColorNamePrimary
		}
		icon := canvas.NewImageFromResource(theme.NewColoredResource(r.Icon, ink))
		shapes = append(shapes, Place(icon, at.AddXY(0, (area.Height-iconSize)/2), fyne.NewSquareSize(iconSize)))
		at.X, area.Width = at.X+iconSize+8, area.Width-iconSize-8
	}
	if r.Detail != "" {
		shapes = append(shapes, listText(r.Detail, SmallSize, Muted, at.AddXY(0, 22), fyne.NewSize(area.Width, 18)))
		at.Y, area.Height = at.Y+4, 18
	}
	if r.Note != "" {
		width := min(fyne.MeasureText(typeset.Clip(r.Note), SmallSize, fyne.TextStyle{}).Width, area.Width/2)
		noteTone := max(r.NoteTone, Muted)
		shapes = append(shapes, listText(r.Note, SmallSize, noteTone, at.AddXY(area.Width-width, 0), fyne.NewSize(width, area.Height)))
		area.Width -= width + 12
	}
	tone := Plain
	if r.Dimmed {
		tone = Muted
	}
	return append(shapes, listText(r.Title, TextSize, tone, at, area))
}

func listText(content string, size float32, tone Tone, at fyne.Position, area fyne.Size) *canvas.Text {
	text := &canvas.Text{TextSize: size, Color: tone.Color()}
	PlaceText(text, content, at, area)
	return text
}

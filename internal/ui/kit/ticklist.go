package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// TickRow is a row with a box. A dimmed one has none.
type TickRow struct {
	ListRow
	Ticked bool
}

// TickList is a list whose rows are ticked by a click or by Space. Enter is left to its dialog.
type TickList struct {
	List
	OnChanged func()

	ticks []TickRow
}

// NewTickList makes an empty list.
func NewTickList() *TickList {
	l := &TickList{List: List{current: -1, hovered: -1, ClickChooses: true}}
	l.OnChoose = l.toggle
	l.ExtendBaseWidget(l)
	return l
}

// SetTicks replaces the rows.
func (l *TickList) SetTicks(rows []TickRow) {
	l.ticks = rows
	l.show(0)
}

// Ticked returns the rows that are ticked.
func (l *TickList) Ticked() (rows []int) {
	for i, row := range l.ticks {
		if row.Ticked {
			rows = append(rows, i)
		}
	}
	return rows
}

// TickAll ticks all rows, or none if all are ticked already.
func (l *TickList) TickAll() {
	all := true
	for _, row := range l.ticks {
		all = all && (row.Ticked || row.Dimmed)
	}
	for i := range l.ticks {
		l.ticks[i].Ticked = !all && !l.ticks[i].Dimmed
	}
	l.show(l.current)
}

func (l *TickList) toggle(row int) {
	if row >= 0 && !l.ticks[row].Dimmed {
		l.ticks[row].Ticked = !l.ticks[row].Ticked
		l.show(row)
	}
}

func (l *TickList) show(current int) {
	rows := make([]ListRow, len(l.ticks))
	for i, row := range l.ticks {
		switch rows[i] = row.ListRow; {
		case row.Dimmed:
			rows[i].Icon = theme.InfoIcon()
		case row.Ticked:
			rows[i].Icon = theme.CheckButtonCheckedIcon()
		default:
			rows[i].Icon = theme.CheckButtonIcon()
		}
	}
	l.SetRows(rows, current)
	if l.OnChanged != nil {
		l.OnChanged()
	}
}

// TypedRune implements fyne.Focusable.
func (l *TickList) TypedRune(r rune) {
	if r == ' ' {
		l.toggle(l.current)
	}
}

// TypedKey implements fyne.Focusable.
func (l *TickList) TypedKey(event *fyne.KeyEvent) {
	if chord := KeyChord(event); chord == Key(fyne.KeyReturn) || !l.Steer(chord) {
		Dispatch(l, chord)
	}
}

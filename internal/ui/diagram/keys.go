package diagram

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

// FocusGained implements fyne.Focusable.
func (v *View) FocusGained() {
	v.focused = true
	v.surface.Refresh()
}

// FocusLost implements fyne.Focusable.
func (v *View) FocusLost() {
	v.focused = false
	v.cancelDrag()
	v.surface.Refresh()
}

// AcceptsTab implements fyne.Tabbable: as in the text, Tab indents.
func (v *View) AcceptsTab() bool { return true }

// TypedRune implements fyne.Focusable.
func (v *View) TypedRune(r rune) {
	switch r {
	case '+', '=':
		v.ZoomIn()
	case '-':
		v.ZoomOut()
	case ' ': // it comes as a key too
	default:
		v.OnRefused(i18n.T("diagram.notForTyping"))
	}
}

// TypedKey implements fyne.Focusable.
func (v *View) TypedKey(event *fyne.KeyEvent) { v.typedChord(kit.KeyChord(event)) }

// TypedShortcut implements fyne.Shortcutable.
func (v *View) TypedShortcut(shortcut fyne.Shortcut) { v.typedChord(kit.ShortcutChord(shortcut)) }

func (v *View) typedChord(chord kit.Chord) {
	if chord == (kit.Chord{Mod: kit.Ctrl, Key: fyne.KeyV}) { // it would land in the middle of the node's line
		v.OnRefused(i18n.T("diagram.notForTyping"))
		return
	}
	if chord == kit.Key(fyne.KeyEscape) && v.cancelDrag() || v.OnChord(chord) {
		return
	}
	switch chord {
	case kit.Key(fyne.KeyEscape):
		v.dismiss()
	case kit.Key(fyne.KeyReturn):
		v.goToSelected()
	case kit.Key(fyne.KeySpace):
		v.card.toggle()
	case kit.Key(fyne.KeyDelete):
		v.deleteSelected()
	case kit.Key(desktop.KeyMenu), kit.Chord{Mod: kit.Shift, Key: fyne.KeyF10}:
		v.ShowNodeMenu()
	case kit.Key(fyne.KeyHome):
		v.walkTo(0)
	case kit.Key(fyne.KeyEnd):
		v.walkTo(len(v.shown.Nodes) - 1)
	case kit.Key(fyne.KeyPageUp):
		v.page(1)
	case kit.Key(fyne.KeyPageDown):
		v.page(-1)
	default:
		if direction, ok := arrows[chord.Key]; ok && chord.Mod&^kit.Shift == 0 {
			v.arrow(direction, chord.Mod == kit.Shift)
		}
	}
}

var arrows = map[fyne.KeyName]scene.Point{
	fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1},
}

// arrow walks the tree as in an outline, or with spatial set as it is drawn.
func (v *View) arrow(direction scene.Point, spatial bool) {
	at := v.highlights.Selected
	switch {
	case at == none:
		v.walkTo(v.startOfWalk())
	case spatial:
		v.walkTo(v.neighbour(at, direction))
	case direction.Y != 0:
		v.walkTo(at + int(direction.Y))
	case direction.X < 0 && v.shown.IsOpen(at), direction.X > 0 && v.shown.Nodes[at].Hidden > 0:
		v.toggleFold(at)
	case direction.X < 0:
		v.walkTo(v.shown.Nodes[at].Parent)
	case v.shown.IsOpen(at):
		v.walkTo(at + 1)
	}
}

// startOfWalk is the first node in sight, else the root.
func (v *View) startOfWalk() int {
	sight := v.sight()
	for i := range v.shown.Nodes {
		if sight.Contains(v.shown.Nodes[i].Box.Center()) {
			return i
		}
	}
	return 0
}

// neighbour finds the nearest node that lies wholly in a direction, or none.
func (v *View) neighbour(from int, direction scene.Point) int {
	origin := v.shown.Nodes[from].Box
	best, least := none, float32(0)
	for i := range v.shown.Nodes {
		box := v.shown.Nodes[i].Box
		gaps := scene.Point{X: box.Min.X - origin.Max.X, Y: box.Min.Y - origin.Max.Y}
		if direction.X+direction.Y < 0 {
			gaps = scene.Point{X: origin.Min.X - box.Max.X, Y: origin.Min.Y - box.Max.Y}
		}
		ahead := gaps.X
		if direction.X == 0 {
			ahead = gaps.Y
		}
		// Straying sideways costs more than going on.
		if cost := 2*distance(box, origin.Center()) - ahead; ahead >= 0 && (best == none || cost < least) {
			best, least = i, cost
		}
	}
	return best
}

func (v *View) page(direction float32) {
	room := v.room()
	v.glideTo(v.goal.panned(0, direction*room.Height()*0.85, v.shown.Scene.Bounds(), room))
}

// dismiss closes the card, or else the lens.
func (v *View) dismiss() {
	if v.card.Visible() {
		v.card.Hide()
	} else {
		v.ClearLens()
	}
}

// walkTo selects a shown node, if there is such a one, and brings it into view.
func (v *View) walkTo(shown int) {
	if shown >= 0 && shown < len(v.shown.Nodes) {
		v.visit(v.shown.Nodes[shown].Index)
	}
}

// visit selects a plan node and brings it into view.
func (v *View) visit(node int) {
	v.selectNode(node)
	v.reveal(v.highlights.Selected)
	v.card.update()
}

// selectNode moves the caret to a plan node. While a newer text is being laid
// out, the line may be another node's by now, and nothing happens.
func (v *View) selectNode(node int) {
	if !v.Settled() {
		return
	}
	line := v.shown.Plan.Tree.Nodes[node].Line
	v.latest.caretLine, v.shown.edition.caretLine = line, line
	v.followCaret()
	v.OnSelect(line)
}

// PutCaretOnSelection brings a caret that is hidden in a fold to the node that stands in for it.
func (v *View) PutCaretOnSelection() {
	if v.HasSelection() && v.shown.showing(v.current) == none {
		v.selectNode(v.shown.Nodes[v.highlights.Selected].Index)
	}
}

func (v *View) goToSelected() {
	if v.HasSelection() && v.Settled() {
		v.card.Hide()
		v.OnGoTo(v.shown.Plan.Tree.Nodes[v.current].Line)
	}
}

func (v *View) lineOf(shown int) int { return v.shown.Plan.Tree.Nodes[v.shown.Nodes[shown].Index].Line }

// NextStation selects the station after the selected node, or the first.
func (v *View) NextStation() {
	next, _ := slices.BinarySearch(v.shown.Stations, v.highlights.Selected+1)
	v.visitStation(next)
}

// PreviousStation selects the station before the selected node, or the last.
func (v *View) PreviousStation() {
	here, _ := slices.BinarySearch(v.shown.Stations, v.highlights.Selected)
	v.visitStation(here - 1)
}

func (v *View) visitStation(number int) {
	stations := v.shown.Stations
	if len(stations) == 0 {
		v.OnRefused(i18n.T("diagram.noStation"))
		return
	}
	v.walkTo(stations[(number+len(stations))%len(stations)])
}

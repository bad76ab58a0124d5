package layout

import (
	"slices"
	"strconv"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// LabelSize is the size of the text of a node.
const LabelSize = 14

// The measures of a node.
const (
	padX         = 14
	padY         = 7
	cornerRadius = 8
	lineHeight   = 18
	idHeight     = 13
	dueHeight    = 14
	glyphRoom    = 16 // the status glyph reaches into the padding
	iconRoom     = 13
	barRoom      = 6
	rootPadding  = 4 // in addition
	narrowest    = 64

	pillHeight = 16
	pillPad    = 6
	pillGap    = 3
	pillInset  = 6 // from the node's right edge
	pillDrop   = 3 // from the node's lower edge to a pill's centre
	mostPeople = 5
	mostName   = 24 // characters
)

var (
	labelFont   = scene.Font{Face: scene.Regular, Size: LabelSize}
	headingFont = scene.Font{Face: scene.Bold, Size: LabelSize}
	idFont      = scene.Font{Face: scene.Mono, Size: 10}
	badgeFont   = scene.Font{Face: scene.Bold, Size: 10}
	nameFont    = scene.Font{Face: scene.Regular, Size: 11}
)

// labelLine is a line of a wrapped label.
type labelLine struct {
	text  string
	width float32
}

// measure gives every shown node the smallest box that holds its label and marks.
func (d *Diagram) measure() {
	d.lines = make([]labelLine, 0, len(d.Nodes)*3/2)
	for i := range d.Nodes {
		d.measureNode(&d.Nodes[i])
	}
}

func (d *Diagram) measureNode(n *Node) {
	source := d.source(n)
	width := d.wrap(n) + iconsWidth(source)
	height := float32(2*padY + lineHeight*n.lineCount)
	if id := d.shownID(source); id != "" {
		width, height = max(width, typeset.Width(id, idFont)), height+idHeight
	}
	if due := d.shownDue(n); due != "" {
		width, height = max(width, typeset.Width(due, nameFont)), height+dueHeight
	}
	if d.facts(n).Effective != notation.StatusNone {
		width += glyphRoom
	}
	if d.Plan.HasWorkBelow(n.Index) {
		height += barRoom
	}
	if n.Parent == None {
		height += 2 * rootPadding
	}
	if len(source.People) > 0 || n.Hidden > 0 || d.heldBack(n) {
		n.overhang = pillDrop + pillHeight/2
	}
	n.Box = scene.Rect{} // the fold handle is measured from here
	n.size = pt(even(max(width+2*padX, d.lowerEdgeWidth(n), narrowest)), even(height))
}

// wrap keeps the lines of a node's label and returns the width of the longest.
func (d *Diagram) wrap(n *Node) (widest float32) {
	const surelyOneLine = 32 // bytes; this spares most labels an allocation
	label, font := d.source(n).Label, d.fontOf(n)
	lines := []string{label}
	if len(label) > surelyOneLine {
		lines = notation.WrapLabel(label)
	}
	n.firstLine, n.lineCount = int32(len(d.lines)), int32(len(lines))
	d.lines = slices.Grow(d.lines, len(lines))
	n.rightToLeft = len(lines) > 1 && typeset.RightToLeft(label)
	for _, text := range lines {
		if len(lines) > 1 {
			text = typeset.LineOf(text, n.rightToLeft)
		}
		width := typeset.Width(text, font)
		d.lines, widest = append(d.lines, labelLine{text, width}), max(widest, width)
	}
	return widest
}

// fontOf sets the roots in bold, and the parents right below them.
func (d *Diagram) fontOf(n *Node) scene.Font {
	if source := d.source(n); n.Parent == None || (source.Depth == 1 && len(source.Children) > 0) {
		return headingFont
	}
	return labelFont
}

func iconsWidth(source *notation.Node) (width float32) {
	if source.URL != "" {
		width += iconRoom
	}
	if source.Description != "" {
		width += iconRoom
	}
	return width
}

// shownID is the line above a label, if there is one.
func (d *Diagram) shownID(source *notation.Node) string {
	if !d.options.ShowIDs || source.ID == "" || source.Label == "#"+source.ID {
		return ""
	}
	return "#" + source.ID
}

// shownDue is the line below the label of an unfinished node that has a due date of its own.
func (d *Diagram) shownDue(n *Node) string {
	if facts := d.facts(n); facts.Due.IsZero() || facts.Effective.Finished() || facts.Discarded {
		return ""
	}
	due := d.source(n).Schedule().Due
	if due.IsZero() {
		return ""
	}
	return i18n.T("text.due", "Date", phrase.Date(due, d.options.Today))
}

func (d *Diagram) heldBack(n *Node) bool { return d.facts(n).Effective != d.source(n).Status }

// lowerEdgeWidth is the room that the fold handle and the people need.
func (d *Diagram) lowerEdgeWidth(n *Node) float32 {
	width := n.FoldHandle().Max.X + pillGap + pillInset
	var room [mostPeople]personPill
	for _, pill := range d.peoplePills(d.source(n).People, room[:0]) {
		width += pillWidth(pill.width) + pillGap
	}
	return width
}

// FoldHandle is the place to click to fold or unfold a node: the chip of a folded one.
func (n *Node) FoldHandle() scene.Rect {
	width := float32(pillHeight)
	if n.Hidden > 0 {
		width = pillWidth(typeset.Width(chipText(n.Hidden), badgeFont))
	}
	return scene.XYWH(n.Box.Min.X+railInset-pillHeight/2, n.Box.Max.Y+pillDrop-pillHeight/2, width, pillHeight)
}

func chipText(hidden int) string { return "+" + strconv.Itoa(hidden) }

func pillWidth(text float32) float32 { return even(text + 2*pillPad) }

// personPill names a person, or counts those for whom there is no room.
type personPill struct {
	labelLine
	overloaded bool
}

// peoplePills appends the pills for some people.
func (d *Diagram) peoplePills(people []string, pills []personPill) []personPill {
	for i, person := range people {
		overloaded := person == d.Plan.Load.Overloaded
		if i >= mostPeople {
			last := &pills[len(pills)-1]
			last.overloaded = last.overloaded || overloaded
			continue
		}
		if i == mostPeople-1 && len(people) > mostPeople {
			person = chipText(len(people) - i)
		}
		text := plain.Shorten(person, mostName)
		pills = append(pills, personPill{labelLine{text, typeset.Width(text, nameFont)}, overloaded})
	}
	return pills
}

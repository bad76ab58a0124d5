package diagram

import (
	"strings"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// Labels types a label in place: that of the selected node, or of a new one.
type Labels struct {
	input     *card.Input
	selector  *Selector
	folds     *Folding
	card      *nodeCard
	host      *Host
	editor    *editor
	viewport  *viewport
	selection *selection
	owner     card.Owner
}

// rename edits the label of a target's one node.
func (l *Labels) rename(t target) { l.open(l.editor.labelField(t), func() {}) }

func (e *editor) labelField(t target) card.Field {
	return card.Field{Name: "label", Value: t.label(), Write: e.writer(&t, readLabel(t.label())), Keep: e.labelKeeper(&t)}
}

func readLabel(old string) func(string) (draftEdit, error) {
	return func(typed string) (draftEdit, error) { return setting(typedLabel(old, typed)...), nil }
}

// add makes a node beside or below the last of a target's nodes, or a root if it has none.
//
// The node is in the text at once, under a stand-in label, so that the picture
// has room for it. In the end that step is undone and made again with the real
// label: the node is then one undo step, and one that got no label leaves no trace.
func (l *Labels) add(t target, place outline.Place) {
	adding := func(fields ...outline.Field) draftEdit {
		return func(d *outline.Draft, nodes []int) ([]int, error) {
			at := outline.Position{Place: outline.Into, Node: none}
			if len(nodes) > 0 {
				at = outline.Position{Place: place, Node: nodes[len(nodes)-1]}
			}
			node, err := d.Add(at, i18n.T("card.newNode"), fields...)
			return []int{node}, err
		}
	}
	added, err := l.editor.edit(t, adding())
	if err != nil {
		return
	}
	node := added
	var rename func(string) bool // once it has a label
	write := func(typed string) bool {
		fields := typedLabel("", typed)
		switch {
		case strings.TrimSpace(typed) == "":
			return true
		case rename != nil:
			return rename(typed)
		}
		// Tried first, since a label that is refused must find its node still there.
		if err := outline.NewDraft(added.tree).Set(added.nodes, fields...); err != nil {
			return l.editor.refuse(err) == nil
		}
		in, do := added, setting(fields...)
		if l.editor.undo(added) {
			in, do = t, adding(fields...)
		}
		node, err = l.editor.edit(in, do)
		rename = l.editor.writer(&node, readLabel(""))
		return err == nil || l.editor.rescue(typed, err)
	}
	l.open(card.Field{Example: i18n.T("card.newNode"), Write: write, Keep: l.editor.labelKeeper(&node)}, func() {
		if rename != nil || l.editor.undo(added) {
			return
		}
		// Somebody else has edited the text. The node goes only if they have left it as it was.
		if now, err := l.editor.present(added); err == nil && l.editor.allowed {
			if n := &now.tree.Nodes[now.nodes[0]]; len(n.Children) == 0 && n.Label == i18n.T("card.newNode") {
				_, _ = l.editor.edit(now, removing) // which tells the user of an error
			}
		}
	})
}

func (l *Labels) open(field card.Field, closed func()) {
	l.selection.unmark()
	l.viewport.revealReadably(l.selection.Selected)
	l.input.Open(field, func(step int, hadKeyboard bool) {
		if closed(); hadKeyboard {
			kit.Focus(l.owner)
		}
		switch {
		case step > 0 && l.input.Text != "":
			l.host.OnChord(command.Key(fyne.KeyTab))
		case step < 0 && l.input.Text != "":
			l.host.OnChord(command.Shift(fyne.KeyTab))
		}
	})
	l.place()
}

// place keeps the input on its node, and wide enough for what is typed. For a
// node that the picture leaves out, it is in the middle.
func (l *Labels) place() {
	if !l.input.IsOpen() {
		return
	}
	const narrowest, spare = 170, 40
	room := l.viewport.room().Grow(-4)
	box := scene.Rect{Min: room.Center(), Max: room.Center()}.Grow(narrowest / 2)
	if shown := l.selection.Selected; shown != none {
		box = l.viewport.placeBy(l.viewport.camera, l.viewport.shown.LabelBox(shown).Grow(4))
	}
	width := min(room.Width(), max(box.Width(), narrowest, typeset.Width(l.input.Text, sheet.BodyFont)+spare))
	height := l.input.MinSize().Height
	x, y := min(box.Min.X, room.Max.X-width), min(box.Center().Y-height/2, room.Max.Y-height)
	sheet.Place(l.input, scene.XYWH(float32(int(max(x, room.Min.X))), float32(int(max(y, room.Min.Y))), width, height))
}

// Rename edits the selected node's label in place.
func (l *Labels) Rename() {
	l.input.Finish()
	l.card.Close()
	l.selector.PutCaretOnSelection()
	l.selection.unmark()
	switch t := l.selector.selected(); {
	case !l.editor.allowed:
		l.host.OnRefused(i18n.T("diagram.viewOnly"))
	case len(t.nodes) == 1 && l.selection.Selected != none:
		l.rename(t)
	}
}

// AddSibling adds a node after the selected one, whose label is then typed in place.
func (l *Labels) AddSibling() { l.addBeside(outline.After) }

// AddChild adds a node below the selected one, whose label is then typed in place.
func (l *Labels) AddChild() {
	if shown := l.selection.Selected; shown != none && l.selection.shown.Nodes[shown].Hidden > 0 {
		l.folds.toggle(shown)
	}
	l.addBeside(outline.Into)
}

func (l *Labels) addBeside(place outline.Place) {
	l.input.Finish()
	l.card.Close()
	kit.Focus(l.owner)
	l.add(l.selector.selected(), place)
}

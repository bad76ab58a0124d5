package editor

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// Completion is the list of names at the caret. It is a layer of the pane and
// no overlay, so the keyboard stays with the text.
type Completion struct {
	editor *Editor
	// wanted lasts from a typed character until there is nothing to offer, or the
	// user does something else.
	wanted   bool
	offer    outline.Completion
	answered question // what the offer is for
	running  bool

	layer *fyne.Container
	list  *kit.List
}

// question is all that an offer depends on. Any goroutine may answer it.
type question struct {
	text  *buffer.Snapshot
	caret int
	tree  *notation.Tree
}

func (q question) answer() outline.Completion {
	offer, _ := outline.Complete(q.text.String(), q.caret, q.tree)
	return offer
}

func newCompletion(e *Editor) *Completion {
	c := &Completion{editor: e, layer: container.NewWithoutLayout(), list: kit.NewList()}
	c.list.ClickChooses, c.list.OnChoose = true, c.accept
	return c
}

// Offer offers the names that fit at the caret.
func (c *Completion) Offer() { c.editor.move(func() { c.wanted = true }) }

func (c *Completion) shown() bool { return len(c.offer.Candidates) > 0 }

func (c *Completion) close() {
	c.wanted, c.answered = false, question{}
	c.hide()
}

func (c *Completion) hide() {
	if c.shown() {
		c.offer = outline.Completion{}
		c.layer.RemoveAll()
		c.editor.area.raster.Refresh()
	}
}

func (c *Completion) question() question {
	return question{c.editor.area.text(), c.editor.area.caret(), c.editor.tree}
}

// update follows the text, the caret and the tree. The names of a large plan
// are looked through in the background, for one question at a time.
func (c *Completion) update() {
	switch q := c.question(); {
	case !c.wanted || c.editor.area.locked || !c.mayApply():
		c.close()
	case q == c.answered:
	case q.text.Len() <= quickText:
		c.take(q, q.answer())
	case !c.running:
		c.running = true
		go func() {
			offer := q.answer()
			kit.Post(func() {
				if c.running = false; c.wanted && q == c.question() {
					c.take(q, offer)
				}
				c.update()
			})
		}()
	}
}

func (c *Completion) take(q question, offer outline.Completion) {
	if c.answered = q; len(offer.Candidates) == 0 {
		c.hide() // deleting a letter, or the next tree, may bring it back
		return
	}
	current := c.list.Current()
	if !slices.Equal(offer.Candidates, c.offer.Candidates) {
		current = 0
	}
	c.offer = offer
	c.show(current)
}

// mayApply spares ordinary words from putting the whole text together.
func (c *Completion) mayApply() bool {
	a := c.editor.area
	text, caret := a.text(), a.caret()
	line := text.LineAt(caret)
	if !a.buffer.Selection().Empty() || text.LineEnd(line)-text.LineStart(line) > longLine {
		return false
	}
	before := text.Slice(text.LineStart(line), caret)
	return strings.ContainsAny(before[strings.LastIndexByte(before, ' ')+1:], "#@&")
}

func (c *Completion) show(current int) {
	const padding, rowHeight, mostRows = 4, 28, 8
	sigil := c.answered.text.Slice(c.offer.Start-1, c.offer.Start)
	rows := make([]kit.ListRow, len(c.offer.Candidates))
	for i, candidate := range c.offer.Candidates {
		rows[i] = kit.ListRow{Title: sigil + candidate.Name, Note: candidate.Label}
	}
	room, width := c.editor.area.Size(), float32(220)
	if c.offer.Kind == notation.TokenDependency {
		width = 420
	}
	at, lineHeight := c.editor.area.cellAt(c.offer.Start - 1)
	below := room.Height - at.Y - lineHeight
	count := max(1, min(len(rows), mostRows, int((max(below, at.Y)-2*padding)/rowHeight)))
	size := fyne.NewSize(min(width, room.Width-2*padding), float32(count)*rowHeight+2*padding)
	if size.Height <= below {
		at.Y += lineHeight
	} else {
		at.Y -= size.Height
	}
	at.X = max(padding, min(at.X-padding-10, room.Width-size.Width-padding))
	kit.Place(c.list, at.AddXY(padding, padding), size.SubtractWidthHeight(2*padding, 2*padding))
	c.layer.Objects = append(kit.Raised(at, size), c.list)
	c.list.SetRows(rows, current)
	c.editor.area.raster.Refresh()
}

var steeringKeys = []fyne.KeyName{fyne.KeyTab, fyne.KeyReturn, fyne.KeyEscape, fyne.KeyUp, fyne.KeyDown}

// takes tells whether a key was the list's.
func (c *Completion) takes(chord kit.Chord) bool {
	// What these keys do must not depend on how quick the background was.
	if q := c.question(); c.wanted && q != c.answered && slices.Contains(steeringKeys, chord.Key) {
		c.take(q, q.answer())
	}
	return c.shown() && c.Keys().Run(chord)
}

// Keys lists the keys that work while the list is open.
func (c *Completion) Keys() command.List {
	steer := func(label string, key fyne.KeyName) command.Command {
		return command.New(label, func() { c.list.Steer(command.Key(key)) }, command.Key(key))
	}
	accept := func() { c.accept(c.list.Current()) }
	return command.List{
		steer("The previous name", fyne.KeyUp), steer("The next name", fyne.KeyDown),
		steer("A page up", fyne.KeyPageUp), steer("A page down", fyne.KeyPageDown),
		command.New("Take the name", accept, command.Key(fyne.KeyTab)),
		command.New("Take the name, unless it is typed out", accept, command.Key(fyne.KeyReturn)).When(func() bool {
			return c.offer.Candidates[c.list.Current()].Name != c.answered.text.Slice(c.offer.Start, c.offer.End)
		}),
		command.New("Close the list", c.close, command.Key(fyne.KeyEscape)),
	}
}

func (c *Completion) accept(row int) {
	change, text := c.offer.Accept(c.offer.Candidates[row]), c.answered.text
	c.editor.command(func() error {
		if b := c.editor.area.buffer; b.Snapshot() == text {
			return b.Apply(change.Edits, buffer.Selection(change.Selection))
		}
		return nil
	})
}

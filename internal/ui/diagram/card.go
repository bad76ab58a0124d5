package diagram

import (
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/scene"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// nodeCard keeps the card beside the selected node, and up to date.
type nodeCard struct {
	*card.Card
	viewport  *viewport
	selection *selection
	clock     clockwork.Clock
	write     func(*card.Page)
	repaint   func()

	node    int // the plan node that it tells of
	waiting kit.Timer
}

// open shows the card. If it would cover its node or be cut short, the picture moves aside.
func (c *nodeCard) open() {
	if c.selection.current == none {
		return
	}
	c.Show()
	c.follow()
	c.repaint() // Fyne does not repaint for an object that it has never painted
}

// openByClick is open. But where the picture must move, or the card may come under
// the pointer, it first waits whether the click becomes a double one.
func (c *nodeCard) openByClick() {
	c.waiting.Stop()
	if _, fits := card.Beside(c.anchor(), c.width(), 0, c.room()); fits && !c.coversBar() {
		c.open()
		return
	}
	c.Close()
	c.waiting.Start(c.clock, doubleClickTime, c.open)
}

// Close also keeps a card from opening that was about to.
func (c *nodeCard) Close() {
	c.waiting.Stop()
	c.Card.Close()
}

func (c *nodeCard) toggle() {
	if c.Visible() {
		c.Close()
	} else {
		c.open()
	}
}

// enter opens the card with the keyboard on its first field.
func (c *nodeCard) enter() {
	if c.open(); c.Visible() {
		c.Rewind()
		kit.Focus(c.Card)
	}
}

func (c *nodeCard) room() scene.Rect { return c.viewport.room().Grow(-inset) }

func (c *nodeCard) width() float32 { return min(card.Width, c.room().Width()) }

// anchor is what the card must not cover. Of a row, that is as much as leaves it room.
func (c *nodeCard) anchor() (box scene.Rect) {
	if shown := c.selection.Selected; shown != none {
		box = c.viewport.place(c.viewport.shown.Nodes[shown].Box)
	}
	if c.viewport.shown.Page {
		box.Max.X = c.room().Max.X - c.width() - card.Distance - 1
	}
	return box
}

// follow is update after the user has chosen a node, for whose card the picture may move.
func (c *nodeCard) follow() {
	node, room, v := c.anchor(), c.room(), c.viewport
	if _, fits := card.Beside(node, c.width(), 0, room); c.Visible() && !fits {
		const enough = 160 // of a wide node, whose label the card repeats
		if shift := room.Max.X - c.width() - card.Distance - 1 - node.Max.X; node.Max.X+shift >= min(node.Width(), enough) {
			v.glideTo(v.goal.moved(shift, 0))
		} else {
			v.glideTo(v.goal.moved(0, room.Min.Y+inset-node.Min.Y))
		}
	}
	c.update()
}

// update writes an open card anew, for the caret's node.
func (c *nodeCard) update() {
	if !c.Visible() {
		return
	}
	if c.selection.current == none {
		c.Close()
		return
	}
	if c.node != c.selection.current {
		c.node = c.selection.current
		c.Rewind()
	}
	sheet.Place(c.Card, c.place()).Refresh()
}

// place writes the card, and finds where it goes.
func (c *nodeCard) place() scene.Rect {
	node, width, room := c.anchor(), c.width(), c.room()
	height := c.Write(width, room.Height(), c.write)
	area, fits := card.Beside(node, width, height, room)
	if !fits {
		return card.BelowOrAbove(node, width, height, room)
	}
	if !c.coversBar() {
		return area
	}
	// It stays at the right edge if it can, and else takes the wider side of the bar.
	node.Min.X = area.Min.X
	if area = card.BelowOrAbove(node, width, height, room); area.Height() >= height {
		return area
	}
	if side, wide := card.WiderSide(c.bar(), room); wide {
		return card.InColumn(side, node.Min.Y, c.Write(side.Width(), room.Height(), c.write))
	}
	c.Write(width, area.Height(), c.write)
	return area
}

// bar is where the selected row has its bar. It is empty for a node that has none.
func (c *nodeCard) bar() scene.Rect {
	shown := c.selection.Selected
	if shown == none || c.viewport.shown.Nodes[shown].Bar == (scene.Rect{}) {
		return scene.Rect{}
	}
	return c.viewport.place(c.viewport.shown.Nodes[shown].Bar)
}

// coversBar reports whether the card would hide any of that from its usual place.
func (c *nodeCard) coversBar() bool {
	bar := c.bar()
	return bar.Width() > 0 && bar.Max.X > c.room().Max.X-c.width()
}

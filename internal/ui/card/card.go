// Package card is the small form that floats beside a node. It knows nothing of
// plans: its owner writes each Page, with text, links and fields. A field is
// plain text until it is clicked, so the card is as calm as one that only tells.
//
// All that can be clicked can be reached by keyboard, in the order it was written.
package card

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// Width is that of a card, if there is room for it.
const Width = 300

const (
	padding = 12
	bleed   = 4 // of the padding, in which a block's ring and shade still show
)

// Owner is what shows a card. It has the keyboard while the card has not.
type Owner interface {
	fyne.CanvasObject
	fyne.Focusable
}

// Card is the widget.
type Card struct {
	widget.BaseWidget
	sheet.Shield
	Sheet *sheet.Sheet
	Input *Input // of the field that is being edited

	owner   Owner
	keys    *kit.Typeahead
	changed func() // asks the owner for the page anew
	scroll  *container.Scroll
	close   *kit.Button

	page     *Page
	editing  string // the name of a field, or ""
	cursor   int    // the target that the keyboard is on
	uncut    bool   // the user has asked for the rest of a long text
	keyboard bool   // the card was entered by keyboard, and gets it back from a field
}

// New makes a hidden card. Keys wait in a typeahead while the owner is not ready for them.
func New(owner Owner, input *Input, keys *kit.Typeahead, changed func()) *Card {
	c := &Card{Sheet: sheet.New(), Input: input, owner: owner, keys: keys, changed: changed, page: &Page{}}
	c.Sheet.BeforeTap = func() {
		c.Input.Finish()
		c.keyboard = false
		kit.Focus(owner)
	}
	c.scroll = container.NewVScroll(kit.Pad(0, bleed, container.NewStack(c.Sheet, container.NewWithoutLayout(input))))
	c.close = kit.NewIconButton(theme.CancelIcon(), func() string { return i18n.T("common.close") }, c.Close)
	c.ExtendBaseWidget(c)
	c.Hide()
	return c
}

// Write has a page written for a card of some width, shows it, and returns the height that the card then needs.
// If that is more than the room has, a long text is cut short until the user asks for the rest.
func (c *Card) Write(width, room float32, write func(*Page)) (height float32) {
	writePage := func(excess float32) {
		c.page = &Page{Page: sheet.Page{Width: width - 2*padding}, card: c, fields: map[int]Field{}, excess: excess}
		write(c.page)
	}
	if writePage(0); c.page.Y+2*padding > room && !c.uncut {
		writePage(c.page.Y + 2*padding - room)
	}
	c.Sheet.Set(&c.page.Page)
	if c.editing != "" && !c.page.hasInput { // its field is gone
		c.Input.Finish()
	}
	c.moveCursor(0)
	return c.page.Y + 2*padding
}

func (c *Card) showAll() {
	c.uncut = true
	c.changed()
}

// Rewind is for when the card tells of something else.
func (c *Card) Rewind() {
	c.Input.Finish()
	c.cursor, c.uncut = 0, false
	c.scroll.ScrollToTop()
}

// Close writes what is being typed, and hides the card.
func (c *Card) Close() {
	if !c.Visible() {
		return
	}
	c.Input.Finish()
	if c.HasFocus() {
		kit.Focus(c.owner)
	}
	c.Hide()
}

// HasFocus reports whether the keyboard is on the card or in one of its fields.
func (c *Card) HasFocus() bool {
	canvas := kit.CanvasOf(c)
	return canvas != nil && (canvas.Focused() == c || canvas.Focused() == c.Input)
}

// Edit opens the field with a name, if the page has one.
func (c *Card) Edit(name string) {
	for target, field := range c.page.fields {
		if field.Name == name {
			c.cursor = target
			c.edit(field)
		}
	}
}

func (c *Card) edit(field Field) {
	c.Input.Finish()
	c.editing = field.Name
	c.Input.Open(field, func(step int, hadKeyboard bool) {
		c.editing = ""
		if c.keyboard = c.keyboard || step != 0; hadKeyboard && c.keyboard {
			kit.Focus(c)
		} else if hadKeyboard {
			kit.Focus(c.owner)
		}
		c.changed()
		c.moveCursor(step)
	})
	c.changed()
	if field.Lines { // the caret goes to the end, which Fyne knows only once the input has its width
		c.Input.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
	}
	c.reveal(sheet.Area(c.Input))
}

// moveCursor steps round the targets, and shows the cursor while the card has the keyboard.
func (c *Card) moveCursor(step int) {
	count := c.Sheet.Targets()
	if canvas := kit.CanvasOf(c); count == 0 || canvas == nil || canvas.Focused() != c {
		c.Sheet.Ring(-1)
		return
	}
	c.cursor = (min(c.cursor, count-1) + step + count) % count
	if area := c.Sheet.Ring(c.cursor); step != 0 {
		c.reveal(area)
	}
}

func (c *Card) reveal(area scene.Rect) {
	top := min(area.Min.Y, max(c.scroll.Offset.Y, area.Max.Y-c.scroll.Size().Height))
	c.scroll.ScrollToOffset(fyne.NewPos(0, max(0, top)))
}

// Keys lists the keys that work while the card has the keyboard.
func (c *Card) Keys() command.List {
	key := command.Key
	return command.List{
		command.New("The next field or link", func() { c.moveCursor(1) }, key(fyne.KeyDown), key(fyne.KeyTab)),
		command.New("The previous one", func() { c.moveCursor(-1) }, key(fyne.KeyUp), command.Shift(fyne.KeyTab)),
		command.New("Edit the field, or follow the link", func() { c.Sheet.Tap(c.cursor) }, key(fyne.KeyReturn)),
		command.New("Close the card", c.Close, key(fyne.KeyEscape), key(fyne.KeySpace)),
	}
}

// FocusGained implements fyne.Focusable.
func (c *Card) FocusGained() {
	c.keyboard = true
	c.Sheet.Ring(c.cursor)
}

// FocusLost implements fyne.Focusable.
func (c *Card) FocusLost() { c.Sheet.Ring(-1) }

// AcceptsTab implements fyne.Tabbable.
func (c *Card) AcceptsTab() bool { return true }

// TypedRune implements fyne.Focusable. Typing on a field edits it.
func (c *Card) TypedRune(r rune) {
	if field, ok := c.page.fields[c.cursor]; !c.keys.HoldsRune(r) && ok && r != ' ' {
		c.edit(field)
		c.Input.TypedRune(r)
	}
}

// TypedKey implements fyne.Focusable.
func (c *Card) TypedKey(event *fyne.KeyEvent) { c.TypedChord(kit.KeyChord(event)) }

// TypedShortcut implements fyne.Shortcutable.
func (c *Card) TypedShortcut(shortcut fyne.Shortcut) { c.TypedChord(kit.ShortcutChord(shortcut)) }

// TypedChord implements kit.ChordTaker.
func (c *Card) TypedChord(chord kit.Chord) {
	if !c.keys.HoldsChord(chord) && !c.Keys().Run(chord) {
		kit.Dispatch(c, chord)
	}
}

// CreateRenderer implements fyne.Widget.
func (c *Card) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewRenderer(func() fyne.Size { return fyne.Size{} }, func() []fyne.CanvasObject {
		size, button := c.Size(), c.close.MinSize()
		// The scroll bar gets the right margin.
		kit.Place(c.scroll, fyne.NewPos(padding-bleed, padding), size.SubtractWidthHeight(padding-bleed+2, 2*padding))
		kit.Place(c.close, fyne.NewPos(size.Width-button.Width-6, 8), button)
		return slices.Concat(softShadow(size), kit.Raised(fyne.Position{}, size), []fyne.CanvasObject{c.scroll, c.close})
	})
}

// softShadow sets the card off from the nodes below it, which are boxes too.
func softShadow(size fyne.Size) (layers []fyne.CanvasObject) {
	shadow := kit.Colors().Shadow
	for reach := float32(3); reach <= 9; reach += 3 {
		layer := &canvas.Rectangle{FillColor: scene.Fade(shadow, shadow.A/5), CornerRadius: 8 + reach}
		layers = append(layers, sheet.Place(layer, scene.XYWH(0, 3, size.Width, size.Height).Grow(reach)))
	}
	return layers
}

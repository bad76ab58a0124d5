package diagram

import (
	"image"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/view"
)

const shop = `[~] Shop @ana
  - [~] Design @ben
    - [x] #logo: Logo &art
    - [ ] Colours (S) &art
  - [ ] Pay https://example.org/pay
    " Cards first,
    " invoices later.
    | [ ] Hosted (S) :#logo
    | [?] Own (L)
  - [ ] Basket (S)
`

// harness plays the window's part: it keeps the text and the caret.
type harness struct {
	*Pane
	t      testing.TB
	window fyne.Window
	time   *clockwork.FakeClock
	posted chan func() // by the builder
	later  chan func() // by anything else

	text     string
	line     int // of the caret
	wentTo   int
	edits    []Edit
	undo     []string // the text before each step that is not undone
	refusals []string
	links    []string
}

func open(t testing.TB, text string) *harness {
	app := test.NewTempApp(t)
	app.Settings().SetTheme(kit.Theme{Appearance: kit.AlwaysLight})
	clock := clockwork.NewFakeClock()
	h := &harness{Pane: newPane(clock), t: t, time: clock, posted: make(chan func(), 1)}
	h.Post = func(run func()) { h.posted <- run }
	h.OnSelect = func(line int) { h.line = line }
	h.OnGoTo = func(line int) { h.wentTo = line }
	h.OnRefused = func(message string) { h.refusals = append(h.refusals, message) }
	h.OnOpenLink = func(address string) { h.links = append(h.links, address) }
	h.OnEdit = h.takeEdit
	h.Text = func() string { return h.text }
	h.SelectedLines = func() (int, int) { return h.line, h.line }
	h.OnUndo = func() {
		last := len(h.undo) - 1
		h.send(h.undo[last])
		h.undo = h.undo[:last]
	}
	h.MenuRows = func(place command.Place) command.List {
		return append(h.Menus.NodeCommands(),
			command.New("Add Child", h.Labels.AddChild).When(h.canEdit).In(command.NodeMenu),
			command.New("Add Sibling", h.Labels.AddSibling).When(h.canEdit).In(command.NodeMenu),
			command.New("Fold Everything", func() { h.Folds.By(plan.FoldAll) }).In(command.DiagramMenu),
		).For(place)
	}
	h.later = make(chan func(), 64)
	kit.UsePost(func(run func()) { h.later <- run })
	h.window = test.NewTempWindow(t, h.Pane)
	h.window.SetPadded(false)
	h.window.Resize(fyne.NewSize(900, 600))
	h.SetEditable(true)
	h.setText(text)
	return h
}

func (h *harness) takeEdit(edit Edit) bool {
	h.edits = append(h.edits, edit)
	if edit.Base != h.text {
		return false
	}
	text := plain.Apply(h.text, edit.Edits)
	h.undo = append(h.undo, h.text)
	if edit.Caret != KeepCaret {
		h.line = 1 + strings.Count(text[:edit.Caret], "\n")
	}
	h.send(text)
	return true
}

// send hands a text over without waiting for its layout.
func (h *harness) send(text string) {
	h.text = text
	h.SetPlan(plan.Analyze(notation.Parse(text)), text)
	h.SetCaret(h.line)
}

func (h *harness) setText(text string) {
	h.send(text)
	h.settle()
}

func (h *harness) replace(old, replacement string) {
	h.t.Helper()
	if !strings.Contains(h.text, old) {
		h.t.Fatalf("the text has no %q", old)
	}
	h.setText(strings.Replace(h.text, old, replacement, 1))
}

// settle runs the UI thread until no layout is under way, and counts the layouts.
func (h *harness) settle() (layouts int) {
	for ; h.builder.busy; layouts++ {
		(<-h.posted)()
	}
	for len(h.later) > 0 {
		(<-h.later)()
		layouts += h.settle()
	}
	return layouts
}

// runUntil runs what timers and other goroutines post, until something holds.
func (h *harness) runUntil(what string, holds func() bool) {
	h.t.Helper()
	for h.settle(); !holds(); h.settle() {
		select {
		case run := <-h.later:
			run()
		case <-time.After(time.Minute):
			h.t.Fatal("waited in vain for ", what)
		}
	}
}

// menuOf is the menu that a right click on a node opens.
func (h *harness) menuOf(label string) []kit.MenuItem {
	h.t.Helper()
	kit.Focus(h.Pane)
	h.gestures.selectForMenu(h.find(label))
	return h.Menus.nodeMenu()
}

// typeText types into whatever has the keyboard, and does not wait for any layout. A line end is Enter.
func (h *harness) typeText(text string) {
	for _, r := range text {
		switch focused := h.window.Canvas().Focused(); r {
		case '\n':
			focused.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		case '\t':
			focused.TypedKey(&fyne.KeyEvent{Name: fyne.KeyTab})
		default:
			focused.TypedRune(r)
		}
	}
}

func (h *harness) clickWith(held fyne.KeyModifier, label string) {
	event := button(h.middle(label))
	event.Modifier = held
	h.MouseDown(event)
	h.MouseUp(event)
	h.settle()
}

func (h *harness) wantMarked(want string) {
	h.t.Helper()
	var labels []string
	for _, shown := range h.selection.all() {
		labels = append(labels, h.label(shown))
	}
	if got := strings.Join(labels, " "); got != want {
		h.t.Errorf("selected are %q, want %q", got, want)
	}
}

// wantStep checks that the text is a text with some replacements, made in one undo step.
func (h *harness) wantStep(before string, replacements ...string) {
	h.t.Helper()
	h.settle()
	if h.wantText(strings.NewReplacer(replacements...).Replace(before)); len(h.undo) != 1 {
		h.t.Errorf("%d undo steps, want one; refusals: %q", len(h.undo), h.refusals)
	}
}

func (h *harness) moveCaret(label string) {
	h.line = h.shown.Source(h.find(label)).Line
	h.SetCaret(h.line)
}

func (h *harness) label(shown int) string {
	if shown == none {
		return ""
	}
	return h.shown.Plan.Tree.Nodes[h.shown.Nodes[shown].Index].Label
}

func (h *harness) find(label string) int {
	h.t.Helper()
	for i := range h.shown.Nodes {
		if h.label(i) == label {
			return i
		}
	}
	h.t.Fatalf("%q is not shown", label)
	return none
}

// box is where a node is in the pane.
func (h *harness) box(label string) scene.Rect {
	h.t.Helper()
	return h.viewport.camera.project(h.shown.Nodes[h.find(label)].Box)
}

// at is a place in a node, in shares of its width and height.
func (h *harness) at(label string, across, down float32) fyne.Position {
	h.t.Helper()
	box := h.box(label)
	return fyne.NewPos(box.Min.X+across*box.Width(), box.Min.Y+down*box.Height())
}

func (h *harness) middle(label string) fyne.Position { return h.at(label, 0.5, 0.5) }

func (h *harness) handle(label string) fyne.Position {
	h.t.Helper()
	for _, part := range h.shown.Whole().Parts {
		if part.Name == view.FoldPart && part.Node == h.find(label) {
			return h.viewport.camera.toPane(part.Box.Center())
		}
	}
	h.t.Fatalf("%q has no fold handle", label)
	return fyne.Position{}
}

func (h *harness) inSight(label string) bool {
	box := h.box(label)
	return h.viewport.room().Contains(box.Min) && h.viewport.room().Contains(box.Max)
}

func button(at fyne.Position) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at, AbsolutePosition: at}, Button: desktop.MouseButtonPrimary}
}

func (h *harness) clickAt(at fyne.Position) {
	h.time.Advance(time.Second)
	h.clickAgain(at)
}

func (h *harness) clickAgain(at fyne.Position) {
	h.MouseDown(button(at))
	h.MouseUp(button(at))
	h.settle()
}

// dragTo presses the button and moves. It stays down until release.
func (h *harness) dragTo(from, to fyne.Position) {
	h.MouseDown(button(from))
	h.Dragged(&fyne.DragEvent{PointEvent: button(to).PointEvent})
}

func (h *harness) release() {
	h.MouseUp(button(h.mouse.at))
	h.DragEnd()
	h.settle()
}

// press types keys into whatever has the keyboard, which may be a menu.
func (h *harness) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		if h.window.Canvas().Focused() == nil {
			h.window.Canvas().Focus(h.Pane)
		}
		h.window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
		h.settle()
	}
}

// choose runs the item of a menu that a path of labels leads to.
func (h *harness) choose(items []kit.MenuItem, path ...string) {
	h.t.Helper()
	for _, item := range items {
		switch {
		case item.Label != path[0] || item.Disabled:
			continue
		case len(path) > 1:
			h.choose(item.Items, path[1:]...)
		default:
			item.Run()
			h.settle()
		}
		return
	}
	h.t.Fatalf("the menu has no usable %q", path[0])
}

// tap clicks a text on a sheet, through the canvas.
func (h *harness) tap(on fyne.CanvasObject, s *sheet.Sheet, label string) {
	h.t.Helper()
	for _, object := range s.Objects() {
		if text, ok := object.(*canvas.Text); ok && strings.HasPrefix(text.Text, label) {
			origin := fyne.CurrentApp().Driver().AbsolutePositionForObject(on)
			test.TapCanvas(h.window.Canvas(), origin.Add(text.Position()).AddXY(4, text.Size().Height/2))
			h.settle()
			return
		}
	}
	h.t.Fatalf("%q is not in %q", label, words(s))
}

func words(s *sheet.Sheet) string {
	var lines []string
	for _, object := range s.Objects() {
		if text, ok := object.(*canvas.Text); ok {
			lines = append(lines, text.Text)
		}
	}
	return strings.Join(lines, " ")
}

func (h *harness) frame() *image.RGBA {
	return h.surface.paint(int(h.Size().Width), int(h.Size().Height)).(*image.RGBA)
}

func (h *harness) wantShown(want string) {
	h.t.Helper()
	var labels []string
	for i := range h.shown.Nodes {
		labels = append(labels, h.label(i))
	}
	if got := strings.Join(labels, " "); got != want {
		h.t.Errorf("shown are %q, want %q", got, want)
	}
}

func (h *harness) wantSelected(want string) {
	h.t.Helper()
	if got := h.label(h.selection.Selected); got != want {
		h.t.Errorf("selected is %q, want %q", got, want)
	}
}

func (h *harness) wantText(want string) {
	h.t.Helper()
	if h.text != want {
		h.t.Errorf("the text is\n%s\nwant\n%s", h.text, want)
	}
}

// wantInPlace checks that a node's corner is where it was before a change.
func (h *harness) wantInPlace(label, labelAfter string, change func()) {
	h.t.Helper()
	before := h.box(label).Min
	change()
	if after := h.box(labelAfter).Min; !within(fyne.Position(before), fyne.Position(after), 0.1) {
		h.t.Errorf("%q jumped from %v to %v", label, before, after)
	}
}

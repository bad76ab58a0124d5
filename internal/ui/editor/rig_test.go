package editor

import (
	"errors"
	"flag"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// uiQueue holds what background work hands back, until a test runs it.
var uiQueue = make(chan func(), 64)

func TestMain(m *testing.M) {
	// The same cases on every run, unless -rapid.seed says otherwise.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	kit.UsePost(func(work func()) { uiQueue <- work })
	test.NewApp().Settings().SetTheme(kit.Theme{Appearance: kit.AlwaysLight})
	os.Exit(m.Run())
}

// await runs the work handed back until the condition holds.
func await(condition func() bool) {
	for !condition() {
		(<-uiQueue)()
	}
}

var errViewing = errors.New("viewing only")

// rig is a pane in a window, and the owner of its buffer.
type rig struct {
	*Editor
	t       testing.TB
	window  fyne.Window
	buffer  *buffer.Buffer
	closed  bool // the gate
	refused []error
}

func (r *rig) Edited(buffer.Change) {}

func (r *rig) MayEdit() error {
	if r.closed {
		return errViewing
	}
	return nil
}

func newRig(t testing.TB, marked string) *rig {
	r := &rig{Editor: New(), t: t}
	r.OnRefused = func(err error) { r.refused = append(r.refused, err) }
	r.OnChord = command.List{ // as the window's menus have them
		command.New("", r.Outline.Indent, command.Key(fyne.KeyTab)), command.New("", r.Outline.Outdent, command.Shift(fyne.KeyTab)),
		command.New("", r.Cut, command.Ctrl(fyne.KeyX)), command.New("", r.Copy, command.Ctrl(fyne.KeyC)),
		command.New("", r.Paste, command.Ctrl(fyne.KeyV)), command.New("", r.SelectAll, command.Ctrl(fyne.KeyA)),
		command.New("", r.Undo, command.Ctrl(fyne.KeyZ)), command.New("", r.Redo, command.Ctrl(fyne.KeyY), command.CtrlShift(fyne.KeyZ)),
	}.Run
	r.window = showInWindow(t, r.Editor)
	r.load(marked)
	r.Focus()
	return r
}

func showInWindow(t testing.TB, content fyne.CanvasObject) fyne.Window {
	window := test.NewWindow(content)
	t.Cleanup(window.Close)
	window.SetPadded(false)
	window.Resize(fyne.NewSize(600, 400))
	return window
}

// load shows a text with ‸ for the caret and ⟨ for the anchor.
func (r *rig) load(marked string) {
	caret := max(0, strings.Index(strings.Replace(marked, "⟨", "", 1), "‸"))
	anchor := strings.Index(strings.Replace(marked, "‸", "", 1), "⟨")
	if anchor < 0 {
		anchor = caret
	}
	r.buffer = buffer.New(strings.NewReplacer("‸", "", "⟨", "").Replace(marked), r)
	r.buffer.Select(buffer.Selection{Anchor: anchor, Caret: caret})
	r.SetBuffer(r.buffer)
	r.SetPlan(r.buffer.Snapshot(), notation.Parse(r.buffer.String()), nil)
}

func (r *rig) expect(want string) {
	r.t.Helper()
	s := r.buffer.Selection()
	marks := []plain.Edit{{Start: s.Caret, End: s.Caret, Text: "‸"}}
	if !s.Empty() {
		marks = append(marks, plain.Edit{Start: s.Anchor, End: s.Anchor, Text: "⟨"})
		slices.SortFunc(marks, func(a, b plain.Edit) int { return a.Start - b.Start })
	}
	if got := plain.Apply(r.buffer.String(), marks); got != want {
		r.t.Errorf("got %q, want %q", got, want)
	}
}

// keys types text into what has the keyboard, and presses keys such as <Ctrl+Left>.
func (r *rig) keys(script string) {
	for script != "" {
		text, rest, _ := strings.Cut(script, "<")
		for _, char := range text {
			r.window.Canvas().Focused().TypedRune(char)
		}
		var name string
		if name, script, _ = strings.Cut(rest, ">"); name != "" {
			press(r.window.Canvas().Focused(), name)
		}
	}
}

// press sends Shift as a shortcut too, since the test driver holds no modifiers.
func press(focused fyne.Focusable, name string) {
	parts := strings.Split(name, "+")
	key, mod := fyne.KeyName(parts[len(parts)-1]), fyne.KeyModifier(0)
	for _, part := range parts[:len(parts)-1] {
		mod |= map[string]fyne.KeyModifier{"Ctrl": kit.Ctrl, "Shift": kit.Shift, "Alt": kit.Alt}[part]
	}
	if mod == 0 {
		focused.TypedKey(&fyne.KeyEvent{Name: key})
	} else {
		focused.(fyne.Shortcutable).TypedShortcut(&desktop.CustomShortcut{KeyName: key, Modifier: mod})
	}
}

func picture(a *area) *image.RGBA {
	size := a.geometry().size
	return a.frame(size.X, size.Y).(*image.RGBA)
}

// before is the point just behind the start of the first match of a text.
func (r *rig) before(text string) fyne.Position {
	at, height := r.area.cellAt(strings.Index(r.buffer.String(), text))
	return at.AddXY(1, height/2)
}

func (r *rig) mouseDown(at fyne.Position, mod fyne.KeyModifier) {
	r.area.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary, Modifier: mod})
}

func (r *rig) dragTo(at fyne.Position) {
	r.area.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: at}})
}

func (r *rig) topLine() string {
	return r.buffer.Snapshot().Line(r.area.view.top.line + round(r.area.view.top.into))
}

package ui

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
	"werkbaum/test/plangen"
)

var (
	long       = flag.Bool("long", false, "let the monkey run for some minutes")
	monkeySeed = flag.Uint64("seed", 1, "the seed of the monkey's first run")
)

// monkey presses, clicks, drags and resizes at random. It takes its keys and
// commands from the table, so it tries new ones as they are added.
type monkey struct {
	*rig
	*rand.Rand
	closed bool
	trail  []string // what it has done
}

func TestAMonkeyNeitherCrashesTheWindowNorLosesText(t *testing.T) {
	runs, steps := uint64(2), 250
	if *long {
		runs, steps = 60, 1500
	}
	defer i18n.Use("en")
	// Neither another program nor the desktop can be reached.
	t.Setenv("PATH", "")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+os.DevNull)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for seed := *monkeySeed; seed < *monkeySeed+runs; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			i18n.Use("en")
			m := &monkey{Rand: rand.New(rand.NewPCG(seed, 0))}
			m.start(t, newProfile(t, plangen.Realistic(25, seed, true)), workspace.Document("plan"))
			defer m.tellTrail()
			for range steps {
				m.step()
			}
			m.endAndCheck()
		})
	}
}

func (m *monkey) start(t *testing.T, profile *store.Profile, target workspace.Target) {
	m.rig, m.closed = newRigOn(t, profile, target), false
	m.frame.SetOnClosed(func() { m.closed = true })
}

func (m *monkey) tellTrail() {
	if problem := recover(); problem != nil {
		m.t.Errorf("panic: %v\n%s", problem, debug.Stack())
	}
	if m.t.Failed() {
		m.t.Logf("after %d steps, the last of which were:\n%s", len(m.trail), strings.Join(m.trail[max(0, len(m.trail)-15):], "\n"))
	}
}

func (m *monkey) note(what ...any) { m.trail = append(m.trail, fmt.Sprint(what...)) }

func pick[T any](m *monkey, from ...T) T { return from[m.IntN(len(from))] }

func (m *monkey) step() {
	if m.frame.Canvas().Focused() == nil {
		m.panes.regainFocus() // as the next key would
	}
	pick(m, m.pressKey, m.pressKey, m.pressKey, m.pressKey, m.typeRunes, m.typeRunes, m.runCommand, m.click, m.click, m.drag, m.dragDivider, m.scroll, m.resize)()
	pumped := false
	m.Post(func() { pumped = true })
	m.until("what was posted", func() bool { return pumped })
	if m.closed { // the next start finds the sizes and settings that it left
		m.endAndCheck()
		m.start(m.t, m.Profile, workspace.LastActive())
	}
	if m.IntN(4) == 0 {
		m.settle()
	}
	m.inspect()
	m.leaveDialog()
}

// leaveDialog closes whatever could take a path or an address, so that the monkey
// stays in its profile and off the network. Other dialogs it leaves now and then.
func (m *monkey) leaveDialog() {
	harmless := []string{"", i18n.T("prompt.lineTitle"), i18n.T("prompt.idTitle"), i18n.T("prompt.nameTitle")}
	for dialog := m.dialog(); dialog != nil; dialog = m.dialog() {
		hasField := false
		visit(dialog, fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
			_, isField := object.(*kit.Entry)
			hasField = hasField || isField
		})
		if (!hasField || slices.Contains(harmless, dialog.Title)) && m.IntN(6) > 0 {
			return
		}
		dialog.Close()
	}
}

func (m *monkey) pressKey() {
	chords := []kit.Chord{key(fyne.KeyEscape), key(fyne.KeyReturn), key(fyne.KeyF6), key(fyne.KeyF6)}
	for _, c := range slices.Concat(m.commands.menus, m.commands.local).Flat() {
		chords = append(chords, c.Keys...)
	}
	chord := pick(m, chords...)
	if _, takes := m.frame.Canvas().Focused().(fyne.Shortcutable); takes {
		m.note("key ", chord)
		m.press(chord)
	}
}

func (m *monkey) typeRunes() {
	text := pick(m, "a", " ", "Größe 漢字🎉", "- ", "| ", "[x] ", "#id ", ":#", " @", " &", "(M)", "---", `" `, "%%", `\`, "> ", "!!!", "3", "שלום")
	m.note("type ", text)
	for _, letter := range text {
		if focused := m.frame.Canvas().Focused(); focused != nil {
			focused.TypedRune(letter)
		}
	}
}

func (m *monkey) runCommand() {
	if c := pick(m, m.commands.all()...); c.Enabled() && m.frame.Canvas().Overlays().Top() == nil {
		m.note("run ", c.Label)
		c.Run()
	}
}

func (m *monkey) resize() {
	size := fyne.NewSize(pick[float32](m, 0, 1, 40, 200, 500, 900, 900), pick[float32](m, 0, 1, 40, 150, 300, 600, 600))
	m.note("resize ", size)
	m.frame.Resize(size)
	m.frame.Canvas().(test.WindowlessCanvas).Resize(size) // as a tiling window manager does, whatever the least size is
}

func (m *monkey) point() fyne.Position {
	size := m.frame.Canvas().Size()
	return fyne.NewPos(m.Float32()*size.Width, m.Float32()*size.Height)
}

// under finds the topmost object of a kind at a point, as Fyne does.
func under[T any](m *monkey, at fyne.Position) (target T, event fyne.PointEvent, found bool) {
	visit(cmp.Or(m.frame.Canvas().Overlays().Top(), m.frame.Content()), fyne.Position{}, func(object fyne.CanvasObject, corner fyne.Position) {
		inside := at.Subtract(corner)
		if one, ok := object.(T); ok && inside.X >= 0 && inside.Y >= 0 && inside.X < object.Size().Width && inside.Y < object.Size().Height {
			target, event, found = one, fyne.PointEvent{AbsolutePosition: at, Position: inside}, true
		}
	})
	return target, event, found
}

func visit(object fyne.CanvasObject, parent fyne.Position, each func(fyne.CanvasObject, fyne.Position)) {
	if !object.Visible() {
		return
	}
	corner := parent.Add(object.Position())
	each(object, corner)
	var children []fyne.CanvasObject
	switch object := object.(type) {
	case *fyne.Container:
		children = object.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(object).Objects()
	}
	for _, child := range children {
		visit(child, corner, each)
	}
}

func (m *monkey) click() {
	at, button := m.point(), pick(m, desktop.MouseButtonPrimary, desktop.MouseButtonPrimary, desktop.MouseButtonSecondary)
	modifier, times := pick(m, 0, 0, kit.Ctrl, kit.Shift), pick(m, 1, 1, 2)
	m.note("click ", at, " button ", button, " with ", modifier, " times ", times)
	if target, event, found := under[desktop.Hoverable](m, at); found {
		target.MouseIn(&desktop.MouseEvent{PointEvent: event})
		defer target.MouseOut()
	}
	for range times {
		if target, event, found := under[desktop.Mouseable](m, at); found {
			target.MouseDown(&desktop.MouseEvent{PointEvent: event, Button: button, Modifier: modifier})
			target.MouseUp(&desktop.MouseEvent{PointEvent: event, Button: button, Modifier: modifier})
		}
		if target, event, found := under[fyne.Tappable](m, at); found && button == desktop.MouseButtonPrimary {
			target.Tapped(&event)
		}
		if target, event, found := under[fyne.SecondaryTappable](m, at); found && button == desktop.MouseButtonSecondary {
			target.TappedSecondary(&event)
		}
		m.leaveDialog()
	}
}

func (m *monkey) drag() { m.dragFrom(m.point()) }

func (m *monkey) dragDivider() {
	grip := m.panes.split.Objects[2]
	m.dragFrom(m.App.Driver().AbsolutePositionForObject(grip).AddXY(grip.Size().Width/2, grip.Size().Height/2))
}

func (m *monkey) dragFrom(from fyne.Position) {
	target, event, found := under[fyne.Draggable](m, from)
	if !found {
		return
	}
	m.note("drag from ", from)
	pressed := &desktop.MouseEvent{PointEvent: event, Button: desktop.MouseButtonPrimary, Modifier: pick(m, 0, 0, kit.Shift)}
	if mouse, ok := target.(desktop.Mouseable); ok {
		mouse.MouseDown(pressed)
		defer mouse.MouseUp(pressed)
	}
	for range 3 {
		by := fyne.NewDelta(float32(m.NormFloat64()*250), float32(m.NormFloat64()*250))
		event.Position, event.AbsolutePosition = event.Position.Add(by), event.AbsolutePosition.Add(by)
		target.Dragged(&fyne.DragEvent{PointEvent: event, Dragged: by})
		if m.IntN(8) == 0 {
			m.pressKey() // with the button still down
			m.leaveDialog()
		}
	}
	target.DragEnd()
}

func (m *monkey) scroll() {
	if target, event, found := under[fyne.Scrollable](m, m.point()); found {
		m.note("scroll at ", event.AbsolutePosition)
		target.Scrolled(&fyne.ScrollEvent{PointEvent: event, Scrolled: fyne.NewDelta(pick[float32](m, 0, 0, 25, -900), pick[float32](m, 25, -25, 900, -9000))})
	}
}

// inspect paints every raster as Fyne would, and checks that every size is a number.
func (m *monkey) inspect() {
	for _, layer := range append([]fyne.CanvasObject{m.frame.Content()}, m.frame.Canvas().Overlays().List()...) {
		visit(layer, fyne.Position{}, func(object fyne.CanvasObject, at fyne.Position) {
			size := object.Size()
			if sum := float64(size.Width + size.Height + at.X + at.Y); math.IsNaN(sum) || math.IsInf(sum, 0) {
				m.t.Fatalf("a %T has the size %v at %v", object, size, at)
			}
			if raster, ok := object.(*canvas.Raster); ok {
				raster.Generator(int(size.Width), int(size.Height))
			}
		})
	}
}

func (m *monkey) endAndCheck() {
	if !m.closed {
		m.settle()
	}
	m.end()
	stored, err := m.Profile.Load(m.front.state.ID)
	// A new document is stored only once it has a text.
	if shown := m.front.text().String(); stored.Text != shown || err != nil && !errors.Is(err, store.ErrNotFound) {
		m.t.Errorf("the profile has %q (%v), the window %q", stored.Text, err, shown)
	}
}

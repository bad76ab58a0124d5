package ui

import (
	"sync"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
	"werkbaum/internal/workspace/workspacetest"
)

// rig is a window on Fyne's test driver, over a real profile.
type rig struct {
	*Window
	t       *testing.T
	loop    *workspacetest.Loop
	end     func()
	started [][]string // the arguments of the windows that it asked for
}

func newProfile(t *testing.T, text string) *store.Profile {
	t.Setenv("HOME", t.TempDir()) // where the file dialog starts
	profile := storetest.New(t, store.Options{})
	storetest.Add(t, profile, "plan", text)
	return profile
}

func newRig(t *testing.T, profile *store.Profile) *rig {
	t.Helper()
	return newRigOn(t, profile, workspace.Document("plan"))
}

func newRigOn(t *testing.T, profile *store.Profile, target workspace.Target) *rig {
	t.Helper()
	clock := clockwork.NewRealClock()
	space, err := workspace.Start(profile, clock, target)
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{t: t, loop: workspacetest.NewLoop()}
	r.Window = New(Config{
		App: test.NewTempApp(t), Profile: profile, Workspace: space, Clock: clock, Post: r.loop.Post,
		UseAppearance: func(a kit.Appearance) { fyne.CurrentApp().Settings().SetTheme(kit.Theme{Appearance: a}) },
		StartWindow: func(args ...string) error {
			r.loop.Post(func() { r.started = append(r.started, args) })
			return nil
		},
	})
	r.end = sync.OnceFunc(func() {
		if err := r.Shutdown(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(r.end)
	r.until("the list", func() bool { return len(space.List()) > 0 })
	r.settle()
	return r
}

func (r *rig) until(what string, condition func() bool) {
	r.t.Helper()
	r.loop.Until(r.t, what, condition)
}

// settle waits until the text is read and stored.
func (r *rig) settle() {
	r.t.Helper()
	r.until("the window to settle", func() bool {
		state := r.Workspace.State()
		return r.front.reading.text == r.Workspace.Buffer().Snapshot() && r.front.switching == 0 && !state.Opening && state.Storage == workspace.Stored
	})
}

func (r *rig) press(chords ...kit.Chord) {
	for _, chord := range chords {
		focused := r.frame.Canvas().Focused()
		if chord.Mod == 0 {
			focused.TypedKey(&fyne.KeyEvent{Name: chord.Key})
		} else {
			focused.(fyne.Shortcutable).TypedShortcut(&desktop.CustomShortcut{KeyName: chord.Key, Modifier: chord.Mod})
		}
	}
}

func (r *rig) typeText(text string) {
	for _, letter := range text {
		if letter == '\n' {
			r.press(kit.Key(fyne.KeyReturn))
		} else {
			r.frame.Canvas().Focused().TypedRune(letter)
		}
	}
}

// run runs a command by its name in the palette.
func (r *rig) run(name string) {
	r.press(ctrlShift(fyne.KeyP))
	r.typeText(name + "\n")
}

// dialog returns the dialog on top, or nil.
func (r *rig) dialog() *kit.Dialog {
	dialog, _ := r.frame.Canvas().Overlays().Top().(*kit.Dialog)
	return dialog
}

func (r *rig) untilDialog(title string) {
	r.t.Helper()
	r.until("the dialog "+title, func() bool { return r.dialog() != nil && r.dialog().Title == title })
}

// tap presses a button of the dialog on top, once it is usable.
func (r *rig) tap(text string) {
	r.t.Helper()
	r.until("the button "+text, func() bool {
		if r.dialog() == nil {
			return false
		}
		for _, button := range append(r.dialog().Aside, r.dialog().Buttons...) {
			if button.Text == text && !button.Inactive {
				button.Tapped(nil)
				return true
			}
		}
		return false
	})
}

func (r *rig) untilText(want string) {
	r.t.Helper()
	r.until("the text "+want, func() bool { return r.Workspace.Buffer().String() == want })
	r.settle()
}

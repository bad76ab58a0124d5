//go:build cgo

// Package native puts the window on a real display. It is the only package
// that needs cgo.
package native

import (
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/driver"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/jonboulle/clockwork"

	"werkbaum"
	"werkbaum/assets"
	"werkbaum/internal/format"
	"werkbaum/internal/host"
	"werkbaum/internal/store"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

var (
	errNoDisplay   = errors.New("cannot open a window: there is no display (see 'werkbaum --help' for the commands that need none)")
	errDisplayLost = errors.New("the connection to the display was lost")
	errNoOpenGL    = errors.New("cannot open a window: the display offers no OpenGL 2")
)

// displayLost is set once the display has gone away under an open window.
var displayLost atomic.Bool

// Display is the system's display. Its methods belong to the main goroutine.
type Display struct{}

// Connect tells whether a window can be had. Left to itself, Fyne would log the failure and then panic.
func (Display) Connect() (err error) {
	// The toolkit logs what users can do nothing about, such as a locale it does not know.
	log.SetOutput(io.Discard)
	// Fyne waits for this before it measures its first word. Connecting takes about as long.
	go typeset.ReadSystemFonts()
	defer func() {
		if recover() != nil {
			err = errNoDisplay
		}
	}()
	// On macOS GLFW would change into the bundle, and relative paths would then mean other files.
	glfw.InitHint(glfw.CocoaChdirResources, glfw.False)
	if glfw.Init() != nil {
		return errNoDisplay
	}
	glfw.GetPrimaryMonitor() // Init keeps quiet about a missing display, and this then panics
	joinDesktop()
	// The class is how a task bar finds the window's launcher entry.
	glfw.WindowHintString(glfw.X11ClassName, werkbaum.About().ID)
	glfw.WindowHintString(glfw.X11InstanceName, "werkbaum")
	// Fyne uses neither buffer, and would clear one for each frame.
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	return nil
}

// Start is what a window opens.
type Start struct {
	Profile *store.Profile
	Target  workspace.Target
	// SiblingArgs start another window like this one.
	SiblingArgs []string
	// Import is another program's file to start with the preview of, if any.
	Import  string
	Reading format.ReadOptions
}

// Run shows the window until it is closed.
func (Display) Run(start Start) (err error) {
	// Most of the heap is fonts and scenes, which hold few pointers and are cheap to collect around.
	debug.SetGCPercent(35)
	clock := clockwork.NewRealClock()
	crashLog, _ := host.CatchCrashes(clock.Now())  // without a log, a crash still goes to standard error
	last, _ := start.Profile.Settings.LastActive() // only a convenience
	space, err := workspace.Start(start.Profile, clock, start.Target)
	var damage error
	if errors.Is(err, store.ErrDamaged) { // Only a window can offer the repair.
		damage = err
		space, err = workspace.Start(start.Profile, clock, workspace.New())
	} else if entry, _ := start.Profile.Entry(last); entry.State == store.Damaged {
		damage = entry.Problem // Otherwise another document would take its place without a word.
	}
	if err != nil {
		return err
	}
	var events loop
	// The text is stored or rescued on every way out, also a panic on this thread.
	defer func() {
		if displayLost.Load() {
			_, err = recover(), errors.Join(errDisplayLost, err)
		}
		err = errors.Join(err, space.Shutdown())
	}()
	catchLostDisplay()
	application := newApp()
	look, files := followSystem(application, events.post), findChooser()
	window := ui.New(ui.Config{
		App: application, Profile: start.Profile, Workspace: space, Clock: clock, Post: events.post, CrashLog: crashLog, Damage: damage,
		Import: start.Import, Reading: start.Reading,
		UseAppearance: look.choose, SystemChooser: files, Printer: files.print,
		StartWindow: func(args ...string) error { return host.StartAgain(slices.Concat(start.SiblingArgs, args)...) },
	})
	events.endWith(application, window.Frame())
	application.Lifecycle().SetOnStarted(func() {
		look.started()
		files.standAbove(window.Frame())
		adaptKeyboard(window.Frame(), events.post)
		hastenInput(events.post)
	})
	defer func() {
		events.ending.Store(true)
		space.Attach(nil, nil) // There may be no display left to tell.
		err = errors.Join(err, window.Shutdown())
	}()
	return showAndRun(application, window.Frame())
}

// ShowError shows an error in a window of its own.
func (d Display) ShowError(cause error) error {
	if err := d.Connect(); err != nil {
		return err
	}
	if fyne.CurrentApp() != nil {
		// The toolkit runs once in a process.
		return host.StartAgain("--show-error", fmt.Sprint(cause))
	}
	application := newApp()
	var events loop
	look := followSystem(application, events.post)
	look.choose(kit.FollowSystem)
	window := ui.NewErrorWindow(application, cause)
	events.endWith(application, window)
	application.Lifecycle().SetOnStarted(look.started)
	return showAndRun(application, window)
}

func newApp() fyne.App {
	about := werkbaum.About()
	app.SetMetadata(fyne.AppMetadata{
		ID: about.ID, Name: about.Name, Version: about.Version, Release: true,
		Icon:       fyne.NewStaticResource("icon.png", assets.Icon),
		Migrations: map[string]bool{"fyneDo": true},
	})
	application := app.NewWithID(about.ID)
	dropStopHook(application)
	return application
}

func showAndRun(application fyne.App, window fyne.Window) error {
	window.Show()
	if !exists(window) {
		return errNoOpenGL
	}
	application.Run()
	return nil
}

// exists tells whether the system has made the window; Fyne only logs it if not.
func exists(window fyne.Window) bool {
	made := true
	if native, ok := window.(driver.NativeWindow); ok {
		native.RunNative(func(context any) {
			switch context {
			case driver.X11WindowContext{}, driver.WindowsWindowContext{}, driver.MacWindowContext{}:
				made = false
			}
		})
	}
	return made
}

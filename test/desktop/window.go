package desktop

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// Window is one window process of the program.
type Window struct {
	Process *os.Process
	ID      string // of the X window

	desktop *Desktop
	started *Process // nil if another window started it
}

// Open starts a window and waits until it is on the screen. The test fails if
// the window ever writes to its standard error, or outlives SIGTERM at the end.
func (d *Desktop) Open(args ...string) *Window {
	d.t.Helper()
	return d.OpenWith(d.Command(d.Program, args...))
}

// OpenWith is Open for a command that becomes the program by exec.
func (d *Desktop) OpenWith(cmd *exec.Cmd) *Window {
	d.t.Helper()
	log, err := os.Create(filepath.Join(d.t.TempDir(), "stderr"))
	d.check(err)
	d.t.Cleanup(func() {
		d.check(log.Close())
		if messages, err := os.ReadFile(log.Name()); err != nil || len(messages) > 0 {
			d.t.Errorf("%s wrote to standard error (%v):\n%s", cmd, err, messages)
		}
	})
	cmd.Stderr = log
	w := &Window{desktop: d, started: d.Spawn(cmd)}
	w.Process = cmd.Process
	d.t.Cleanup(func() { w.started.End(syscall.SIGTERM) })
	d.Wait("a window", func() bool {
		if w.started.hasEnded() {
			d.t.Fatalf("%s ended: %s", cmd, cmd.ProcessState)
		}
		ids := d.search("--pid", strconv.Itoa(cmd.Process.Pid))
		if len(ids) > 0 {
			w.ID = ids[0]
		}
		return w.ID != ""
	})
	return w
}

// Adopt waits for a window other than the known ones, which one of them has started.
func (d *Desktop) Adopt(known ...*Window) *Window {
	d.t.Helper()
	w := &Window{desktop: d}
	d.Wait("a further window", func() bool {
		for _, id := range d.search("--name", "Werkbaum$") {
			if !slices.ContainsFunc(known, func(other *Window) bool { return other.ID == id }) {
				w.ID = id
			}
		}
		return w.ID != ""
	})
	pid, err := strconv.Atoi(d.Xdotool("getwindowpid", w.ID))
	d.check(err)
	w.Process, err = os.FindProcess(pid)
	d.check(err)
	d.t.Cleanup(func() {
		_ = w.Process.Kill() // fails only if it has ended
		d.Wait("the window to go", func() bool { return w.Title() == "" })
	})
	return w
}

func (d *Desktop) search(by ...string) []string {
	found, _ := d.Command("xdotool", append([]string{"search", "--onlyvisible"}, by...)...).Output() // fails when there is none
	return strings.Fields(string(found))
}

// Title returns the window's title, or nothing once it is gone.
func (w *Window) Title() string {
	title, _ := w.desktop.Command("xdotool", "getwindowname", w.ID).Output()
	return strings.TrimSpace(string(title))
}

// WaitTitle waits for the title that starts with a name and perhaps a state, as in "Plan (view only)".
func (w *Window) WaitTitle(want string) {
	w.desktop.t.Helper()
	w.desktop.WaitFor("the title", want+" — Werkbaum", w.Title)
}

// Screenshot returns what the window shows, which is nothing before it is on the screen.
func (w *Window) Screenshot() image.Image {
	shot, _ := w.desktop.Command("import", "-window", w.ID, "png24:-").Output()
	picture, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		return image.NewNRGBA(image.Rectangle{})
	}
	return picture
}

// Activate brings the window to the front and gives it the keyboard.
func (w *Window) Activate() {
	w.desktop.t.Helper()
	w.desktop.WaitFor("the window to be active", w.ID, func() string {
		active, _ := w.desktop.Command("xdotool", "getwindowfocus").Output() // fails while none is
		id := strings.TrimSpace(string(active))
		if id != w.ID {
			w.desktop.Xdotool("windowactivate", w.ID)
		}
		return id
	})
}

// Type types text into the window with real key presses.
func (w *Window) Type(text string) {
	w.desktop.t.Helper()
	w.Activate()
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			w.desktop.Xdotool("key", "Return")
		}
		w.desktop.Xdotool("type", "--delay", "8", "--", line)
	}
}

// Press presses chords, named as xdotool names them: "ctrl+shift+p", "Return".
func (w *Window) Press(chords ...string) {
	w.desktop.t.Helper()
	w.Activate()
	w.desktop.Xdotool(append([]string{"key", "--delay", "8"}, chords...)...)
}

// Command runs a command by its name in the palette.
func (w *Window) Command(name string) {
	w.desktop.t.Helper()
	w.Press("ctrl+shift+p")
	w.Type(name + "\n")
}

// MoveTo puts the pointer at a position in the window.
func (w *Window) MoveTo(x, y int) {
	w.desktop.t.Helper()
	w.Activate()
	w.desktop.Xdotool("mousemove", "--window", w.ID, strconv.Itoa(x), strconv.Itoa(y))
}

// Click clicks a button (1 is the left one) at a position in the window.
func (w *Window) Click(button, x, y int) {
	w.desktop.t.Helper()
	w.MoveTo(x, y)
	w.desktop.Xdotool("click", strconv.Itoa(button))
}

// Drag drags with the left button from one position in the window to another.
func (w *Window) Drag(fromX, fromY, toX, toY int) {
	w.desktop.t.Helper()
	const steps = 6
	w.MoveTo(fromX, fromY)
	w.desktop.Xdotool("mousedown", "1")
	for step := 1; step <= steps; step++ {
		w.MoveTo(fromX+(toX-fromX)*step/steps, fromY+(toY-fromY)*step/steps)
	}
	w.desktop.Xdotool("mouseup", "1")
}

// WaitText waits until the text pane shows a text, which it reads by copying
// all of it. The caret is at the end afterwards.
func (w *Window) WaitText(want string) {
	w.desktop.t.Helper()
	w.desktop.SetClipboard("nothing copied yet")
	w.desktop.WaitFor("the text in the window", want, func() string {
		w.Press("ctrl+a", "ctrl+c", "ctrl+End")
		return w.desktop.Clipboard("UTF8_STRING")
	})
}

// Quit closes the window with Ctrl+Q and expects a clean exit.
func (w *Window) Quit() {
	w.desktop.t.Helper()
	w.Press("ctrl+q")
	w.WaitExit()
}

// WaitEnd waits until the process has ended, in whatever way.
func (w *Window) WaitEnd() { w.started.WaitEnd() }

// WaitExit waits for the process to end cleanly.
func (w *Window) WaitExit() {
	w.desktop.t.Helper()
	if state := w.started.WaitEnd(); !state.Success() {
		w.desktop.t.Fatalf("%s: %s", w.started.cmd, state)
	}
}

// Signal sends the process a signal.
func (w *Window) Signal(signal syscall.Signal) {
	w.desktop.t.Helper()
	w.desktop.check(w.Process.Signal(signal))
}

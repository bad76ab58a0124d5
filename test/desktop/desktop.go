// Package desktop runs the real program in real windows for tests and
// benchmarks: an X server, a window manager, and xdotool for keys and pointer.
package desktop

import (
	"bytes"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is how long a condition may take on a very busy machine.
const patience = 60 * time.Second

// Desktop is a display of its own, with a fresh home and profile.
type Desktop struct {
	Program string
	Home    string
	Profile string
	Display string
	Env     []string // of every process started from now on

	t      testing.TB
	server *Process // of the display
}

// Build compiles programs into dir, as the Makefile does.
func Build(dir string, packages ...string) error {
	args := append([]string{"build", "-tags", "no_animations,no_emoji", "-o", dir}, packages...)
	if output, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("building: %w\n%s", err, output)
	}
	return nil
}

// Start brings a desktop up until the test ends.
func Start(t testing.TB, program string) *Desktop {
	t.Helper()
	if runtime.GOOS != "linux" || !build.Default.CgoEnabled {
		t.Skip("real windows are tested under Xvfb, on Linux and with cgo")
	}
	home := t.TempDir()
	d := &Desktop{Program: program, Home: home, Profile: filepath.Join(home, "profile"), t: t}
	d.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "WERKBAUM_PROFILE=" + d.Profile,
		"LANG=C.UTF-8", "LANGUAGE=en", "FYNE_SCALE=1",
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(home, "no-bus"), // or the user's own would be found
		// Shaders and the font index are slow to make, and the same for every test.
		"XDG_CACHE_HOME=" + filepath.Join(filepath.Dir(program), "cache"),
	}
	d.startDisplay()
	return d
}

// RestartDisplay takes the display from under its windows, and starts another.
func (d *Desktop) RestartDisplay() {
	d.server.End(syscall.SIGTERM)
	d.startDisplay()
}

func (d *Desktop) startDisplay() {
	server, display := d.SpawnServer(d.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset"))
	d.server, d.Display = server, ":"+display
	d.Env = append(d.Env, "DISPLAY="+d.Display)
	d.Spawn(d.Command("openbox", "--sm-disable"))
	d.Wait("the window manager", func() bool { return d.Command("xdotool", "get_num_desktops").Run() == nil })
}

// Command prepares a process on this desktop.
func (d *Desktop) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Dir = d.Env, d.Home
	return cmd
}

// Run runs a command of the program with some standard input, and returns its output.
func (d *Desktop) Run(input string, args ...string) string {
	d.t.Helper()
	cmd := d.Command(d.Program, args...)
	cmd.Stdin = strings.NewReader(input)
	return d.output(cmd)
}

// NewDocument stores a document and returns its id.
func (d *Desktop) NewDocument(name, text string) string {
	d.t.Helper()
	return strings.TrimSpace(d.Run(text, "docs", "new", name))
}

// WaitStored waits until the profile holds that text for a document.
func (d *Desktop) WaitStored(doc, want string) {
	d.t.Helper()
	d.WaitFor("the stored text of "+doc, want, func() string {
		text, _ := d.Command(d.Program, "docs", "cat", doc).CombinedOutput() // an error shows as the text
		return string(text)
	})
}

// Wait polls until a condition holds.
func (d *Desktop) Wait(what string, holds func() bool) {
	d.t.Helper()
	d.WaitFor(what, "true", func() string { return fmt.Sprint(holds()) })
}

// WaitFor polls until get returns want.
func (d *Desktop) WaitFor(what, want string, get func() string) {
	d.t.Helper()
	deadline := time.Now().Add(patience)
	poll := time.NewTicker(20 * time.Millisecond)
	defer poll.Stop()
	for got := get(); got != want; got = get() {
		if time.Now().After(deadline) {
			d.t.Fatalf("waiting for %s:\n got %q\nwant %q", what, got, want)
		}
		<-poll.C
	}
}

// Xdotool runs xdotool and returns its output.
func (d *Desktop) Xdotool(args ...string) string {
	d.t.Helper()
	return strings.TrimSpace(d.output(d.Command("xdotool", args...)))
}

// UseLayout switches the keyboard layout, as in UseLayout("de").
func (d *Desktop) UseLayout(layout string) {
	d.t.Helper()
	d.output(d.Command("setxkbmap", layout))
}

// Clipboard returns what the clipboard holds as a target such as UTF8_STRING, or nothing.
func (d *Desktop) Clipboard(target string) string {
	content, _ := d.Command("xclip", "-selection", "clipboard", "-out", "-target", target).Output() // fails while it is empty
	return string(content)
}

// SetClipboard offers a text for pasting.
func (d *Desktop) SetClipboard(text string) {
	d.t.Helper()
	cmd := d.Command("xclip", "-selection", "clipboard", "-in", "-quiet")
	cmd.Stdin = strings.NewReader(text)
	d.Spawn(cmd)
	d.Wait("the clipboard", func() bool { return d.Clipboard("UTF8_STRING") == text })
}

func (d *Desktop) output(cmd *exec.Cmd) string {
	d.t.Helper()
	var messages bytes.Buffer
	cmd.Stderr = &messages
	output, err := cmd.Output()
	if err != nil {
		d.t.Fatalf("%s: %v\n%s", cmd, err, &messages)
	}
	return string(output)
}

func (d *Desktop) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

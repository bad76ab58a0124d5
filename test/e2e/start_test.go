package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"werkbaum/test/desktop"
)

func writeFile(t *testing.T, d *desktop.Desktop, name, content string) string {
	t.Helper()
	path := filepath.Join(d.Home, name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func waitFile(d *desktop.Desktop, path, want string) {
	d.WaitFor(path, want, func() string {
		content, _ := os.ReadFile(path) // it may be yet to come
		return string(content)
	})
}

func TestAFailedStartGivesOneMessage(t *testing.T) {
	d := start(t)
	notAFolder := writeFile(t, d, "plain", "")
	for _, c := range []struct {
		env, want string
		args      []string
	}{
		{want: "missing.werkbaum", args: []string{"missing.werkbaum"}},
		{want: "cannot be written", args: []string{"--profile", filepath.Join(notAFolder, "profile")}},
		{want: "no such document", args: []string{"--doc", "Nothing"}},
		{want: "no display", env: "DISPLAY="},
		{want: "no display", env: "DISPLAY=", args: []string{"--launcher"}},
	} {
		cmd := d.Command(program, c.args...)
		cmd.Env = append(slices.Clone(cmd.Env), "LANGUAGE=", c.env) // Fyne would complain of the locale C
		output, _ := cmd.CombinedOutput()
		if message := string(output); cmd.ProcessState.ExitCode() != 2 || strings.Count(message, "\n") != 1 || !strings.Contains(message, c.want) {
			t.Errorf("%s %v: %s with\n%s\nwant exit code 2 and one line with %q", c.env, c.args, cmd.ProcessState, message, c.want)
		}
	}
}

func TestAFailedStartFromTheLauncherIsADialog(t *testing.T) {
	d := start(t)
	failing := d.Spawn(d.Command(program, "--launcher", "missing.werkbaum"))
	dialog := d.Adopt()
	dialog.WaitTitle("That did not work")
	dialog.Press("Return")
	if state := failing.WaitEnd(); state.ExitCode() != 2 {
		t.Errorf("%s, want exit code 2", state)
	}
}

func TestTheFirstStartShowsTheExampleWithTheCaretInIt(t *testing.T) {
	d := start(t)
	w := d.Open()
	w.WaitTitle("Example")
	delivered := d.Run("", "docs", "cat", "Example")
	w.Type("%% ")
	d.WaitStored("Example", "%% "+delivered)
	w.Command("Restore Original")
	d.WaitStored("Example", delivered)
}

func TestTheNextStartPointsToTheLogOfACrash(t *testing.T) {
	d := start(t)
	crashing := d.Spawn(d.Command(program))
	d.Adopt().Signal(syscall.SIGABRT)
	crashing.WaitEnd()

	w := d.Open()
	w.Press("F9", "Return") // Copy Path
	d.Wait("the path", func() bool { return d.Clipboard("UTF8_STRING") != "" })
	if log, err := os.ReadFile(d.Clipboard("UTF8_STRING")); err != nil || !strings.Contains(string(log), "goroutine") {
		t.Errorf("the log: %v\n%s", err, log)
	}
}

func TestSizeAndLanguageAreRemembered(t *testing.T) {
	d := start(t)
	w := openOn(d, "Plan", "Roof")
	w.WaitText("Roof") // while it starts, Fyne sets the size again
	d.Xdotool("windowsize", "--sync", w.ID, "930", "620")
	w.Command("Language: Deutsch")
	w.Type("!")
	d.WaitStored("Plan", "Roof!")
	w.Quit()

	w = d.Open("--new")
	w.WaitTitle("Unbenannt")
	d.Wait("the size", func() bool { return strings.Contains(d.Xdotool("getwindowgeometry", w.ID), "930x620") })
	d.Open("--new", "--lang", "en").WaitTitle("Untitled")
}

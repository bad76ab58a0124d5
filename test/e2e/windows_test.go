package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"werkbaum/internal/store/storetest"
	"werkbaum/test/desktop"
)

// These are the acceptance cases for several windows on one profile.

// openOn stores a document and opens a window on it, with the caret at the end.
func openOn(d *desktop.Desktop, name, text string) *desktop.Window {
	d.NewDocument(name, text)
	w := d.Open("--doc", name)
	w.WaitTitle(name)
	w.Press("ctrl+End")
	return w
}

// switchTo picks a document by typing, and tries until the window lists it.
func switchTo(d *desktop.Desktop, w *desktop.Window, name string) {
	d.Wait("the switch to "+name, func() bool {
		if strings.HasPrefix(w.Title(), name+" ") {
			return true
		}
		w.Press("Escape", "ctrl+p")
		w.Type(name + "\n")
		return false
	})
}

func versionTexts(t *testing.T, d *desktop.Desktop, doc string) (texts []string) {
	t.Helper()
	var versions []struct{ Version json.RawMessage }
	if err := json.Unmarshal([]byte(d.Run("", "docs", "history", doc, "--json")), &versions); err != nil {
		t.Fatal(err)
	}
	for _, v := range versions {
		texts = append(texts, d.Run("", "docs", "cat", doc, "--version", strings.Trim(string(v.Version), `"`)))
	}
	return texts
}

func waitVersion(t *testing.T, d *desktop.Desktop, doc, text string) {
	t.Helper()
	d.Wait(fmt.Sprintf("%q among the versions of %s", text, doc), func() bool { return slices.Contains(versionTexts(t, d, doc), text) })
}

func TestADocumentMadeElsewhereIsListedAndSurvives(t *testing.T) {
	d := start(t)
	a := openOn(d, "Alpha", "Alpha")
	b := d.Open("--new")
	b.Type("Barn raising")
	b.WaitTitle("Barn raising")
	d.WaitStored("Barn raising", "Barn raising")
	b.Quit()

	switchTo(d, a, "Barn raising")
	a.WaitText("Barn raising")
	switchTo(d, a, "Example")
	a.Quit()
	d.WaitStored("Barn raising", "Barn raising")
	d.WaitStored("Alpha", "Alpha")
}

func TestEachWindowKeepsItsOwnVersion(t *testing.T) {
	d := start(t)
	a, b := openOn(d, "Xeno", "Xeno"), openOn(d, "Yard", "Yard")
	a.Type(" one")
	b.Type(" two")
	a.Press("ctrl+t")
	b.Press("ctrl+t")
	waitVersion(t, d, "Xeno", "Xeno one")
	waitVersion(t, d, "Yard", "Yard two")
	a.WaitTitle("Xeno")
	b.WaitTitle("Yard")
}

// inSwitcher presses a key on a document in the list, which stays open.
func inSwitcher(w *desktop.Window, name, chord string) {
	w.Press("ctrl+p")
	w.Type(name)
	w.Press(chord)
}

func TestTypingBringsADeletedDocumentBackAndLeavingLetsItGo(t *testing.T) {
	d := start(t)
	a, b := openOn(d, "Quay", "Roof"), openOn(d, "Other", "Other")
	isListed := func(flags ...string) bool {
		return strings.Contains(d.Run("", append([]string{"docs", "list"}, flags...)...), "Quay")
	}
	inSwitcher(b, "Quay", "alt+Delete")
	a.WaitTitle("Quay (deleted elsewhere)")
	a.Type(" tiles")
	a.WaitTitle("Quay")
	d.WaitStored("Quay", "Roof tiles")
	d.Wait("it to be listed", func() bool { return isListed() })

	d.Wait("B to list it again, and delete it", func() bool {
		b.Press("Escape")
		inSwitcher(b, "Quay", "alt+Delete")
		return !isListed()
	})
	a.WaitTitle("Quay (deleted elsewhere)")
	switchTo(d, a, "Example")
	if isListed() || !isListed("--deleted") {
		t.Fatal("the document is not among the deleted ones alone")
	}

	a.Command("Recently Deleted")
	a.Press("Tab", "Tab", "Tab", "Tab", "Return") // past the preview, Erase and Close, to Restore
	a.WaitTitle("Quay")
	a.WaitText("Roof tiles")
}

func TestTheTitleFollowsARenameElsewhere(t *testing.T) {
	d := start(t)
	a, b := openOn(d, "Plan", "Roof"), openOn(d, "Other", "Other")
	inSwitcher(b, "Plan", "F2")
	b.Type("House\n")
	a.WaitTitle("House")
	a.Type("!")
	d.WaitStored("House", "Roof!")
}

func TestAViewerFollowsAndThenTakesOver(t *testing.T) {
	d := start(t)
	a := openOn(d, "Plan", "Roof")
	b := d.Open("--doc", "Plan")
	b.WaitTitle("Plan (open elsewhere)")
	a.WaitTitle("Plan")
	b.Type("typed ahead: o v e\t \n\t\n")
	b.Press("alt+v")
	b.WaitTitle("Plan (view only)")
	b.Type("refused")
	a.Type(" tiles")
	b.WaitText("Roof tiles")

	a.Type(" laid")
	a.Press("ctrl+n")
	b.WaitTitle("Plan")
	b.WaitText("Roof tiles laid")
	b.Type("!")
	d.WaitStored("Plan", "Roof tiles laid!")
}

func TestEditingAnywayMergesAndKeepsTheLoser(t *testing.T) {
	d := start(t)
	a := openOn(d, "Plan", "Roof\n  - Tiles")
	b := d.Open("--doc", "Plan")
	b.WaitTitle("Plan (open elsewhere)")
	b.Press("alt+e")
	b.WaitTitle("Plan (edited elsewhere)")
	b.Press("ctrl+Home", "End")
	b.Type(" (L)")
	a.WaitTitle("Plan (edited elsewhere)")
	a.Type(" (S)")
	d.WaitStored("Plan", "Roof (L)\n  - Tiles (S)")

	// While the file is held, both change one size without hearing of the other.
	id := strings.Fields(regexp.MustCompile(`.* Plan.*`).FindString(d.Run("", "docs", "list")))[0]
	release := storetest.Hold(t, filepath.Join(d.Profile, "docs", id+".db"))
	for w, size := range map[*desktop.Window]string{a: "M", b: "XS"} {
		w.Press("ctrl+End", "Left", "shift+Left")
		w.Type(size)
		w.WaitTitle("Plan (not saved)")
	}
	release()
	d.Wait("one text to win, and the other to be kept", func() bool {
		texts := append(versionTexts(t, d, "Plan"), d.Run("", "docs", "cat", "Plan"))
		return slices.Contains(texts, "Roof (L)\n  - Tiles (M)") && slices.Contains(texts, "Roof (L)\n  - Tiles (XS)")
	})

	b.Quit()
	a.WaitTitle("Plan")
}

func TestAStartOnAHeldDocumentAsksBeforeTheFirstKey(t *testing.T) {
	d := start(t)
	a := openOn(d, "Plan", "Roof")
	a.Type("s")
	d.WaitStored("Plan", "Roofs")
	d.NewDocument("Other", "Other")
	b := d.Open()
	b.Type("lost?")
	b.WaitTitle("Plan (open elsewhere)")
	b.Press("alt+o")
	b.Type("Other\n")
	b.WaitTitle("Other")
	b.WaitText("Other")
	d.WaitStored("Plan", "Roofs")
}

func TestKillingTheHolderHandsOverAllThatWasStored(t *testing.T) {
	d := start(t)
	a := openOn(d, "Plan", "Roof ")
	b := d.Open("--doc", "Plan")
	b.WaitTitle("Plan (open elsewhere)")
	b.Press("Escape")
	b.WaitTitle("Plan (view only)")

	b.Press("F6") // keys that stray here afterwards find the diagram, which does not type
	a.Activate()
	typist := d.Spawn(d.Command("xdotool", "type", "--delay", "15", strings.Repeat("tile.", 400)))
	d.Wait("some typing", func() bool { return strings.Contains(d.Run("", "docs", "cat", "Plan"), "tile.tile") })
	seen := d.Run("", "docs", "cat", "Plan")
	a.Signal(syscall.SIGKILL)
	b.WaitTitle("Plan")
	typist.End(syscall.SIGKILL)
	b.Press("t", "i", "l", "e", "period") // lets go of a key that it may have left down
	stored := d.Run("", "docs", "cat", "Plan")
	if !strings.HasPrefix(stored, seen) {
		t.Fatalf("%q was stored, and now %q", seen, stored)
	}
	b.Press("F6")
	b.WaitText(stored)
}

func TestNewWindowIsAProcessThatLeavesNoTrace(t *testing.T) {
	d := start(t)
	a := openOn(d, "Plan", "Roof")
	before := d.Run("", "docs", "list")
	a.Press("ctrl+shift+n")
	b := d.Adopt(a)
	b.WaitTitle("Untitled")
	a.Quit()
	b.Press("ctrl+q")
	d.Wait("the window to go", func() bool { return b.Title() == "" })
	if after := d.Run("", "docs", "list"); strings.Count(after, "\n") != strings.Count(before, "\n") {
		t.Errorf("the list was\n%s\nand is\n%s", before, after)
	}
}

func TestOpenInNewWindow(t *testing.T) {
	d := start(t)
	d.NewDocument("Other", "Other")
	a := openOn(d, "Plan", "Roof")
	inSwitcher(a, "Other", "ctrl+Return")
	d.Adopt(a).WaitTitle("Other")
	a.WaitTitle("Plan")
}

func TestKeysTypedRightAfterASwitchReachTheNewDocument(t *testing.T) {
	d := start(t)
	d.NewDocument("Other", "")
	a := openOn(d, "Plan", "Roof")
	a.Press("ctrl+p")
	a.Type("Other")
	d.Xdotool("type", "--delay", "0", "\rgarden")
	d.WaitStored("Other", "garden")
	d.WaitStored("Plan", "Roof")
}

func TestSIGTERMLosesNothing(t *testing.T) {
	d := start(t)
	a := openOn(d, "Plan", "Roof")
	a.Type(" tiles")
	a.WaitText("Roof tiles")
	a.Signal(syscall.SIGTERM)
	a.WaitExit()
	d.WaitStored("Plan", "Roof tiles")
}

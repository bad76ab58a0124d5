package ui

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"

	"werkbaum/internal/ui/kit"
)

func (r *rig) drop(name, content string) (path string) {
	path = filepath.Join(r.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		r.t.Fatal(err)
	}
	r.opening.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(path)})
	return path
}

// pick takes the entry that is so far below the first in the list of the picker that shows current.
func (r *rig) pick(current string, steps int) {
	r.t.Helper()
	r.until("the picker "+current, func() bool {
		for _, object := range test.LaidOutObjects(r.dialog().Content) {
			if button, ok := object.(*kit.Button); ok && button.Text == current {
				button.Tapped(nil)
				return true
			}
		}
		return false
	})
	for range steps {
		r.press(kit.Key(fyne.KeyDown))
	}
	r.press(kit.Key(fyne.KeyReturn))
}

func TestThePreviewAsksForWhatAFileLeavesOpen(t *testing.T) {
	r := newRig(t, newProfile(t, "Plan"))
	r.drop("list.csv", "Due;Foo\n03/04/2027;Caf\xe9")
	r.untilDialog("Import “list.csv”")
	r.pick("Choose…", 1)        // Windows-1252
	r.pick("Other, as text", 0) // Task
	r.pick("Choose…", 1)        // Month first
	r.tap("Make a Document")
	r.untilText("Café &due.2027-03-04\n")
	if state := r.Workspace.State(); state.Name != "Café" || state.Can.Save {
		t.Errorf("the document is %q, with the source %q", state.Name, state.Source)
	}
}

func TestAFileThatGivesNoPlanMakesNoDocument(t *testing.T) {
	r := newRig(t, newProfile(t, "Plan"))
	r.drop("old.mpp", "")
	r.tap("Close")
	path := r.drop("notes.md", "Roof (M)")
	r.press(kit.Key(fyne.KeyReturn))
	r.tap("Open as Text")
	r.untilText("Roof (M)")
	r.until("two documents", func() bool { return len(r.Workspace.List()) == 2 })
	if state := r.Workspace.State(); filepath.Base(state.Source) != filepath.Base(path) {
		t.Errorf("the source is %q", state.Source)
	}
}

func TestPasteAsOutlineIsOneStepBelowTheCaret(t *testing.T) {
	const before, list = "Plan\n  - Roof\n  - Walls", "1.\tTiles\na.\tBuy (M)"
	const after = "Plan\n  - Roof\n    - Tiles\n      - Buy \"(M)\"\n  - Walls"
	r := newRig(t, newProfile(t, before))
	copyText(list)
	r.press(kit.Key(fyne.KeyDown), kit.Key(fyne.KeyEnd), ctrlShift(fyne.KeyV))
	r.tap("Insert")
	r.untilText(after)
	r.press(ctrl(fyne.KeyZ))
	r.untilText(before)

	r.press(ctrl(fyne.KeyV))
	r.untilText("Plan\n  - Roof" + list + "\n  - Walls")
	r.bands.shown[0].actions[0].Run()
	r.tap("Insert")
	r.untilText(after)
	r.press(ctrl(fyne.KeyZ))
	r.untilText(before)

	r.press(ctrl(fyne.KeyV))
	r.typeText("!")
	if r.settle(); len(r.bands.shown) > 0 {
		t.Error("the offer outlasts the next edit")
	}
}

func TestNamesInPastedNotesCanBecomeTheirPeople(t *testing.T) {
	r := newRig(t, newProfile(t, "Plan\n"))
	copyText("* Chairs @anna\n* Tables - @ben, @cleo.\n* Ask @dora first\n* @eve\n* Mail me@example.org\n")
	r.press(ctrlShift(fyne.KeyV))
	r.pick("Keep as text", 1)
	r.tap("Insert")
	r.untilText("Plan\n  - Chairs @anna\n  - Tables @ben @cleo\n  - Ask @ dora first\n  - @ eve\n  - Mail me@example.org\n")
}

func TestRowsPastedInTheDiagramAreOfferedAsAnOutline(t *testing.T) {
	r := newRig(t, newProfile(t, "Plan\n"))
	copyText("Task\tOwner\nTiles\tben\n")
	r.settle()
	r.press(kit.Key(fyne.KeyF6), ctrl(fyne.KeyV))
	r.until("the offer", func() bool { return len(r.bands.shown) > 0 })
	r.bands.shown[0].actions[0].Run()
	r.tap("Insert")
	r.untilText("Plan\n  - Tiles @ben\n")
}

package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
	"werkbaum/internal/workspace"
)

func TestRestoringFromTheHistoryCanBeUndone(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	if err := r.loop.Call(t, r.Workspace.TakeVersion); err != nil {
		t.Fatal(err)
	}
	r.typeText("New ")
	r.run("History")
	r.tap("Restore This Version")
	r.untilText("Roof")
	if kept := storetest.VersionTexts(t, r.Profile, "plan"); !slices.Contains(kept, "New Roof") {
		t.Errorf("the versions are %q", kept)
	}
	r.press(ctrl(fyne.KeyZ))
	r.untilText("New Roof")
}

func TestErasingAsksAndEnterDeclines(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	r.run("Delete Document")
	r.until("the deletion", func() bool { return len(r.Workspace.RecentlyDeleted()) == 1 })
	r.settle()
	r.run("Recently Deleted")
	r.tap("Erase…")
	r.press(kit.Key(fyne.KeyReturn))
	if doc, err := r.Profile.Load("plan"); err != nil || doc.Text != "Roof" || r.dialog().Title != "Recently deleted" {
		t.Fatalf("after declining: %q, %v, dialog %q", doc.Text, err, r.dialog().Title)
	}
	r.tap("Erase…")
	r.tap("Erase")
	r.until("the erasure", func() bool { return len(r.Workspace.RecentlyDeleted()) == 0 })
}

func TestTheSwitcherReordersAndOpensWindows(t *testing.T) {
	profile := newProfile(t, "Roof")
	storetest.Add(t, profile, "second", "Walls")
	r := newRig(t, profile)
	r.until("both documents", func() bool { return len(r.Workspace.List()) == 2 })
	r.press(ctrl(fyne.KeyP), kit.Key(fyne.KeyDown), alt(fyne.KeyUp))
	r.until("the new order", func() bool {
		listing, err := profile.List()
		return err == nil && listing.Documents[0].ID == "second"
	})
	r.press(ctrl(fyne.KeyReturn))
	r.until("a window on it", func() bool { return len(r.started) == 1 && r.started[0][0] == "--doc=second" })
}

func TestLeavingUnsavedTextAsksAndOffersSaveAs(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	mend := storetest.FailAt(t, "write.commit", syscall.EIO)
	r.typeText("New ")
	r.until("the warning", func() bool { return r.frame.Title() == "plan (not saved) — Werkbaum" && len(r.bands.shown) == 1 })
	for _, leave := range []kit.Chord{ctrl(fyne.KeyN), ctrl(fyne.KeyQ)} {
		r.press(leave)
		r.tap("Cancel")
	}
	r.press(ctrl(fyne.KeyN))
	r.tap("Save As…")
	r.tap("Save")
	r.until("the new document", func() bool { return r.front.state.Name == "Untitled" })
	if saved, err := os.ReadFile(filepath.Join(os.Getenv("HOME"), "plan.werkbaum")); string(saved) != "New Roof" {
		t.Errorf("the file holds %q (%v)", saved, err)
	}
	mend()
}

func TestUnsavedTextThatWasLeftIsNotConfusedWithTheOneInFront(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	mend := storetest.FailAt(t, "write.commit", syscall.EIO)
	r.typeText("New ")
	r.until("the warning", func() bool { return len(r.bands.shown) == 1 })
	r.press(ctrl(fyne.KeyN))
	r.tap("Switch Anyway")
	if action := r.bands.shown[0].actions[0].Label; action != "Open It" {
		t.Errorf("the band offers %q", action)
	}
	r.press(ctrl(fyne.KeyQ))
	r.tap("Open It")
	r.until("the unsaved text", func() bool { return r.Workspace.Buffer().String() == "New Roof" })
	mend()
}

func TestChoosingAnExistingNameLeavesTheFileUntilItIsConfirmed(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	path := filepath.Join(os.Getenv("HOME"), "other.werkbaum")
	if err := os.WriteFile(path, []byte("Precious"), 0o644); err != nil {
		t.Fatal(err)
	}
	r.press(ctrlShift(fyne.KeyS))
	r.typeText("other\n")
	r.untilDialog("Replace the file?")
	r.press(kit.Key(fyne.KeyReturn))
	r.untilDialog("Save as a file")
	if content, err := os.ReadFile(path); string(content) != "Precious" {
		t.Fatalf("the file holds %q (%v)", content, err)
	}
	r.tap("Save")
	r.tap("Replace")
	r.until("the file to be in front", func() bool { return r.front.state.Kind == store.File })
	if content, err := os.ReadFile(path); string(content) != "Roof" {
		t.Errorf("the file holds %q (%v)", content, err)
	}
}

func TestDroppedFilesOpenHereAndInNewWindows(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	path := filepath.Join(t.TempDir(), "a plan.txt")
	if err := os.WriteFile(path, []byte("Dropped"), 0o644); err != nil {
		t.Fatal(err)
	}
	r.opening.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(path), storage.NewFileURI(path + "2")})
	r.untilText("Dropped")
	r.until("a window", func() bool { return len(r.started) == 1 && slices.Equal(r.started[0], []string{"--", path + "2"}) })
}

func TestARefusedFileIsNamedWithItsCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "latin1.werkbaum")
	if err := os.WriteFile(path, []byte("T\xfcr"), 0o644); err != nil {
		t.Fatal(err)
	}
	r := newRig(t, newProfile(t, "Roof"))
	err := r.loop.Call(t, func(done func(error)) { r.Workspace.Open(workspace.File(path), done) })
	if message := wording.Error(err); !strings.Contains(message, "not UTF-8") || !strings.Contains(message, "latin1.werkbaum") {
		t.Errorf("the message is %q", message)
	}
}

func TestDocumentsGoOutAndComeBackByTheMenu(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	file := filepath.Join(t.TempDir(), "storage.json")
	r.run("For the Web Editor")
	r.typeText(file + "\n")
	r.tap("Close")

	r = newRig(t, newProfile(t, "Walls"))
	r.run("Import from")
	r.tap("Choose File…")
	r.typeText(file + "\n")
	r.tap("Close")
	r.until("the imported document", func() bool {
		return slices.ContainsFunc(r.Workspace.List(), func(entry store.Entry) bool { return entry.Preview == "Roof" })
	})
}

func TestWarningsLeadToTheirLines(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof\n  - [o] Tiles\n  - Gutter\n  - Chimney :#nowhere"))
	for _, want := range []int{2, 4, 2} {
		if r.press(kit.Key(fyne.KeyF7)); r.panes.editor.Caret().Line != want {
			t.Errorf("the caret is in line %d, want %d", r.panes.editor.Caret().Line, want)
		}
	}
	r.press(ctrlShift(fyne.KeyM))
	if r.typeText("nowhere\n"); r.panes.editor.Caret().Line != 4 {
		t.Errorf("the caret is in line %d, want 4", r.panes.editor.Caret().Line)
	}
}

func TestKeysInTheDiagramActOnTheFoldedNodeThatIsSelected(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof\n  - > Tiles\n    - Red"))
	r.until("the diagram", r.panes.diagram.Settled)
	r.press(ctrl(fyne.KeyEnd), kit.Key(fyne.KeyF6), ctrl(fyne.KeyPeriod))
	r.untilText("Roof\n  - [?] > Tiles\n    - Red")
}

func TestAnExportKeepsItsEndingAndSoReplacesNoPlan(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	path := filepath.Join(os.Getenv("HOME"), "other.werkbaum")
	if err := os.WriteFile(path, []byte("Precious"), 0o644); err != nil {
		t.Fatal(err)
	}
	r.run("Export…")
	r.press(kit.Key(fyne.KeyReturn))
	r.typeText("other.werkbaum\n")
	r.until("the export", func() bool { return strings.Contains(r.notices.label.Text, "other.werkbaum.svg") })
	if content, err := os.ReadFile(path); string(content) != "Precious" {
		t.Errorf("the plan holds %q (%v)", content, err)
	}
}

func TestTheMenusWorkByKeyboardAlone(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	right, down := kit.Key(fyne.KeyRight), kit.Key(fyne.KeyDown)
	r.press(kit.Key(fyne.KeyF10), right, right, right)
	r.typeText("l")
	r.press(right, down, kit.Key(fyne.KeyReturn)) // Diagram > Layout > Horizontal
	if r.settings.layout() != layout.Horizontal || !r.panes.split.Stacked() || !r.panes.editor.HasFocus() {
		t.Errorf("layout %v, stacked %v, the text has the keyboard: %v", r.settings.layout(), r.panes.split.Stacked(), r.panes.editor.HasFocus())
	}
}

func TestTheLanguageChangesWithoutARestart(t *testing.T) {
	r := newRig(t, newProfile(t, "[o] Roof"))
	defer i18n.Use("en")
	english := r.front.reading.warnings[0].Message
	r.run("Deutsch")
	r.until("a German warning", func() bool { return r.front.reading.warnings[0].Message != english })
	if r.typeText("x"); r.commands.menus[0].Label != "Datei" || r.Workspace.Buffer().String() != "x[o] Roof" {
		t.Errorf("the first menu is %q, the text %q", r.commands.menus[0].Label, r.Workspace.Buffer().String())
	}
	r.until("the choice to be stored", func() bool { return store.SavedLanguage(r.Profile.Dir()) == "de" })
}

func TestABandGetsRoomAtOnceAndF9ThenEnterAnswersIt(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	above := r.panes.split.Position().Y
	mend := storetest.FailAt(t, "write.commit", syscall.EIO)
	defer mend()
	r.typeText("New ")
	r.until("the band", func() bool { return len(r.bands.shown) == 1 })
	if room := r.panes.split.Position().Y - above; room < r.bands.MinSize().Height {
		t.Errorf("the band has %v of the %v that it needs", room, r.bands.MinSize().Height)
	}
	r.press(kit.Key(fyne.KeyF9), kit.Key(fyne.KeyReturn))
	r.untilDialog("Save as a file")
}

func TestRenamingAnIdKeepsAskingWhileTheNameIsTaken(t *testing.T) {
	r := newRig(t, newProfile(t, "#roof\n  - #tiles :#roof"))
	r.press(shift(fyne.KeyF2))
	r.typeText("tiles\n")
	r.typeText("2\n")
	r.untilText("#tiles2\n  - #tiles :#tiles2")
}

func TestTheImportHandsOutItsCommand(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	r.run("Import")
	r.tap("Copy Command")
	if got := r.App.Clipboard().Content(); got != "copy(JSON.stringify(localStorage))" || r.dialog() == nil {
		t.Errorf("the clipboard has %q, and the dialog is %v", got, r.dialog())
	}
}

func TestAPartOfItsNameOpensAFile(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	for _, name := range []string{"Garden", "Garage"} {
		if err := os.WriteFile(filepath.Join(os.Getenv("HOME"), name+".werkbaum"), []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r.press(ctrl(fyne.KeyO))
	r.typeText("gard")
	r.until("the file, once the folder is read", func() bool {
		if r.dialog() != nil {
			r.press(kit.Key(fyne.KeyReturn))
		}
		return r.Workspace.Buffer().String() == "Garden"
	})
}

func TestALongNoticeHasTheRoomOfTheFigures(t *testing.T) {
	r := newRig(t, newProfile(t, "Plan"))
	r.frame.Resize(fyne.NewSize(900, 600))
	r.settle()
	usual := r.notices.label.Size().Width
	if r.notices.say("Done."); r.notices.label.Size().Width != usual {
		t.Error("a short notice has moved the figures")
	}
	if r.notices.say(strings.Repeat("Long. ", 40)); r.notices.label.Size().Width <= usual {
		t.Error("a long notice has no more room")
	}
	if r.notices.clear(); r.notices.label.Size().Width != usual {
		t.Error("the figures are not back")
	}
}

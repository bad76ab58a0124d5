package workspace_test

import (
	"errors"
	"path/filepath"
	"testing"

	"werkbaum/internal/buffer"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/lock"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

func TestSaveAsLeavesTheOriginalAsItWas(t *testing.T) {
	a, original := openFile(t, "\xef\xbb\xbfPlan")
	id, path := a.State().ID, filepath.Join(t.TempDir(), "copy.werkbaum")
	expect.NoError(t, a.press(" mine"))
	a.do(with(a.SaveAs, path))
	expect.Alike(t, a.State().Name, "copy.werkbaum")
	expect.Alike(t, a.Buffer().Selection(), buffer.At(len("Plan mine")))
	expect.Alike(t, a.State().Modified, false)
	a.write("!")
	a.do(a.Save)
	expect.Alike(t, readFile(t, path), "\xef\xbb\xbfPlan mine!")
	expect.Alike(t, readFile(t, original), "\xef\xbb\xbfPlan")

	a.switchTo(id)
	expect.Alike(t, a.text(), "Plan")
	a.desk.wantVersions(id, "Plan mine")
	a.wantQuiet()
}

func TestSaveAsMovesALocalDocumentWithItsHistory(t *testing.T) {
	a, path := newDesk(t, "x").open("x"), filepath.Join(t.TempDir(), "plan")
	a.do(a.TakeVersion)
	before := result(a, a.Versions)
	expect.NoError(t, a.press("typed"))
	a.do(with(a.SaveAs, path))
	expect.Alike(t, readFile(t, path), "x\ntyped")
	a.awaitList("plan")
	a.desk.wantVersions(a.State().ID, "x\n")
	expect.Alike(t, result(a, a.Versions), before)
	a.awaitDeleted("x")
	a.desk.wantStored("x", "x\ntyped")
	a.wantQuiet()
}

func TestUndoGoesOnAfterSaveAs(t *testing.T) {
	a := newDesk(t, "x").open("x")
	a.write("typed")
	a.do(with(a.SaveAs, filepath.Join(t.TempDir(), "plan")))
	expect.NoError(t, a.Buffer().Undo())
	expect.Alike(t, a.text(), "x\n")
	expect.NoError(t, a.Buffer().Redo())
	expect.Alike(t, a.text(), "x\ntyped")
}

func TestSaveAsLeavesADocumentThatAnotherWindowHolds(t *testing.T) {
	d := newDesk(t, "x")
	a, b := d.open("x"), d.open("x")
	b.EditAnyway()
	b.do(with(b.SaveAs, filepath.Join(t.TempDir(), "plan")))
	a.awaitList("x", "plan")
	a.wantQuiet()
}

func TestSaveAsOverAnotherDocumentsFile(t *testing.T) {
	b, path := openFile(t, "Plan")
	b.write(" unsaved")
	a := b.desk.open("y")
	if _, held := errors.AsType[*lock.HeldError](a.try(with(a.SaveAs, path))); !held {
		t.Fatal("saved over a file that another window has open")
	}
	expect.Alike(t, readFile(t, path), "Plan")

	b.close()
	a.do(with(a.SaveAs, path))
	a.awaitText("y\n")
	expect.Alike(t, a.State().Question, nil)
	a.desk.wantVersions(a.State().ID, "Plan unsaved")
	a.wantQuiet()
}

func TestSaveAsOntoItsOwnFileIsSave(t *testing.T) {
	a, path := openFile(t, "Plan")
	a.write(" mine")
	a.do(with(a.SaveAs, path))
	expect.Alike(t, a.State().Modified, false)
	a.write("!")
	replaceFile(t, path, "theirs")
	expect.Error(t, a.try(with(a.SaveAs, path)), workspace.ErrOutsideChange)
}

func TestSaveAsAndShareTakeTheFoldsAlong(t *testing.T) {
	a := newDesk(t, "x").open("x")
	wantFolds := func() {
		t.Helper()
		folds, err := a.desk.profile.Settings.View(a.State().ID)
		expect.Alike(t, []any{folds, err}, []any{"folds", nil})
	}
	expect.NoError(t, a.desk.profile.Settings.SetView("x", "folds"))
	a.do(with(a.SaveAs, filepath.Join(t.TempDir(), "plan")))
	wantFolds()
	a.do(func(done func(error)) { a.Share(livetest.Start(t).URL, func(_ string, err error) { done(err) }) })
	wantFolds()
}

package workspace_test

import (
	"testing"

	"werkbaum/internal/lock"
	"werkbaum/internal/workspace"
	"werkbaum/internal/workspace/workspacetest"
	"werkbaum/test/expect"
)

func TestAnEditInFlightWhileSwitchingAwayAndBack(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	reached, resume := stall(t, "write.open")
	expect.NoError(t, a.press("one"))
	reached()
	expect.NoError(t, a.press(" two"))
	a.Open(workspace.New(), nil)
	expect.NoError(t, a.press("Barn"))
	a.awaitStored()
	barn := a.State().ID
	if _, held, _ := lock.Probe(d.profile.LockPath("x")); !held {
		t.Fatal("the lock went before the last write")
	}

	a.Open(workspace.Document("x"), nil)
	expect.Error(t, a.press("early"), workspace.ErrOpening)
	resume()
	a.write(" three")
	d.wantStored("x", "x\none two three")
	d.wantStored(barn, "Barn")
	d.wantVersions("x")
	a.wantQuiet()
}

func TestAnEditFromBeforeTheWindowCameBackIsNoWarning(t *testing.T) {
	d := newDesk(t, "x", "y")
	a := d.open("x")
	a.switchTo("y")
	d.put("x", "above\nx\n")
	_, resume := stall(t, "lock.take")
	a.Open(workspace.Document("x"), nil)
	a.await("x in front", func(s workspace.State) bool { return s.ID == "x" })
	a.Open(workspace.Document("x"), nil) // a second read, asked for before the first is taken in
	resume()
	a.awaitText("above\nx\n")
	a.settle()
	a.wantQuiet()
}

func TestAForeignWriteBetweenKeystrokeAndWrite(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	reached, resume := stall(t, "write.open")
	expect.NoError(t, a.press("mine"))
	reached()
	d.put("x", "theirs\nx\n")
	resume()
	a.awaitStored()
	d.wantStored("x", "theirs\nx\nmine")
	d.wantVersions("x")
}

func TestTypingWhileTheHoldersTextIsOnItsWay(t *testing.T) {
	d := newDesk(t, "x")
	a, b := d.open("x"), d.open("x")
	b.EditAnyway()
	b.settle()
	d.put("x", "theirs\nx\n")
	b.Open(workspace.Document("x"), nil) // starts a read, whose result comes after the key
	expect.NoError(t, b.press("mine"))
	a.close()
	b.await("the lock", func(s workspace.State) bool { return s.Access == workspace.Editing && s.Storage == workspace.Stored })
	b.awaitText("theirs\nx\nmine")
	d.wantStored("x", "theirs\nx\nmine")
	d.wantVersions("x")
}

func TestWritesDoNotWaitForTheOwner(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	for range 200 {
		expect.NoError(t, a.press("k"))
	}
	// The window's own loop never runs, as if it hung.
	workspacetest.NewLoop().Until(t, "the text", func() bool { return d.load("x").Text == a.text() })
	d.wantVersions("x")
}

func TestTheLatestOpenWins(t *testing.T) {
	d := newDesk(t, "x", "y", "z")
	a := d.open("x")
	expect.NoError(t, a.press("typed"))
	var overtaken error
	a.Open(workspace.Document("y"), func(err error) { overtaken = err })
	a.switchTo("z")
	d.until("the first to end", func() bool { return overtaken != nil })
	expect.Error(t, overtaken, workspace.ErrCancelled)
	expect.Alike(t, a.State().ID, "z")
	d.wantStored("x", "x\ntyped")
}

func TestKeysWaitWhileTheTextIsReplaced(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	a.do(a.TakeVersion)
	version := result(a, a.Versions)[0].ID
	expect.NoError(t, a.press("in flight"))
	a.RestoreVersion(version, nil)
	expect.Error(t, a.press("lost?"), workspace.ErrOpening)
	a.write("kept")
	d.wantStored("x", "x\nkept")
	d.wantVersions("x", "x\nin flight", "x\n")
}

func TestShutdownStoresWithoutTheEventLoop(t *testing.T) {
	d, path := newDesk(t, "x"), planFile(t, "Plan")
	a := d.start(workspace.File(path))
	id := a.State().ID
	expect.NoError(t, a.press(" saved"))
	a.Save(func(error) { t.Error("called back after the end") })
	a.Open(workspace.New(), nil)
	expect.NoError(t, a.press("Barn"))
	a.Open(workspace.Document("x"), nil)
	expect.NoError(t, a.Shutdown())
	d.wantStored(a.State().ID, "Barn")
	d.wantStored(id, "Plan saved")
	expect.Alike(t, readFile(t, path), "Plan saved")
}

func TestAChoiceDoesNotSettleALaterOutsideChange(t *testing.T) {
	reached, _ := stall(t, "file.watch") // so the window looks only when it gains the focus
	a, path := openFile(t, "Plan")
	reached()
	a.write(" (S)")
	a.settle()
	replaceFile(t, path, "Plan (M)")
	a.FocusGained()
	a.awaitQuestion("Plan (M)")

	replaceFile(t, path, "Plan (L)")
	a.FocusGained() // starts a read, whose result comes after the click
	a.do(a.KeepMine)
	if question := a.State().Question; question == nil || question.Theirs != "Plan (L)" {
		t.Fatalf("the question is %+v, want one about the later text", question)
	}
	a.desk.wantVersions(a.State().ID, "Plan (M)")
}

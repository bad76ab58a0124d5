package workspace_test

import (
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/lock"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/internal/workspace/workspacetest"
	"werkbaum/test/expect"
)

func TestSecondWindowAsksViewsAndTakesOver(t *testing.T) {
	d := newDesk(t, "x", "y")
	a, b := d.open("x"), d.open("x")
	expect.Alike(t, b.State().Title(), workspace.TitleOpenElsewhere)
	expect.Alike(t, b.State().Holder.PID, os.Getpid())

	b.ViewOnly()
	expect.Alike(t, b.State().Title(), workspace.TitleViewOnly)
	a.write("one")
	b.awaitText("x\none")
	expect.NoError(t, a.press(" two"))
	a.switchTo("y")

	b.await("editable", workspace.State.Editable)
	expect.Alike(t, b.text(), "x\none two")
	b.write(" three")
	d.wantStored("x", "x\none two three")
	d.wantVersions("x")
	expect.Alike(t, b.State().Title(), workspace.TitlePlain)
	a.wantQuiet()
}

func TestDialogGoesAwayByItself(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	d.until("last active", func() bool { id, _ := d.profile.Settings.LastActive(); return id == "x" })
	b := d.start(workspace.LastActive())
	expect.Error(t, b.press("early"), workspace.ErrViewOnly)
	a.close()
	b.awaitTitle(workspace.TitlePlain)
	expect.Alike(t, b.State().Holder, lock.Holder{})
	b.write("mine")
}

func TestNothingChangesOrIsWrittenWhileAskingOrViewing(t *testing.T) {
	d, path := newDesk(t, "y"), planFile(t, "Plan\n")
	b := d.start(workspace.File(path))
	b.write("undo me")
	b.do(b.TakeVersion)
	version := result(b, b.Versions)[0].ID
	b.write(", please")
	b.switchTo("y")
	a := d.start(workspace.File(path))
	a.await("editable", workspace.State.Editable)
	before := d.files("docs")

	b.do(b.opening(workspace.File(path)))
	expect.Error(t, b.try(b.TakeVersion), workspace.ErrViewOnly)
	for _, access := range []workspace.Access{workspace.Asking, workspace.Viewing} {
		expect.Alike(t, b.State().Access, access)
		for _, err := range []error{
			b.press("a"), b.Buffer().Undo(), b.Buffer().ReplaceAll("b"), b.try(b.Save), b.try(b.Reload),
			b.try(with(b.SaveAs, path+".copy")), b.try(with(b.RestoreVersion, version)),
		} {
			expect.Error(t, err, workspace.ErrViewOnly)
		}
		b.FocusLost()
		b.FocusGained()
		b.settle()
		b.ViewOnly()
	}
	expect.Alike(t, b.text(), "Plan\nundo me, please")
	b.close()
	expect.Alike(t, d.files("docs"), before)
	expect.Alike(t, readFile(t, path), "Plan\n")
}

func TestEditAnywayMergesAndTellsBoth(t *testing.T) {
	d := newDesk(t)
	storetest.Add(t, d.profile, "x", "Plan\n  - Roof\n  - Walls\n")
	a, b := d.open("x"), d.open("x")
	b.EditAnyway()
	expect.Alike(t, b.State().Title(), workspace.TitleEditedElsewhere)
	a.change("Plan", "Barn")
	b.awaitText("Barn\n  - Roof\n  - Walls\n") // until its first edit it follows
	a.wantQuiet()

	a.change("Roof", "Roof ")
	b.change("Walls", "Walls ")
	for range 3 { // Neither window hears of the other meanwhile.
		expect.NoError(t, a.Buffer().Type("A"))
		expect.NoError(t, b.Buffer().Type("B"))
	}
	const both = "Barn\n  - Roof AAA\n  - Walls BBB\n"
	for _, w := range []*window{a, b} {
		w.awaitText(both)
		w.settle()
		expect.Alike(t, w.State().Title(), workspace.TitleEditedElsewhere)
		expect.Alike(t, w.State().Overwritten, 0)
	}
	d.wantStored("x", both)
	d.wantVersions("x")

	expect.NoError(t, a.Buffer().Type("!"))
	expect.NoError(t, b.Buffer().Undo())
	d.until("B's undo, which leaves A's typing alone", func() bool {
		return a.text() == b.text() && strings.Contains(a.text(), "Roof AAA!") && !strings.Contains(a.text(), "BBB")
	})
}

func TestOfTwoEditsToOneFieldTheLaterWinsAndBothWarn(t *testing.T) {
	d := newDesk(t)
	storetest.Add(t, d.profile, "x", "Plan\n  - [ ] Roof (S)\n")
	a, b := d.open("x"), d.open("x")
	b.EditAnyway()
	a.change("[ ] Roof (S)", "[x] Roof (L)")
	workspacetest.NewLoop().Until(t, "A's write", func() bool { return d.load("x").Text == a.text() })
	lost := a.text()
	b.change("[ ]", "[~]")
	for _, w := range []*window{a, b} {
		w.awaitText("Plan\n  - [~] Roof (L)\n")
		w.await("the warning", func(s workspace.State) bool { return s.Overwritten != 0 })
		expect.Alike(t, w.State().Title(), workspace.TitleEditedElsewhere)
		expect.Alike(t, result(w, func(done func(string, error)) { w.VersionText(w.State().Overwritten, done) }), lost)
		w.DismissOverwritten()
		expect.Alike(t, w.State().Overwritten, 0)
	}
	d.wantVersions("x", lost)
}

func TestTwoPeopleWhoPressEnterAtOnePlaceKeepTheirOwnLines(t *testing.T) {
	d := newDesk(t)
	storetest.Add(t, d.profile, "x", "Plan\n  - Roof")
	a, b := d.open("x"), d.open("x")
	b.EditAnyway()
	expect.NoError(t, a.press("\n  - "))
	expect.NoError(t, b.press("\n  - "))
	for _, keys := range [][2]string{{"a", "a"}, {"n", "l"}, {"na", "ice"}} {
		d.until("one text", func() bool { return a.text() == b.text() && strings.Count(a.text(), "\n") == 3 })
		expect.NoError(t, a.Buffer().Type(keys[0]))
		expect.NoError(t, b.Buffer().Type(keys[1]))
	}
	d.until("one text", func() bool { return a.text() == b.text() })
	expect.Alike(t, slices.Sorted(strings.SplitSeq(a.text(), "\n")), []string{"  - Roof", "  - alice", "  - anna", "Plan"})
}

func TestEditedElsewhereEndsWhenTheWindowIsAlone(t *testing.T) {
	contest := func(t *testing.T) (a, b *window) {
		d := newDesk(t, "x", "y")
		a, b = d.open("x"), d.open("x")
		b.EditAnyway()
		b.write("b")
		a.awaitTitle(workspace.TitleEditedElsewhere)
		return a, b
	}
	t.Run("the holder wrote last", func(t *testing.T) {
		a, b := contest(t)
		a.write("a")
		a.settle()
		a.settle()
		expect.Alike(t, a.State().Title(), workspace.TitleEditedElsewhere)
		b.close()
		a.awaitTitle(workspace.TitlePlain)
	})
	t.Run("the other wrote last", func(t *testing.T) {
		a, b := contest(t)
		b.close()
		a.awaitTitle(workspace.TitlePlain)
		expect.Alike(t, a.text(), "x\nb")
		a.desk.wantVersions("x")
	})
	t.Run("the holder leaves", func(t *testing.T) {
		a, b := contest(t)
		a.close()
		b.awaitTitle(workspace.TitlePlain)
		expect.Alike(t, b.State().Access, workspace.Editing)
	})
	t.Run("the holder leaves after writing last", func(t *testing.T) {
		a, b := contest(t)
		a.write("a")
		a.close()
		b.awaitTitle(workspace.TitlePlain)
		expect.Alike(t, b.text(), "x\nba")
	})
	t.Run("switching", func(t *testing.T) {
		a, b := contest(t)
		b.close() // or it might take the lock while A is away
		a.switchTo("y")
		a.switchTo("x")
		expect.Alike(t, a.State().Title(), workspace.TitlePlain)
		expect.Alike(t, a.text(), "x\nb")
	})
}

func TestAWriteWithoutTheLockComesInAndTheWarningEnds(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	d.put("x", "other")
	a.awaitTitle(workspace.TitleEditedElsewhere)
	a.awaitTitle(workspace.TitlePlain)
	expect.Alike(t, a.text(), "other")
}

func TestWithoutALockAWindowOnlyReads(t *testing.T) {
	d := newDesk(t, "x")
	a := d.start(workspace.New())
	storetest.FailAt(t, "lock.take", errBroken)
	a.switchTo("x")
	a.EditAnyway()
	expect.Alike(t, a.State().Title(), workspace.TitleViewOnly)
	expect.Error(t, a.press("a"), errBroken)
}

func TestOnlyTheDocumentInFrontIsLocked(t *testing.T) {
	d := newDesk(t, "x", "y")
	held := func(id string) bool {
		_, held, err := lock.Probe(d.profile.LockPath(id))
		expect.NoError(t, err)
		return held
	}
	a := d.open("x")
	a.switchTo("y")
	d.until("x to be free", func() bool { return !held("x") })
	expect.Alike(t, held("y"), true)
	a.Open(workspace.New(), nil)
	a.write("New")
	expect.Alike(t, held(a.State().ID), true)
	id := a.State().ID
	a.close()
	expect.Alike(t, held(id) || held("y"), false)
}

func TestTheDialogNamesWhoHoldsTheLockNow(t *testing.T) {
	d := newDesk(t, "x")
	a, b := d.open("x"), d.open("x")
	reached, _ := stall(t, "lock.take") // B's next try, so that it loses the race
	a.close()
	reached()
	next, err := lock.Try(d.profile.LockPath("x"), lock.Command)
	expect.NoError(t, err)
	d.put("x", "put")
	b.await("the new holder", func(s workspace.State) bool { return s.Holder.Role == lock.Command })
	expect.NoError(t, next.Release())
}

func TestAWaiterThatLeftTakesNoLock(t *testing.T) {
	d := newDesk(t, "x", "y")
	a, b := d.open("x"), d.open("x")
	a.close()
	// B gets the lock, but leaves before it hears of that.
	workspacetest.NewLoop().Until(t, "B's lock", func() bool { _, held, _ := lock.Probe(d.profile.LockPath("x")); return held })
	b.Open(workspace.New(), nil)
	d.open("x").await("editable", workspace.State.Editable)
}

func TestALockThatComesAfterLeavingIsLetGo(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // which would free a forgotten lock
	d := newDesk(t, "x")
	a, b := d.open("x"), d.open("x")
	reached, resume := stall(t, "lock.take")
	a.close()
	reached()
	b.Open(workspace.New(), nil)
	d.until("B to leave", func() bool { there, _ := d.profile.InFront("x").HasOthers(nil); return !there })
	note := readFile(t, d.profile.LockPath("x"))
	resume()
	d.until("B's lock", func() bool { return readFile(t, d.profile.LockPath("x")) != note })
	d.open("x").await("editable", workspace.State.Editable)
}

func TestTakingOverReadsTheTextAgain(t *testing.T) {
	d := newDesk(t, "x")
	holder, err := lock.Try(d.profile.LockPath("x"), lock.Command)
	expect.NoError(t, err)
	b := d.open("x")
	expect.Alike(t, b.State().Holder.Role, lock.Command)
	reached, _ := stall(t, "docsync.event") // so no notice tells of the last write
	d.put("x", "last words")
	reached()
	expect.NoError(t, holder.Release())
	b.await("editable", workspace.State.Editable)
	expect.Alike(t, b.text(), "last words")
}

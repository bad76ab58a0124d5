package workspace_test

import (
	"os"
	"runtime/debug"
	"testing"

	"werkbaum/internal/lock"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/internal/workspace/workspacetest"
)

func TestSecondWindowAsksViewsAndTakesOver(t *testing.T) {
	d := newDesk(t, "x", "y")
	a, b := d.open("x"), d.open("x")
	equal(t, b.State().Title(), workspace.TitleOpenElsewhere)
	equal(t, b.State().Holder.PID, os.Getpid())

	b.ViewOnly()
	equal(t, b.State().Title(), workspace.TitleViewOnly)
	a.write("one")
	b.awaitText("x\none")
	must(t, a.press(" two"))
	a.switchTo("y")

	b.await("editable", workspace.State.Editable)
	equal(t, b.text(), "x\none two")
	b.write(" three")
	d.wantStored("x", "x\none two three")
	d.wantVersions("x")
	equal(t, b.State().Title(), workspace.TitlePlain)
	a.wantQuiet()
}

func TestDialogGoesAwayByItself(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	d.until("last active", func() bool { id, _ := d.profile.LastActive(); return id == "x" })
	b := d.start(workspace.LastActive())
	wantError(t, b.press("early"), workspace.ErrViewOnly)
	a.close()
	b.awaitTitle(workspace.TitlePlain)
	equal(t, b.State().Holder, lock.Holder{})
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
	wantError(t, b.try(b.TakeVersion), workspace.ErrViewOnly)
	for _, access := range []workspace.Access{workspace.Asking, workspace.Viewing} {
		equal(t, b.State().Access, access)
		for _, err := range []error{
			b.press("a"), b.Buffer().Undo(), b.Buffer().ReplaceAll("b"), b.try(b.Save), b.try(b.Reload),
			b.try(with(b.SaveAs, path+".copy")), b.try(with(b.RestoreVersion, version)),
		} {
			wantError(t, err, workspace.ErrViewOnly)
		}
		b.FocusLost()
		b.FocusGained()
		b.settle()
		b.ViewOnly()
	}
	equal(t, b.text(), "Plan\nundo me, please")
	b.close()
	equal(t, d.files("docs"), before)
	equal(t, readFile(t, path), "Plan\n")
}

func TestEditAnywayWarnsBothAndKeepsTheLoser(t *testing.T) {
	d := newDesk(t, "x")
	a, b := d.open("x"), d.open("x")
	b.EditAnyway()
	equal(t, b.State().Title(), workspace.TitleEditedElsewhere)
	a.write("a")
	b.awaitText("x\na") // until its first edit it follows
	a.wantQuiet()

	b.write("b")
	a.awaitTitle(workspace.TitleEditedElsewhere)
	equal(t, a.text(), "x\na")
	for range 3 {
		a.write("A")
		b.write("B")
	}
	d.wantStored("x", "x\nabBBB")
	d.wantVersions("x", "x\naAAA", "x\nabBB")
	a.settle()
	b.settle()
	equal(t, a.State().Title(), workspace.TitleEditedElsewhere)
	equal(t, b.State().Title(), workspace.TitleEditedElsewhere)

	for w, want := range map[*window]string{a: b.text(), b: a.text()} {
		other := result(w, w.OtherVersion)
		equal(t, result(w, w.OtherVersion), other)
		equal(t, result(w, func(done func(string, error)) { w.VersionText(other, done) }), want)
	}
}

func TestWarningEndsOnlyWhenAloneWithTheStoredText(t *testing.T) {
	contest := func(t *testing.T) (a, b *window) {
		d := newDesk(t, "x", "y")
		a, b = d.open("x"), d.open("x")
		b.EditAnyway()
		b.write("b")
		a.awaitTitle(workspace.TitleEditedElsewhere)
		return a, b
	}
	stays := func(t *testing.T, w *window) {
		w.settle()
		w.settle()
		equal(t, w.State().Title(), workspace.TitleEditedElsewhere)
	}
	t.Run("the holder wrote last", func(t *testing.T) {
		a, b := contest(t)
		a.write("a")
		stays(t, a)
		b.close()
		a.awaitTitle(workspace.TitlePlain)
	})
	t.Run("the other wrote last", func(t *testing.T) {
		a, b := contest(t)
		b.close()
		stays(t, a)
		a.write("a")
		a.awaitTitle(workspace.TitlePlain)
		a.desk.wantVersions("x", "x\nb")
	})
	t.Run("the holder leaves", func(t *testing.T) {
		a, b := contest(t)
		a.close()
		b.awaitTitle(workspace.TitlePlain)
		equal(t, b.State().Access, workspace.Editing)
	})
	t.Run("the holder leaves after writing last", func(t *testing.T) {
		a, b := contest(t)
		a.write("a")
		a.close()
		b.await("the lock", func(s workspace.State) bool { return s.Access == workspace.Editing })
		stays(t, b)
		equal(t, b.text(), "x\nb")
	})
	t.Run("switching", func(t *testing.T) {
		a, b := contest(t)
		b.close() // or it might take the lock while A is away
		a.switchTo("y")
		a.switchTo("x")
		equal(t, a.State().Title(), workspace.TitlePlain)
		equal(t, a.text(), "x\nb")
	})
}

func TestTheSameTextByAnotherHandIsNoDanger(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	d.put("x", "other")
	a.awaitTitle(workspace.TitleEditedElsewhere)
	d.put("x", "x\n")
	a.awaitTitle(workspace.TitlePlain)
}

func TestWithoutLocksRevisionsStillProtect(t *testing.T) {
	d := newDesk(t, "x")
	storetest.BreakLocks(t, d.profile)
	a, b := d.open("x"), d.open("x")
	equal(t, b.State().Access, workspace.Editing)
	a.write("a")
	b.write("b")
	a.awaitTitle(workspace.TitleEditedElsewhere)
	b.awaitTitle(workspace.TitleEditedElsewhere)
	d.wantVersions("x", "x\na")
}

func TestOnlyTheDocumentInFrontIsLocked(t *testing.T) {
	d := newDesk(t, "x", "y")
	held := func(id string) bool {
		_, held, err := lock.Probe(d.profile.LockPath(id))
		must(t, err)
		return held
	}
	a := d.open("x")
	a.switchTo("y")
	d.until("x to be free", func() bool { return !held("x") })
	equal(t, held("y"), true)
	a.Open(workspace.New(), nil)
	a.write("New")
	equal(t, held(a.State().ID), true)
	id := a.State().ID
	a.close()
	equal(t, held(id) || held("y"), false)
}

func TestTheDialogNamesWhoHoldsTheLockNow(t *testing.T) {
	d := newDesk(t, "x")
	a, b := d.open("x"), d.open("x")
	reached, _ := stall(t, "lock.take") // B's next try, so that it loses the race
	a.close()
	reached()
	next, err := lock.Try(d.profile.LockPath("x"), lock.Command)
	must(t, err)
	d.put("x", "put")
	b.await("the new holder", func(s workspace.State) bool { return s.Holder.Role == lock.Command })
	must(t, next.Release())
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
	must(t, err)
	b := d.open("x")
	equal(t, b.State().Holder.Role, lock.Command)
	reached, _ := stall(t, "docsync.event") // so no notice tells of the last write
	d.put("x", "last words")
	reached()
	must(t, holder.Release())
	b.await("editable", workspace.State.Editable)
	equal(t, b.text(), "last words")
}

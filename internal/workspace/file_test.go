package workspace_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"werkbaum/internal/buffer"
	"werkbaum/internal/failpoint"
	"werkbaum/internal/lock"
	"werkbaum/internal/plain"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
)

func planFile(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "plan.werkbaum")
	replaceFile(t, path, content)
	return path
}

// replaceFile changes a file as git does.
func replaceFile(t testing.TB, path, content string) {
	t.Helper()
	must(t, os.WriteFile(path+".new", []byte(content), 0o644))
	must(t, os.Rename(path+".new", path))
}

func openFile(t *testing.T, content string) (w *window, path string) {
	path = planFile(t, content)
	return newDesk(t, "y").start(workspace.File(path)), path
}

func (w *window) awaitQuestion(text string) {
	w.desk.t.Helper()
	w.await("the question about "+text, func(s workspace.State) bool { return s.Question != nil && s.Question.Theirs == text })
}

func TestEditsSurviveClosingUntilTheyAreSaved(t *testing.T) {
	a, path := openFile(t, "Plan")
	equal(t, a.State().Kind, store.File)
	equal(t, a.State().Modified, false)
	must(t, a.press(" typed"))
	equal(t, a.State().Modified, true)
	a.close()
	equal(t, readFile(t, path), "Plan")

	b := a.desk.start(workspace.File(path))
	equal(t, b.text(), "Plan typed")
	equal(t, b.State().Modified, true)
	b.Save(nil)
	must(t, b.press(" twice"))
	b.do(b.Save)
	equal(t, readFile(t, path), "Plan typed twice")
	equal(t, b.State().Modified, false)

	b.write("!")
	must(t, b.Buffer().ReplaceAll("Plan typed twice"))
	b.await("clean again", func(s workspace.State) bool { return !s.Modified })
	b.settle()
	b.wantQuiet()
	b.desk.wantVersions(b.State().ID)
}

func TestSavingKeepsEncodingLineEndsModeAndLink(t *testing.T) {
	path := planFile(t, "\xff\xfea\x00\r\x00\n\x00")
	must(t, os.Chmod(path, 0o640))
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(path, link))
	d := newDesk(t)
	a := d.start(workspace.File(link))
	a.write("ä\n")
	a.do(a.Save)
	want := "\xff\xfea\x00\r\x00\n\x00\xe4\x00\r\x00\n\x00"
	equal(t, readFile(t, path), want)
	info, err := os.Stat(path)
	must(t, err)
	equal(t, info.Mode(), 0o640)
	equal(t, d.start(workspace.File(path)).State().Access, workspace.Asking) // one file, one document

	must(t, os.Remove(path))
	a.do(a.Save)
	equal(t, readFile(t, link), want)
}

func TestAnOutsideChangeReloadsACleanDocument(t *testing.T) {
	a, path := openFile(t, "one\ntwo")
	a.write(" saved")
	a.do(a.Save)
	a.Buffer().Select(buffer.At(len("one\nt")))
	replaceFile(t, path, "zero\none\ntwo")
	a.awaitText("zero\none\ntwo")
	equal(t, a.Buffer().Selection(), buffer.At(len("zero\none\nt")))
	equal(t, a.State().Modified, false)
	a.wantQuiet()
	a.close()

	replaceFile(t, path, "while closed")
	b := a.desk.start(workspace.LastActive())
	equal(t, b.text(), "while closed")
	id := b.State().ID
	b.desk.wantVersions(id, "zero\none\ntwo", "one\ntwo saved")
	equal(t, b.desk.reasons(id), []store.Reason{store.Automatic, store.BeforeReload})
}

func TestGainingFocusLooksAtTheFile(t *testing.T) {
	reached, _ := stall(t, "file.watch") // as on a drive that sends no notifications
	a, path := openFile(t, "Plan")
	reached()
	replaceFile(t, path, "theirs")
	a.FocusGained()
	a.awaitText("theirs")
}

func TestAnOutsideChangeDoesNotReplaceAnotherWindowsEditsUnasked(t *testing.T) {
	a, path := openFile(t, "Plan")
	a.desk.put(a.State().ID, "Plan (S)")
	replaceFile(t, path, "Plan (L)")
	a.awaitQuestion("Plan (L)")
	a.desk.wantStored(a.State().ID, "Plan (S)")
}

func TestWithUnsavedEditsTheUserChooses(t *testing.T) {
	conflict := func(t *testing.T) (*window, string) {
		a, path := openFile(t, "Plan")
		a.write(" (S)")
		replaceFile(t, path, "Plan (L)")
		a.awaitQuestion("Plan (L)")
		equal(t, a.text(), "Plan (S)")
		wantError(t, a.try(a.Save), workspace.ErrOutsideChange)
		equal(t, readFile(t, path), "Plan (L)")
		return a, path
	}
	t.Run("theirs", func(t *testing.T) {
		a, _ := conflict(t)
		a.do(a.TakeTheirs)
		equal(t, a.text(), "Plan (L)")
		equal(t, a.State().Question == nil && !a.State().Modified, true)
		a.desk.wantVersions(a.State().ID, "Plan (S)")
		must(t, a.Buffer().Undo())
		equal(t, a.text(), "Plan (S)")
	})
	t.Run("mine", func(t *testing.T) {
		a, path := conflict(t)
		a.do(a.KeepMine)
		a.desk.wantVersions(a.State().ID, "Plan (L)")
		a.close()
		b := a.desk.start(workspace.File(path))
		equal(t, b.State().Question == nil && b.State().Modified, true)
		b.do(b.Save)
		equal(t, readFile(t, path), "Plan (S)")
	})
	t.Run("no choice before closing", func(t *testing.T) {
		a, path := conflict(t)
		a.close()
		equal(t, a.desk.start(workspace.File(path)).State().Question.Theirs, "Plan (L)")
	})
	t.Run("the file changes again while choosing", func(t *testing.T) {
		a, path := conflict(t)
		replaceFile(t, path, "Plan (XL)")
		a.do(a.KeepMine)
		wantError(t, a.try(a.Save), workspace.ErrOutsideChange)
		a.awaitQuestion("Plan (XL)")
	})
	t.Run("the file goes back", func(t *testing.T) {
		a, path := conflict(t)
		replaceFile(t, path, "Plan")
		a.await("no question", func(s workspace.State) bool { return s.Question == nil && s.Modified })
	})
	t.Run("the file comes to agree", func(t *testing.T) {
		a, path := conflict(t)
		replaceFile(t, path, "Plan (S)")
		a.await("no question", func(s workspace.State) bool { return s.Question == nil && !s.Modified })
	})
}

func TestSaveNoticesAChangeAtTheLastMoment(t *testing.T) {
	a, path := openFile(t, "Plan")
	a.write(" (S)")
	defer failpoint.Install(func(step string) error {
		if step == "file.sync" {
			return os.WriteFile(path, []byte("Plan (L)"), 0o644)
		}
		return nil
	})()
	wantError(t, a.try(a.Save), workspace.ErrOutsideChange)
	equal(t, readFile(t, path), "Plan (L)")
	equal(t, a.State().Question.Theirs, "Plan (L)")
}

func TestAFailedSaveLosesNothing(t *testing.T) {
	a, path := openFile(t, "Plan")
	a.write(" mine")
	for _, step := range []string{"file.create", "file.sync", "file.rename"} {
		mend := storetest.FailAt(t, step, errBroken)
		wantError(t, a.try(a.Save), errBroken)
		wantError(t, a.try(with(a.SaveAs, path+".copy")), errBroken)
		mend()
		equal(t, readFile(t, path), "Plan")
		equal(t, a.State().Modified && a.State().Editable(), true)
	}
}

func TestOnlyTheHolderReloadsAndTheViewerFollows(t *testing.T) {
	a, path := openFile(t, "one")
	d := a.desk
	b := d.start(workspace.File(path))
	b.ViewOnly()
	a.write(" typed")
	b.await("unsaved edits", func(s workspace.State) bool { return s.Modified })
	a.do(a.Save)
	b.await("saved", func(s workspace.State) bool { return !s.Modified })
	id := a.State().ID
	a.close()
	b.await("editable", workspace.State.Editable)
	b.switchTo("y")

	d.until("the lock", func() bool { _, held, _ := lock.Probe(d.profile.LockPath(id)); return !held })
	holder, err := lock.Try(d.profile.LockPath(id), lock.Command)
	must(t, err)
	replaceFile(t, path, "two")
	must(t, os.Chmod(path, 0o444)) // shows when B has read the file
	b.switchTo(id)
	b.await("a look at the file", func(s workspace.State) bool { return s.ReadOnly && !s.Opening })
	d.wantStored(id, "one typed")
	must(t, holder.Release())
	b.await("editable", workspace.State.Editable)
	equal(t, b.text(), "two")
}

func TestAMissingOrReadOnlyOrUnreadableFileLosesNothing(t *testing.T) {
	a, path := openFile(t, "Plan")
	a.write(" mine")
	must(t, os.Chmod(path, 0o444))
	a.await("read-only", func(s workspace.State) bool { return s.ReadOnly })
	wantError(t, a.try(a.Save), fs.ErrPermission)

	replaceFile(t, path, "B\xe4r")
	a.await("unreadable", func(s workspace.State) bool { return errors.Is(s.SourceErr, plain.ErrNotUTF8) })
	wantError(t, a.try(a.Save), plain.ErrNotUTF8)

	must(t, os.Rename(path, path+".moved"))
	a.await("missing", func(s workspace.State) bool { return errors.Is(s.SourceErr, fs.ErrNotExist) })
	wantError(t, a.try(a.Reload), fs.ErrNotExist)
	a.close()

	b := a.desk.start(workspace.File(path))
	wantError(t, b.State().SourceErr, fs.ErrNotExist)
	b.do(b.Save)
	equal(t, readFile(t, path), "Plan mine")
	must(t, b.State().SourceErr)
}

func TestDeletingADocumentLeavesItsFileAndOpeningRestoresIt(t *testing.T) {
	a, path := openFile(t, "Plan")
	a.write(" mine")
	a.do(with(a.Delete, a.State().ID))
	equal(t, readFile(t, path), "Plan")
	a.do(a.opening(workspace.File(path)))
	equal(t, a.text(), "Plan mine")

	id := a.State().ID
	a.do(with(a.Delete, id))
	a.do(with(a.Erase, id))
	a.do(a.opening(workspace.File(path)))
	equal(t, a.text(), "Plan")
	a.wantQuiet()
}

func TestReloadKeepsTheEdits(t *testing.T) {
	a, _ := openFile(t, "Plan")
	must(t, a.press(" mine"))
	a.do(a.Reload)
	equal(t, a.text(), "Plan")
	a.desk.wantVersions(a.State().ID, "Plan mine")
	a.switchTo("y")
	wantError(t, a.try(a.Reload), workspace.ErrNoSource)
	wantError(t, a.try(a.Save), workspace.ErrNoSource)
}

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
	"werkbaum/test/expect"
)

func planFile(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "plan.werkbaum")
	replaceFile(t, path, content)
	return path
}

// replaceFile changes a file as git does.
func replaceFile(t testing.TB, path, content string) {
	t.Helper()
	expect.NoError(t, os.WriteFile(path+".new", []byte(content), 0o644))
	expect.NoError(t, os.Rename(path+".new", path))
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
	expect.Alike(t, a.State().Kind, store.File)
	expect.Alike(t, a.State().Modified, false)
	expect.NoError(t, a.press(" typed"))
	expect.Alike(t, a.State().Modified, true)
	a.close()
	expect.Alike(t, readFile(t, path), "Plan")

	b := a.desk.start(workspace.File(path))
	expect.Alike(t, b.text(), "Plan typed")
	expect.Alike(t, b.State().Modified, true)
	b.Save(nil)
	expect.NoError(t, b.press(" twice"))
	b.do(b.Save)
	expect.Alike(t, readFile(t, path), "Plan typed twice")
	expect.Alike(t, b.State().Modified, false)

	b.write("!")
	expect.NoError(t, b.Buffer().ReplaceAll("Plan typed twice"))
	b.await("clean again", func(s workspace.State) bool { return !s.Modified })
	b.settle()
	b.wantQuiet()
	b.desk.wantVersions(b.State().ID)
}

func TestSavingKeepsEncodingLineEndsModeAndLink(t *testing.T) {
	path := planFile(t, "\xff\xfea\x00\r\x00\n\x00")
	expect.NoError(t, os.Chmod(path, 0o640))
	link := filepath.Join(t.TempDir(), "link")
	expect.NoError(t, os.Symlink(path, link))
	d := newDesk(t)
	a := d.start(workspace.File(link))
	a.write("ä\n")
	a.do(a.Save)
	want := "\xff\xfea\x00\r\x00\n\x00\xe4\x00\r\x00\n\x00"
	expect.Alike(t, readFile(t, path), want)
	info, err := os.Stat(path)
	expect.NoError(t, err)
	expect.Alike(t, info.Mode(), 0o640)
	expect.Alike(t, d.start(workspace.File(path)).State().Access, workspace.Asking) // one file, one document

	expect.NoError(t, os.Remove(path))
	a.do(a.Save)
	expect.Alike(t, readFile(t, link), want)
}

func TestAnOutsideChangeReloadsACleanDocument(t *testing.T) {
	a, path := openFile(t, "one\ntwo")
	a.write(" saved")
	a.do(a.Save)
	a.Buffer().Select(buffer.At(len("one\nt")))
	replaceFile(t, path, "zero\none\ntwo")
	a.awaitText("zero\none\ntwo")
	expect.Alike(t, a.Buffer().Selection(), buffer.At(len("zero\none\nt")))
	expect.Alike(t, a.State().Modified, false)
	a.wantQuiet()
	a.close()

	replaceFile(t, path, "while closed")
	b := a.desk.start(workspace.LastActive())
	expect.Alike(t, b.text(), "while closed")
	id := b.State().ID
	b.desk.wantVersions(id, "zero\none\ntwo", "one\ntwo saved")
	expect.Alike(t, b.desk.reasons(id), []store.Reason{store.Automatic, store.BeforeReload})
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
		expect.Alike(t, a.text(), "Plan (S)")
		expect.Error(t, a.try(a.Save), workspace.ErrOutsideChange)
		expect.Alike(t, readFile(t, path), "Plan (L)")
		return a, path
	}
	t.Run("theirs", func(t *testing.T) {
		a, _ := conflict(t)
		a.do(a.TakeTheirs)
		expect.Alike(t, a.text(), "Plan (L)")
		expect.Alike(t, a.State().Question == nil && !a.State().Modified, true)
		a.desk.wantVersions(a.State().ID, "Plan (S)")
		expect.NoError(t, a.Buffer().Undo())
		expect.Alike(t, a.text(), "Plan (S)")
	})
	t.Run("mine", func(t *testing.T) {
		a, path := conflict(t)
		a.do(a.KeepMine)
		a.desk.wantVersions(a.State().ID, "Plan (L)")
		a.close()
		b := a.desk.start(workspace.File(path))
		expect.Alike(t, b.State().Question == nil && b.State().Modified, true)
		b.do(b.Save)
		expect.Alike(t, readFile(t, path), "Plan (S)")
	})
	t.Run("no choice before closing", func(t *testing.T) {
		a, path := conflict(t)
		a.close()
		expect.Alike(t, a.desk.start(workspace.File(path)).State().Question.Theirs, "Plan (L)")
	})
	t.Run("the file changes again while choosing", func(t *testing.T) {
		a, path := conflict(t)
		replaceFile(t, path, "Plan (XL)")
		a.do(a.KeepMine)
		expect.Error(t, a.try(a.Save), workspace.ErrOutsideChange)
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
	expect.Error(t, a.try(a.Save), workspace.ErrOutsideChange)
	expect.Alike(t, readFile(t, path), "Plan (L)")
	expect.Alike(t, a.State().Question.Theirs, "Plan (L)")
}

func TestAFailedSaveLosesNothing(t *testing.T) {
	a, path := openFile(t, "Plan")
	a.write(" mine")
	for _, step := range []string{"file.create", "file.sync", "file.rename"} {
		mend := storetest.FailAt(t, step, errBroken)
		expect.Error(t, a.try(a.Save), errBroken)
		expect.Error(t, a.try(with(a.SaveAs, path+".copy")), errBroken)
		mend()
		expect.Alike(t, readFile(t, path), "Plan")
		expect.Alike(t, a.State().Modified && a.State().Editable(), true)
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
	expect.NoError(t, err)
	replaceFile(t, path, "two")
	expect.NoError(t, os.Chmod(path, 0o444)) // shows when B has read the file
	b.switchTo(id)
	b.await("a look at the file", func(s workspace.State) bool { return s.ReadOnly && !s.Opening })
	d.wantStored(id, "one typed")
	expect.NoError(t, holder.Release())
	b.await("editable", workspace.State.Editable)
	expect.Alike(t, b.text(), "two")
}

func TestAMissingOrReadOnlyOrUnreadableFileLosesNothing(t *testing.T) {
	a, path := openFile(t, "Plan")
	a.write(" mine")
	expect.NoError(t, os.Chmod(path, 0o444))
	a.await("read-only", func(s workspace.State) bool { return s.ReadOnly })
	expect.Error(t, a.try(a.Save), fs.ErrPermission)

	replaceFile(t, path, "B\xe4r")
	a.await("unreadable", func(s workspace.State) bool { return errors.Is(s.SourceErr, plain.ErrNotUTF8) })
	expect.Error(t, a.try(a.Save), plain.ErrNotUTF8)

	expect.NoError(t, os.Rename(path, path+".moved"))
	a.await("missing", func(s workspace.State) bool { return errors.Is(s.SourceErr, fs.ErrNotExist) })
	expect.Error(t, a.try(a.Reload), fs.ErrNotExist)
	a.close()

	b := a.desk.start(workspace.File(path))
	expect.Error(t, b.State().SourceErr, fs.ErrNotExist)
	b.do(b.Save)
	expect.Alike(t, readFile(t, path), "Plan mine")
	expect.NoError(t, b.State().SourceErr)
}

func TestDeletingADocumentLeavesItsFileAndOpeningRestoresIt(t *testing.T) {
	a, path := openFile(t, "Plan")
	a.write(" mine")
	a.do(with(a.Delete, a.State().ID))
	expect.Alike(t, readFile(t, path), "Plan")
	a.do(a.opening(workspace.File(path)))
	expect.Alike(t, a.text(), "Plan mine")

	id := a.State().ID
	a.do(with(a.Delete, id))
	a.do(with(a.Erase, id))
	a.do(a.opening(workspace.File(path)))
	expect.Alike(t, a.text(), "Plan")
	a.wantQuiet()
}

func TestReloadKeepsTheEdits(t *testing.T) {
	a, _ := openFile(t, "Plan")
	expect.NoError(t, a.press(" mine"))
	a.do(a.Reload)
	expect.Alike(t, a.text(), "Plan")
	a.desk.wantVersions(a.State().ID, "Plan mine")
	a.switchTo("y")
	expect.Error(t, a.try(a.Reload), workspace.ErrNoSource)
	expect.Error(t, a.try(a.Save), workspace.ErrNoSource)
}

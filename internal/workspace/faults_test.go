package workspace_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/library"
	"werkbaum/internal/lock"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

var errBroken = errors.New("broken")

func (d *desk) wantRecovered(texts ...string) {
	d.t.Helper()
	listing, err := d.profile.List()
	expect.NoError(d.t, err)
	var recovered []string
	for _, entry := range listing.Documents {
		if entry.Name == "Recovered" {
			recovered = append(recovered, d.load(entry.ID).Text)
		}
	}
	expect.Alike(d.t, recovered, texts)
}

// failing returns a window on x whose edit "typed" cannot be stored.
func failing(t *testing.T, step string) (a *window, mend func()) {
	a = newDesk(t, "x", "y").open("x")
	mend = storetest.FailAt(t, step, errBroken)
	expect.NoError(t, a.press("typed"))
	a.awaitTitle(workspace.TitleNotSaved)
	return a, mend
}

func TestAFailedWriteIsShownAndRetried(t *testing.T) {
	for _, step := range []string{"write.open", "write.commit", "write.committed"} {
		t.Run(step, func(t *testing.T) {
			a, mend := failing(t, step)
			expect.Error(t, a.State().StorageErr, errBroken)
			expect.NoError(t, a.press(" on"))
			expect.Error(t, a.try(a.Close), errBroken)
			mend()
			a.awaitStored()
			expect.Alike(t, a.State().Title(), workspace.TitlePlain)
			a.desk.wantStored("x", "x\ntyped on")
		})
	}
}

func TestLosingTheFocusAndExitingTryAgainAtOnce(t *testing.T) {
	d := deskIn(t, t.TempDir(), store.Options{Clock: clockwork.NewFakeClock()}, "x", "y") // so no retry is ever due
	a := d.open("x")
	mend := storetest.FailAt(t, "write.open", errBroken)
	expect.NoError(t, a.press("one"))
	a.awaitTitle(workspace.TitleNotSaved)
	mend()
	a.FocusLost()
	a.awaitStored()

	mend = storetest.FailAt(t, "write.open", errBroken)
	expect.NoError(t, a.press(" two"))
	a.do(a.opening(workspace.Document("y").Anyway()))
	d.until("the last attempt under the lock", func() bool { _, held, _ := lock.Probe(d.profile.LockPath("x")); return !held })
	a.settle()
	mend()
	expect.NoError(t, a.Shutdown())
	d.wantStored("x", "x\none two")
	d.wantRecovered()
}

func TestSwitchingAndClosingAskWhenNotSaved(t *testing.T) {
	a, mend := failing(t, "write.open")
	for _, leave := range []func(func(error)){a.opening(workspace.Document("y")), a.opening(workspace.New()), a.Close} {
		expect.Error(t, a.try(leave), workspace.ErrNotSaved)
		expect.Alike(t, a.State().ID, "x")
		expect.Alike(t, a.State().Editable(), true)
	}

	a.do(a.opening(workspace.Document("y").Anyway()))
	expect.Alike(t, a.State().Title(), workspace.TitleNotSaved)
	expect.Alike(t, a.State().NotSavedID, "x")
	expect.Error(t, a.try(a.Close), workspace.ErrNotSaved)
	a.switchTo("x")
	expect.Alike(t, a.text(), "x\ntyped")
	a.do(a.opening(workspace.New().Anyway()))
	mend()
	a.awaitStored()
	a.desk.wantStored("x", "x\ntyped")
}

func TestSaveAsIsTheWayOutOfNotSaved(t *testing.T) {
	a, _ := failing(t, "write.open")
	path := filepath.Join(t.TempDir(), "rescued.werkbaum")
	a.do(with(a.SaveAs, path))
	expect.Alike(t, readFile(t, path), "x\ntyped")
	expect.Alike(t, a.State().Title(), workspace.TitlePlain)
	a.close()
	a.desk.wantRecovered()
}

func TestASavedFileIsACopyOnlyWhileItLasts(t *testing.T) {
	a, path := openFile(t, "Plan")
	storetest.FailAt(t, "write.open", errBroken)
	expect.NoError(t, a.press(" typed"))
	a.do(a.Save)
	a.do(a.Close)
	expect.NoError(t, os.Remove(path))
	a.await("missing", func(s workspace.State) bool { return s.SourceErr != nil })
	expect.Error(t, a.try(a.Close), workspace.ErrNotSaved)
}

func TestAFailedReplacementKeepsTheText(t *testing.T) {
	for _, step := range []string{"version.commit", "write.commit"} {
		d, path := newDesk(t), planFile(t, "Plan")
		a := d.start(workspace.File(path))
		a.write(" typed")
		mend := storetest.FailAt(t, step, errBroken)
		expect.Error(t, a.try(a.Reload), errBroken)
		expect.Alike(t, a.text(), "Plan typed")
		mend()
		a.write(" on")
		d.wantStored(a.State().ID, "Plan typed on")
	}
}

func TestTextThatCannotBeStoredAtExitIsRecovered(t *testing.T) {
	a, _ := failing(t, "write.open")
	expect.NoError(t, a.Shutdown())
	a.desk.wantRecovered("x\ntyped")
	b := a.desk.open("x")
	b.await("the offer", func(s workspace.State) bool { return s.Rescued.Name == "Recovered" })
	a.desk.wantStored(b.State().Rescued.ID, "x\ntyped")
}

func TestTheTextBeforeALargeDeletionIsRescuedIfItCannotBecomeAVersion(t *testing.T) {
	a := newDesk(t, "x").open("x")
	storetest.FailAt(t, "version.open", errBroken)
	expect.NoError(t, a.Buffer().ReplaceAll("oops"))
	a.close()
	a.desk.wantRecovered("x\n")
}

func TestADamagedFileIsListedAndNeverReplaced(t *testing.T) {
	d := newDesk(t, "x", "y")
	a, b := d.open("x"), d.open("y")
	b.awaitList("x", "y")
	damaged := storetest.Damage(t, d.profile.Path("x"), storetest.Harms["cut in the pages"])
	d.until("the damage", func() bool { return b.List()[0].State == store.Damaged })
	expect.Alike(t, b.List()[0].Path, d.profile.Path("x"))
	b.write("fine")

	a.awaitTitle(workspace.TitleNotSaved) // A has the last good copy
	expect.Error(t, a.State().StorageErr, store.ErrDamaged)
	expect.NoError(t, a.press("typed"))
	a.do(a.opening(workspace.New().Anyway()))
	a.switchTo("x") // its file cannot be opened, but its text can
	expect.Alike(t, a.text(), "x\ntyped")
	expect.NoError(t, a.Shutdown())
	d.wantRecovered("x\ntyped")
	expect.Alike(t, readFile(t, d.profile.Path("x")), string(damaged))
}

// outlast runs the loop for longer than so many waits for a busy file.
func (d *desk) outlast(waits time.Duration) {
	d.Run(waits*store.MaxWait+store.MaxWait/4, func() bool { return false })
}

func TestAViewerLooksAgainAtAFileThatWasBusy(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "x")
	_, b := d.open("x"), d.open("x")
	d.put("x", "theirs")
	release := storetest.Hold(t, d.profile.Path("x"))
	d.outlast(2) // one look, and one more for the notices that came meanwhile
	release()
	b.awaitText("theirs")
}

func TestABusyFileIsListedAgainWhenItComesFree(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "x", "y")
	release := storetest.Hold(t, d.profile.Path("y"))
	a := d.open("x")
	listed := func(state store.State) func() bool {
		return func() bool { return len(a.List()) == 2 && a.List()[1].State == state }
	}
	d.until("a busy file", listed(store.Busy))
	release()
	d.until("a readable file", listed(store.Readable))
}

func TestTakingOverWaitsUntilABusyFileCanBeRead(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "x")
	holder, err := lock.Try(d.profile.LockPath("x"), lock.Command)
	expect.NoError(t, err)
	b := d.open("x")
	release := storetest.Hold(t, d.profile.Path("x"))
	expect.NoError(t, holder.Release())
	d.outlast(2) // a look may come first
	expect.Alike(t, b.State().Editable(), false)
	release()
	b.await("editable", workspace.State.Editable)
}

func TestWithoutAWatcherChangesStillArrive(t *testing.T) {
	storetest.FailAt(t, "docsync.watch", errBroken)
	d := newDesk(t, "x")
	a, b := d.open("x"), d.open("x")
	a.write("typed")
	storetest.Add(t, d.profile, "y", "")
	b.awaitText("x\ntyped")
	b.awaitList("x", "y")
}

func TestGainingFocusComparesEverything(t *testing.T) {
	d := newDesk(t, "x", "y")
	a := d.open("x")
	a.awaitList("x", "y")
	reached, _ := stall(t, "docsync.event")
	d.remove("y")
	reached()
	d.put("x", "theirs")
	storetest.Add(t, d.profile, "z", "")
	d.put("z", "Barn")
	a.FocusGained()
	a.awaitList("x", "z")
	expect.Alike(t, a.List()[1].Preview, "Barn")
	a.awaitTitle(workspace.TitleEditedElsewhere)
}

func TestAFullDisk(t *testing.T) {
	elsewhere := t.TempDir()
	storetest.OnSmallDisk(t, 4<<20, func(disk storetest.Disk) {
		t.Setenv("TMPDIR", elsewhere)
		d := deskIn(t, filepath.Join(disk.Dir, "profile"), store.Options{}, "x", "y")
		a, long := d.open("x"), strings.Repeat("- a line\n", 20_000)
		disk.Fill()
		expect.NoError(t, a.press(long))
		a.awaitTitle(workspace.TitleNotSaved)
		expect.Error(t, a.State().StorageErr, store.ErrFull)
		d.wantStored("x", "x\n")
		d.wantStored("y", "y\n")

		disk.Free()
		a.awaitStored()
		d.wantStored("x", "x\n"+long)

		disk.Fill()
		expect.NoError(t, a.press(long))
		expect.Error(t, a.try(a.Close), workspace.ErrNotSaved)
		path := filepath.Join(elsewhere, "copy")
		a.do(with(a.SaveAs, path))
		expect.Alike(t, readFile(t, path), "x\n"+long+long)
		a.do(a.Close)

		// With no room even for "Recovered", the text goes outside the profile.
		expect.NoError(t, a.press(long))
		rescue, ok := errors.AsType[*library.RescueError](a.Shutdown())
		if !ok {
			t.Fatal("no rescue")
		}
		expect.Alike(t, strings.HasSuffix(readFile(t, rescue.Path), "\nx\n"+long+long+long), true)

		// The next window offers it: as a file while the disk is full, and then as a version.
		b := d.open("x")
		b.await("the offer", func(s workspace.State) bool { return s.Rescued.Path == rescue.Path })
		b.close()
		disk.Free()
		c := d.open("x")
		c.await("the offer", func(s workspace.State) bool { return s.Rescued.ID == "x" })
		// The offer stands until it is answered.
		c.close()
		c = d.open("x")
		c.await("the same offer", func(s workspace.State) bool { return s.Rescued.ID == "x" })
		c.do(with(c.RestoreVersion, c.State().Rescued.Version))
		expect.Alike(t, c.text(), "x\n"+long+long+long)
		c.DismissRescued()
		expect.Alike(t, c.State().Rescued, library.Rescued{})
		c.close()
		expect.Alike(t, len(expect.Must(library.New(d.profile).TakeRescued())), 0)
	})
}

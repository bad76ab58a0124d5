package workspace_test

import (
	"os"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/store"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

func (w *window) awaitDeleted(names ...string) {
	w.desk.t.Helper()
	w.desk.until("recently deleted", func() bool { return len(w.RecentlyDeleted()) == len(names) })
	expect.Alike(w.desk.t, namesOf(w.RecentlyDeleted()), names)
}

func TestTypingBringsADeletedDocumentBackWhole(t *testing.T) {
	d := newDesk(t, "w", "x", "y")
	a, b := d.open("x"), d.open("y")
	a.do(a.TakeVersion)
	b.do(with(b.Delete, "x"))
	b.awaitList("w", "y")
	a.awaitTitle(workspace.TitleDeletedElsewhere)
	a.awaitList("w", "x", "y")
	expect.Alike(t, a.text(), "x\n")

	a.write("back")
	expect.Alike(t, a.State().Title(), workspace.TitlePlain)
	b.awaitList("w", "x", "y")
	b.awaitDeleted()
	d.wantVersions("x", "x\n")
	d.wantStored("x", "x\nback")
}

func TestLeavingADeletedDocumentLetsItGoWithThisWindowsText(t *testing.T) {
	for name, meanwhile := range map[string]func(*desk){
		"deleted": func(d *desk) { d.remove("x") },
		"edited, then deleted": func(d *desk) {
			d.put("x", "theirs")
			d.put("x", "x\nmine")
			d.remove("x")
		},
		"erased": func(d *desk) {
			d.remove("x")
			expect.NoError(d.t, d.profile.Erase("x"))
		},
		"its file removed": func(d *desk) { expect.NoError(d.t, os.Remove(d.profile.Path("x"))) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, "x", "y")
			a := d.open("x")
			a.write("mine")
			meanwhile(d)
			a.settle()
			expect.Alike(t, a.State().Title(), workspace.TitleDeletedElsewhere)
			expect.Alike(t, a.text(), "x\nmine")
			a.switchTo("y")
			d.until("the text", func() bool { doc, _ := d.profile.Load("x"); return doc.Deleted() && doc.Text == "x\nmine" })
			a.awaitList("y")
			a.awaitDeleted("x")
			expect.Alike(t, result(a, func(done func(string, error)) { a.DeletedText("x", done) }), "x\nmine")
			a.do(with(a.Restore, "x"))
			expect.Alike(t, namesOf(a.List()), []string{"x", "y"})
		})
	}
}

func TestAKeystrokeInFlightLandsBehindTheTombstone(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	reached, resume := stall(t, "write.open")
	expect.NoError(t, a.press("in "))
	reached()
	d.remove("x")
	expect.NoError(t, a.press("flight")) // after the deletion, but before the window has shown it
	resume()
	a.awaitStored()
	expect.Alike(t, a.State().Title(), workspace.TitleDeletedElsewhere)
	expect.Alike(t, d.load("x").Deleted(), true)
	d.wantStored("x", "x\nin flight")
}

func TestAnEditLiftsOnlyTheTombstoneThatWasShown(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	d.remove("x")
	a.awaitTitle(workspace.TitleDeletedElsewhere)
	_, err := d.profile.Restore("x")
	expect.NoError(t, err)
	d.remove("x")
	expect.NoError(t, a.press("late"))
	a.close()
	expect.Alike(t, d.load("x").Deleted(), true)
}

func TestOnlyAnEditBringsADocumentBack(t *testing.T) {
	d, path := newDesk(t), planFile(t, "one")
	a := d.start(workspace.File(path))
	id := a.State().ID
	d.remove(id)
	a.awaitTitle(workspace.TitleDeletedElsewhere)
	replaceFile(t, path, "two")
	a.awaitText("two")
	a.do(a.TakeVersion)
	a.do(a.Save)
	a.close()
	expect.Alike(t, d.load(id).Deleted(), true)
}

func TestRestoringElsewhereEndsTheWarning(t *testing.T) {
	d := newDesk(t, "x", "y")
	a, b := d.open("x"), d.open("y")
	b.do(with(b.Delete, "x"))
	a.awaitTitle(workspace.TitleDeletedElsewhere)
	b.do(with(b.Restore, "x"))
	a.awaitTitle(workspace.TitlePlain)
}

func TestDeletingTheDocumentInFront(t *testing.T) {
	d := newDesk(t, "x", "y", "z")
	a := d.open("y")
	a.awaitList("x", "y", "z")
	expect.NoError(t, a.press("last words"))
	for _, next := range []string{"z", "x", "Untitled", "Untitled"} {
		a.do(with(a.Delete, a.State().ID))
		expect.Alike(t, a.State().Name, next)
		expect.Alike(t, a.State().Editable(), true)
	}
	a.awaitList("Untitled")
	a.awaitDeleted("x", "z", "y")
	d.wantStored("y", "y\nlast words")
	a.wantQuiet()

	a.do(with(a.Erase, "y"))
	a.awaitDeleted("x", "z")
	expect.Error(t, a.try(with(a.Restore, "y")), store.ErrErased)
}

func TestErasingTheDocumentInFrontIsFinal(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	d.remove("x")
	a.awaitTitle(workspace.TitleDeletedElsewhere)
	a.do(with(a.Erase, "x"))
	a.close()
	expect.Alike(t, d.load("x").Erased, true)
}

func TestAStartClearsOutExpiredDocumentsThatNobodyHasInFront(t *testing.T) {
	clock := clockwork.NewFakeClock()
	d := deskIn(t, t.TempDir(), store.Options{Clock: clock}, "shown", "unseen")
	holder, viewer := d.open("shown"), d.open("shown")
	viewer.ViewOnly()
	holder.close()
	d.remove("shown")
	d.remove("unseen")
	clock.Advance(store.Retention + time.Hour)
	d.until("the expiry", func() bool {
		d.start(workspace.New()).close() // a start skips a file that is just being read
		_, found := d.profile.Entry("unseen")
		return !found
	})
	d.wantStored("shown", "shown\n")
}

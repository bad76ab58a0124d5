package workspace_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

func TestAStartThatFailsSaysWhy(t *testing.T) {
	d := newDesk(t, "deleted", "damaged", "newer")
	d.remove("deleted")
	storetest.Damage(t, d.profile.Path("damaged"), storetest.Harms["zeros"])
	storetest.MakeNewer(t, d.profile.Path("newer"))
	before := d.files("docs")
	for _, test := range []struct {
		target workspace.Target
		want   error
	}{
		{workspace.Location(filepath.Join(t.TempDir(), "none")), fs.ErrNotExist},
		{workspace.Location(t.TempDir()), source.ErrNotAFile},
		{workspace.Location("ftp://127.0.0.1/plan"), source.ErrBadAddress},
		{workspace.Document("unknown"), store.ErrNotFound},
		{workspace.Document("deleted"), workspace.ErrDeleted},
		{workspace.Document("damaged"), store.ErrDamaged},
		{workspace.Document("newer"), store.ErrNewer},
	} {
		_, err := workspace.Start(d.profile, clockwork.NewRealClock(), test.target)
		expect.Error(t, err, test.want)
	}
	expect.Alike(t, d.files("docs"), before)
}

func TestAStartFindsSomethingToShow(t *testing.T) {
	d := newDesk(t, "x", "y", "z")
	startsOn := func(name string) {
		t.Helper()
		w := d.start(workspace.LastActive())
		expect.Alike(t, w.State().Name, name)
		expect.Alike(t, w.State().Editable(), true)
		w.close()
	}
	startsOn("x")
	d.open("z").close()
	startsOn("z")
	d.remove("z")
	storetest.Damage(t, d.profile.Path("x"), storetest.Harms["empty"])
	startsOn("y")
	d.remove("y")
	startsOn("Untitled")
}

func TestAFailedOpenLeavesTheDocumentInFront(t *testing.T) {
	a := newDesk(t, "x").open("x")
	expect.Error(t, a.try(a.opening(workspace.Document("unknown"))), store.ErrNotFound)
	expect.Alike(t, a.State().ID, "x")
	expect.NoError(t, a.press("on"))
}

func TestANewDocumentLeavesNoTrace(t *testing.T) {
	d := newDesk(t, "x")
	before := d.files(".")
	a := d.start(workspace.New())
	a.Open(workspace.New(), nil)
	a.awaitList("x", "Untitled")
	expect.Alike(t, result(a, a.Versions), nil)
	a.FocusGained()
	a.settle()
	a.wantQuiet()
	a.close()
	expect.Alike(t, d.files("."), before)
}

func TestANewDocumentIsNamedAfterItsRootUntilItIsGivenAName(t *testing.T) {
	d := newDesk(t, "x")
	a, b := d.open("x"), d.start(workspace.New())
	a.Open(workspace.New(), nil)
	expect.NoError(t, a.press(strings.Repeat("\n", 40)+"[~] Barn (L)")) // at once, with no turn of the loop
	a.await("the name", func(s workspace.State) bool { return s.Name == "Barn" })
	id := a.State().ID
	b.awaitList("x", "Barn", "Untitled")

	b.do(func(done func(error)) { b.Rename(id, "Shed", done) })
	expect.NoError(t, a.Buffer().ReplaceAll("Stable"))
	a.awaitStored()
	expect.Alike(t, a.State().Name, "Shed")
	a.close()
	expect.Alike(t, d.start(workspace.LastActive()).State().ID, id)
}

func TestNamingANewDocumentStoresIt(t *testing.T) {
	d := newDesk(t)
	a := d.start(workspace.New())
	id := a.State().ID
	expect.Error(t, a.try(func(done func(error)) { a.Rename(id, " ", done) }), store.ErrEmptyName)
	expect.Alike(t, d.files("docs"), nil)
	a.do(func(done func(error)) { a.Rename(id, "Empty", done) })
	expect.Alike(t, a.State().Name, "Empty")
	expect.Alike(t, d.load(id).Name, "Empty")
}

func TestADocumentMadeElsewhereIsListedAndSurvives(t *testing.T) {
	d := newDesk(t, "x", "y")
	a, b := d.open("x"), d.start(workspace.New())
	b.write("Barn")
	a.awaitList("x", "y", "Barn")
	b.write("yard")
	d.until("the preview", func() bool { return a.List()[2].Preview == "Barnyard" })
	a.write("a")
	a.switchTo("y")
	a.close()
	d.wantStored(b.State().ID, "Barnyard")
	a.wantQuiet()
	b.wantQuiet()
}

func TestAWindowWritesOnlyTheDocumentThatIsEdited(t *testing.T) {
	d := deskIn(t, t.TempDir(), store.Options{Shipped: shipped("Example")}, "x", "y", "z")
	others := func() map[string]string {
		files := d.files("docs")
		delete(files, "x.db")
		return files
	}
	all, before := d.files("docs"), others()
	a := d.open("y")
	for _, id := range []string{"example", "x", "z", "x"} {
		a.switchTo(id)
	}
	expect.Alike(t, d.files("docs"), all)

	a.write("typed")
	a.FocusLost()
	a.FocusGained()
	a.switchTo("y")
	a.close()
	expect.Alike(t, others(), before)
	d.wantStored("x", "x\ntyped")
}

func TestRenamingElsewhereMovesNeitherTextNorCaret(t *testing.T) {
	d := newDesk(t, "x", "y")
	a, b := d.open("x"), d.open("y")
	a.write("typed")
	a.Buffer().Select(buffer.At(3))
	b.do(func(done func(error)) { b.Rename("x", "Barn", done) })
	a.await("the name", func(s workspace.State) bool { return s.Name == "Barn" })
	a.awaitList("Barn", "y")
	expect.Alike(t, a.text(), "x\ntyped")
	expect.Alike(t, a.Buffer().Selection(), buffer.At(3))
	a.wantQuiet()
}

func TestOrderFollowsAndNeverDeletes(t *testing.T) {
	d := newDesk(t, "x", "y", "z")
	a, b := d.open("x"), d.open("y")
	a.awaitList("x", "y", "z")
	storetest.Add(t, d.profile, "new", "") // which A has not heard of
	a.Move("z", 0, nil)
	expect.Alike(t, namesOf(a.List()), []string{"z", "x", "y"})
	b.awaitList("z", "x", "y", "new")
	a.awaitList("z", "x", "y", "new")
	expect.NoError(t, d.profile.Settings.SetOrder([]string{"unknown", "new", "y", "x", "z"}))
	a.awaitList("new", "y", "x", "z")
}

func TestUndoAndCaretAreKeptPerDocument(t *testing.T) {
	d := newDesk(t, "x", "y")
	a := d.open("x")
	a.write("typed")
	left := a.Buffer()
	a.switchTo("y")
	expect.Error(t, left.Type("late"), workspace.ErrViewOnly)
	d.put("x", "above\nx\ntyped")
	a.switchTo("x")
	expect.Alike(t, a.Buffer().Selection(), buffer.At(len("above\nx\ntyped")))
	expect.NoError(t, a.Buffer().Undo())
	a.close()
	d.wantStored("x", "above\nx\n")
	a.wantQuiet()
}

func TestAKeystrokeNotifiesOfLittle(t *testing.T) {
	a := newDesk(t, "x", "y").open("x")
	a.awaitList("x", "y")
	a.settle()
	a.changes = 0
	a.write("typed")
	a.settle()
	expect.Alike(t, a.changes, workspace.TextChanged|workspace.StateChanged)
	a.switchTo("y")
	expect.Alike(t, a.changes.Has(workspace.FrontChanged), true)
}

func TestSettingsDecideOnlyTheNextStart(t *testing.T) {
	d := newDesk(t, "x", "y")
	a, b := d.open("x"), d.open("y")
	for _, zoom := range []string{"1", "2", "3"} {
		a.SetSetting("zoom", zoom)
	}
	b.SetSetting("layout", "compact")
	expect.Alike(t, a.Setting("zoom"), "3")
	expect.NoError(t, a.Shutdown())
	b.FocusGained()
	b.settle()
	expect.Alike(t, b.Setting("zoom"), "")
	b.close()
	c := d.open("x")
	expect.Alike(t, c.Setting("zoom")+c.Setting("layout"), "3compact")
}

func TestLosingTheProfilesOwnFileLosesNoDocument(t *testing.T) {
	d := newDesk(t, "x", "y")
	a := d.open("y")
	a.write("typed")
	a.close()
	expect.NoError(t, os.WriteFile(filepath.Join(d.profile.Dir(), store.SettingsFile), []byte("junk"), 0o600))
	b := d.start(workspace.LastActive())
	b.awaitList("x", "y")
	b.switchTo("y")
	expect.Alike(t, b.text(), "y\ntyped")
}

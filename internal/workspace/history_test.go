package workspace_test

import (
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
	"werkbaum/internal/store"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

func shipped(text string) []store.Original {
	return []store.Original{{ID: "example", Name: "Example", Text: text}}
}

func timedDesk(t *testing.T, ids ...string) (*desk, *clockwork.FakeClock) {
	clock := clockwork.NewFakeClock()
	return deskIn(t, t.TempDir(), store.Options{Clock: clock}, ids...), clock
}

func (d *desk) awaitVersions(id string, texts ...string) {
	d.t.Helper()
	d.until("the versions", func() bool { return len(d.reasons(id)) >= len(texts) })
	d.wantVersions(id, texts...)
}

func TestTwoWindowsTakeVersions(t *testing.T) {
	d := newDesk(t, "x", "y")
	a, b := d.open("x"), d.open("y")
	expect.NoError(t, a.press("a"))
	a.TakeVersion(nil)
	b.do(b.TakeVersion)
	a.do(a.TakeVersion) // always stored, though nothing changed
	d.wantVersions("x", "x\na", "x\na")
	d.wantVersions("y", "y\n")
	expect.Alike(t, a.changes.Has(workspace.VersionsChanged), true)
}

func TestAVersionEveryTenMinutesIfTheTextChanged(t *testing.T) {
	d, clock := timedDesk(t, "x")
	a := d.open("x")
	a.write("one")
	clock.Advance(workspace.VersionInterval - time.Second)
	a.write(" two")
	d.wantVersions("x")
	clock.Advance(time.Second)
	d.awaitVersions("x", "x\none two")

	a.settle()
	before := d.restingFiles()
	for range 20 {
		clock.Advance(workspace.VersionInterval)
		a.settle()
	}
	expect.Alike(t, d.files("."), before) // an idle window writes nothing
	a.write(" three")
	clock.Advance(workspace.VersionInterval)
	d.awaitVersions("x", "x\none two three", "x\none two")
}

func TestAnEditThatRemovesMuchKeepsAVersion(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	a.write("one\ntwo\nthree\nfour\nfive\nsix")
	expect.NoError(t, a.Buffer().DeleteLines())
	a.settle()
	d.wantVersions("x") // a line of seven is ordinary editing
	whole := a.text()
	a.Buffer().Select(buffer.Selection{Caret: len(whole)})
	expect.NoError(t, a.Buffer().Type("o"))
	a.close()
	d.wantStored("x", "o")
	d.wantVersions("x", whole)
	expect.Alike(t, d.reasons("x"), []store.Reason{store.BeforeDeletion}) // which never thins out
}

func TestShortSittingsLeaveVersionsToo(t *testing.T) {
	d, clock := timedDesk(t, "x", "y")
	a := d.open("x")
	a.write("monday")
	a.switchTo("y")
	clock.Advance(24 * time.Hour)
	a.settle()
	a.close()
	d.wantVersions("x") // it was not in front

	b := d.open("x")
	expect.NoError(t, b.Buffer().ReplaceAll("oops"))
	b.close()
	d.wantVersions("x", "x\nmonday")
}

// jumpy is a clock whose date jumps while its timers run on, as the system's does.
type jumpy struct {
	clockwork.Clock
	date *clockwork.FakeClock
}

func (j jumpy) Now() time.Time                  { return j.date.Now() }
func (j jumpy) Since(t time.Time) time.Duration { return j.date.Since(t) }

func TestAClockThatJumpsLosesNothing(t *testing.T) {
	const year = 365 * 24 * time.Hour
	timers, date := clockwork.NewFakeClock(), clockwork.NewFakeClock()
	d := deskIn(t, t.TempDir(), store.Options{Clock: jumpy{timers, date}}, "x", "deleted")
	d.remove("deleted")
	a, b := d.open("x"), d.open("x")
	a.write("one")
	a.do(a.TakeVersion)
	date.Advance(-year)
	a.write(" two")
	b.awaitText("x\none two")
	timers.Advance(workspace.VersionInterval)
	d.awaitVersions("x", "x\none two", "x\none")

	d.remove("x")
	a.awaitTitle(workspace.TitleDeletedElsewhere)
	date.Advance(3 * year)
	a.write(" three")
	expect.Alike(t, d.load("x").Deleted(), false)
	expect.NoError(t, d.profile.Tidy())
	d.wantStored("deleted", "deleted\n")
}

func TestRestoringKeepsThePresentAndCanBeUndone(t *testing.T) {
	d := newDesk(t, "x")
	a := d.open("x")
	a.do(a.TakeVersion)
	version := result(a, a.Versions)[0].ID
	a.write("mine")
	d.put("x", "theirs")
	a.do(with(a.RestoreVersion, version))
	expect.Alike(t, a.text(), "x\n")
	d.wantStored("x", "x\n")
	d.wantVersions("x", "theirs", "x\nmine", "x\n")

	expect.NoError(t, a.Buffer().Undo())
	a.awaitStored()
	d.wantStored("x", "x\nmine")
	expect.Error(t, a.try(with(a.RestoreVersion, 999)), store.ErrNoVersion)
	expect.Alike(t, a.State().Editable(), true)
}

func TestShippedPlans(t *testing.T) {
	d := deskIn(t, t.TempDir(), store.Options{Shipped: shipped("[~] Example")}, "y")
	d.start(workspace.LastActive()).close()
	update := func(text string) *window {
		d.options.Shipped = shipped(text)
		return d.open("example")
	}
	a := update("[^] Example")
	expect.Alike(t, a.text(), "[^] Example")
	expect.Alike(t, a.glowing(), []string{"Example"})
	a.write(" mine")
	a.close()

	b := update("third")
	expect.Alike(t, b.text(), "[^] Example mine")
	b.do(b.RestoreOriginal)
	expect.Alike(t, b.text(), "third")
	d.wantVersions("example", "[^] Example mine")
	b.switchTo("y")
	expect.Error(t, b.try(b.RestoreOriginal), workspace.ErrNoSource)
	b.close()
	expect.Alike(t, update("fourth").text(), "fourth")
}

package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

func TestOnlyAnAutomaticVersionIsSkipped(t *testing.T) {
	p, _ := timedProfile(t)
	for _, reason := range []store.Reason{store.OnDemand, store.Automatic, store.OnDemand} {
		expect.Equal(t, expect.Must(p.AddVersion("tour", "same", reason)) == 0, reason == store.Automatic)
	}
	expect.Equal(t, expect.Must(p.Versions("tour")), []store.Version{
		{ID: 2, Time: epoch, Reason: store.OnDemand, Size: 4}, {ID: 1, Time: epoch, Reason: store.OnDemand, Size: 4},
	})
	_, err := p.VersionText("tour", 3)
	expect.Error(t, err, store.ErrNoVersion)
}

func TestAutomaticVersionsThinOutWithAge(t *testing.T) {
	p, clock := timedProfile(t)
	protected := []store.Reason{store.OnDemand, store.BeforeReload, store.Overwritten, store.Imported}
	for _, reason := range protected {
		expect.Must(p.AddVersion("tour", string(reason), reason))
	}
	const days, perDay = 45, 4
	for i := range days * perDay {
		expect.Must(p.AddVersion("tour", fmt.Sprint(i), store.Automatic))
		if clock.Advance(10 * time.Minute); i%perDay == perDay-1 {
			clock.Advance(day - perDay*10*time.Minute)
		}
	}
	texts := storetest.VersionTexts(t, p, "tour")
	has := func(i int) bool { return slices.Contains(texts, fmt.Sprint(i)) }
	for _, reason := range protected {
		expect.Equal(t, slices.Contains(texts, string(reason)), true)
	}
	for i := range days * perDay {
		age, endsDay := days-1-i/perDay, i%perDay == perDay-1
		endsWeek := endsDay && i/perDay%7 == 6 // The epoch is a Monday.
		if want := age < 3 || age < 30 && endsDay || endsWeek; age != 3 && age != 30 && has(i) != want {
			t.Errorf("version %d, %d days old, is there: %v", i, age, has(i))
		}
	}
}

func TestAClockThatJumpsKeepsTheHistoryAndItsOrder(t *testing.T) {
	p, clock := timedProfile(t)
	const before = 24
	for i := range before {
		expect.Must(p.AddVersion("tour", fmt.Sprint(i), store.Automatic))
		clock.Advance(time.Hour)
	}
	clock.Advance(3650 * day)
	expect.Must(p.AddVersion("tour", "ahead", store.Automatic))
	clock.Advance(-7300 * day)
	expect.Must(p.AddVersion("tour", "behind", store.Automatic))

	texts := storetest.VersionTexts(t, p, "tour")
	expect.Equal(t, texts[:3], []string{"behind", "ahead", "23"})
	expect.Equal(t, len(texts), before)
}

func TestAVersionSurvivesTheCommitThatGrowsTheFile(t *testing.T) {
	p := newProfile(t)
	storetest.Add(t, p, "growing", "first")
	replaced := "first"
	for size := 100; size < 4<<20; size *= 4 {
		edit := store.Write{Text: strings.Repeat(fmt.Sprintln(size), size/8), Keep: store.BeforePut}
		expect.Must(p.Write("growing", edit))
		kept := expect.Must(p.VersionText("growing", expect.Must(p.Versions("growing"))[0].ID))
		expect.Equal(t, kept == replaced, true)
		replaced = edit.Text
	}
}

func TestWhatMattersIsNeverThinned(t *testing.T) {
	p, clock := timedProfile(t)
	expect.Must(p.AddVersion("own", "before the slip", store.BeforeDeletion))
	expect.Equal(t, expect.Must(p.AddVersion("own", "before the slip", store.BeforeDeletion)), 0)
	expect.NoError(t, p.NameVersion("own", expect.Must(p.AddVersion("own", "at the meeting", store.Automatic)), " Week 12\n"))
	expect.Must(p.AddVersion("own", "before many small deletions", store.Automatic))
	for i := range 30 {
		clock.Advance(time.Second)
		expect.Must(p.AddVersion("own", fmt.Sprint("what is left ", 10+i), store.Automatic))
	}
	texts := storetest.VersionTexts(t, p, "own")
	expect.Equal(t, texts[13:], []string{"before many small deletions", "at the meeting", "before the slip"})
}

func versionsNamed(p *store.Profile, id, name string) (found []store.VersionID) {
	for _, version := range expect.Must(p.Versions(id)) {
		if version.Name == name {
			found = append(found, version.ID)
		}
	}
	return found
}

func TestAVersionKeepsItsNameUntilThatIsTakenAway(t *testing.T) {
	p, _ := timedProfile(t)
	first, second := expect.Must(p.AddNamedVersion("own", "a", "Week 12")), expect.Must(p.AddNamedVersion("own", "b", "Week 12"))
	expect.Equal(t, versionsNamed(p, "own", "Week 12"), []store.VersionID{second, first})
	expect.NoError(t, p.NameVersion("own", second, ""))
	expect.Equal(t, versionsNamed(p, "own", "Week 12"), []store.VersionID{first})
	expect.Error(t, p.NameVersion("own", 99, "x"), store.ErrNoVersion)
}

func TestAViewRecordGoesWithItsDocument(t *testing.T) {
	p, _ := timedProfile(t)
	expect.NoError(t, p.Settings.SetView("own", "folds"))
	expect.Must(p.Delete("own"))
	expect.Equal(t, []string{expect.Must(p.Settings.View("own")), expect.Must(p.Settings.View("tour"))}, []string{"folds", ""})
	expect.NoError(t, p.Erase("own"))
	expect.Equal(t, expect.Must(p.Settings.View("own")), "")
}

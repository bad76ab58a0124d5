package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

func TestOnlyAnAutomaticVersionIsSkipped(t *testing.T) {
	p, _ := timedProfile(t)
	for _, reason := range []store.Reason{store.OnDemand, store.Automatic, store.OnDemand} {
		equal(t, must(p.AddVersion("tour", "same", reason)) == 0, reason == store.Automatic)
	}
	equal(t, must(p.Versions("tour")), []store.Version{
		{ID: 2, Time: epoch, Reason: store.OnDemand, Size: 4}, {ID: 1, Time: epoch, Reason: store.OnDemand, Size: 4},
	})
	_, err := p.VersionText("tour", 3)
	wantError(t, err, store.ErrNoVersion)
}

func TestAutomaticVersionsThinOutWithAge(t *testing.T) {
	p, clock := timedProfile(t)
	protected := []store.Reason{store.OnDemand, store.BeforeReload, store.Overwritten, store.Imported}
	for _, reason := range protected {
		must(p.AddVersion("tour", string(reason), reason))
	}
	const days, perDay = 45, 4
	for i := range days * perDay {
		must(p.AddVersion("tour", fmt.Sprint(i), store.Automatic))
		if clock.Advance(10 * time.Minute); i%perDay == perDay-1 {
			clock.Advance(day - perDay*10*time.Minute)
		}
	}
	texts := storetest.VersionTexts(t, p, "tour")
	has := func(i int) bool { return slices.Contains(texts, fmt.Sprint(i)) }
	for _, reason := range protected {
		equal(t, slices.Contains(texts, string(reason)), true)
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
		must(p.AddVersion("tour", fmt.Sprint(i), store.Automatic))
		clock.Advance(time.Hour)
	}
	clock.Advance(3650 * day)
	must(p.AddVersion("tour", "ahead", store.Automatic))
	clock.Advance(-7300 * day)
	must(p.AddVersion("tour", "behind", store.Automatic))

	texts := storetest.VersionTexts(t, p, "tour")
	equal(t, texts[:3], []string{"behind", "ahead", "23"})
	equal(t, len(texts), before)
}

func TestAVersionSurvivesTheCommitThatGrowsTheFile(t *testing.T) {
	p := newProfile(t)
	storetest.Add(t, p, "growing", "first")
	replaced := "first"
	for size := 100; size < 4<<20; size *= 4 {
		edit := store.Write{Text: strings.Repeat(fmt.Sprintln(size), size/8), Keep: store.BeforePut}
		must(p.Write("growing", edit))
		kept := must(p.VersionText("growing", must(p.Versions("growing"))[0].ID))
		equal(t, kept == replaced, true)
		replaced = edit.Text
	}
}

func TestWhatMattersIsNeverThinned(t *testing.T) {
	p, clock := timedProfile(t)
	must(p.AddVersion("own", "before the slip", store.BeforeDeletion))
	equal(t, must(p.AddVersion("own", "before the slip", store.BeforeDeletion)), 0)
	check(t, p.NameVersion("own", must(p.AddVersion("own", "at the meeting", store.Automatic)), " Week 12\n"))
	must(p.AddVersion("own", "before many small deletions", store.Automatic))
	for i := range 30 {
		clock.Advance(time.Second)
		must(p.AddVersion("own", fmt.Sprint("what is left ", 10+i), store.Automatic))
	}
	texts := storetest.VersionTexts(t, p, "own")
	equal(t, texts[13:], []string{"before many small deletions", "at the meeting", "before the slip"})
}

func versionsNamed(p *store.Profile, id, name string) (found []store.VersionID) {
	for _, version := range must(p.Versions(id)) {
		if version.Name == name {
			found = append(found, version.ID)
		}
	}
	return found
}

func TestAVersionKeepsItsNameUntilThatIsTakenAway(t *testing.T) {
	p, _ := timedProfile(t)
	first, second := must(p.AddNamedVersion("own", "a", "Week 12")), must(p.AddNamedVersion("own", "b", "Week 12"))
	equal(t, versionsNamed(p, "own", "Week 12"), []store.VersionID{second, first})
	check(t, p.NameVersion("own", second, ""))
	equal(t, versionsNamed(p, "own", "Week 12"), []store.VersionID{first})
	wantError(t, p.NameVersion("own", 99, "x"), store.ErrNoVersion)
}

func TestAViewRecordGoesWithItsDocument(t *testing.T) {
	p, _ := timedProfile(t)
	check(t, p.Settings.SetView("own", "folds"))
	must(p.Delete("own"))
	equal(t, []string{must(p.Settings.View("own")), must(p.Settings.View("tour"))}, []string{"folds", ""})
	check(t, p.Erase("own"))
	equal(t, must(p.Settings.View("own")), "")
}

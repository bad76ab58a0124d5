package store_test

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

func TestOnlyAnEditAfterTheWarningRevives(t *testing.T) {
	p, clock := timedProfile(t)
	w := open(t, p, storetest.Add(t, p, "plan", "a").ID)
	must(p.AddVersion("plan", "a", store.OnDemand))
	check(t, p.Settings.SetOrder([]string{"tour", "plan", "own"}))
	first := must(p.Delete("plan"))
	check(t, p.Settings.SetOrder([]string{"tour", "own"}))

	equal(t, w.types("in flight").Deleted(), true)
	must(p.AddVersion("plan", "timer", store.Automatic))
	wantList(t, p, "tour", "own")
	wantDeleted(t, p, "plan")
	equal(t, load(t, p, "plan").Text, "in flight")

	// The user has not been shown this second deletion.
	must(p.Restore("plan"))
	clock.Advance(time.Second)
	second := must(p.Delete("plan"))
	edit := w.edit("typed")
	edit.Revives = first.DeletedAt
	equal(t, must(p.Write("plan", edit)).Deleted(), true)

	edit.Revives = second.DeletedAt
	equal(t, must(p.Write("plan", edit)).Name, "plan")
	wantList(t, p, "tour", "plan", "own")
	wantVersions(t, p, "plan", "timer", "a")
}

func TestErasingLeavesOnlyTheTombstone(t *testing.T) {
	p := newProfile(t)
	secret := strings.Repeat("secret ", 2000)
	w := open(t, p, storetest.Add(t, p, "plan", "secret").ID)
	w.types(secret)
	must(p.AddVersion("plan", secret, store.OnDemand))
	check(t, p.PutClient("plan", store.ClientRecord{ID: "c", Data: []byte(secret)}))
	wantError(t, p.Erase("plan"), store.ErrNotDeleted)

	must(p.Delete("plan"))
	check(t, p.Erase("plan"))
	equal(t, bytes.Contains(must(os.ReadFile(p.Path("plan"))), []byte("secret")), false)
	wantList(t, p)
	wantDeleted(t, p)
	_, err := p.Restore("plan")
	wantError(t, err, store.ErrErased)

	// A window that still had it leaves its text there, and brings nothing back.
	w.types("as the window had it")
	wantList(t, p)
	wantDeleted(t, p, "plan")
	wantVersions(t, p, "plan")
}

func TestOpeningASourceAgainRestoresItsDocument(t *testing.T) {
	p := newProfile(t)
	draft := store.Draft{ID: store.URLID("https://plans.example/p"), Meta: store.Meta{Kind: store.URL}, Text: "fetched"}
	open(t, p, must(p.Adopt(draft)).ID).types("edited")
	must(p.Delete(draft.ID))
	equal(t, must(p.Adopt(draft)).Text, "edited")
	wantList(t, p, draft.ID)

	must(p.Delete(draft.ID))
	check(t, p.Erase(draft.ID))
	equal(t, must(p.Adopt(draft)).Text, "fetched")
}

// tidyAt reports whether the document "plan" is still there after a Tidy at that time.
func tidyAt(t *testing.T, p *store.Profile, now time.Time) bool {
	t.Helper()
	check(t, must(store.Open(p.Dir(), store.Options{Clock: clockwork.NewFakeClockAt(now)})).Tidy())
	_, found := p.Entry("plan")
	return found
}

func deletedPlan(t *testing.T) *store.Profile {
	p, _ := timedProfile(t)
	storetest.Add(t, p, "plan", "text")
	must(p.Delete("plan"))
	return p
}

func TestExpiry(t *testing.T) {
	const year = 365 * day
	// Each is the times of Tidy since the deletion. The file goes at the last and not before.
	for name, times := range map[string][]time.Duration{
		"after seven days":           {0, 7*day - time.Second, 7 * day},
		"clock jumps ahead and back": {year, year + time.Hour, day, year + 8*day, 2 * day, 7 * day},
		"clock jumps back and ahead": {-year, -10 * day, 6 * day, 8 * day},
		"clock was slow at deletion": {50 * year, 50*year + 6*day, 50*year + 7*day},
		"started twice a year":       {year / 2, year},
	} {
		t.Run(name, func(t *testing.T) {
			p := deletedPlan(t)
			for i, since := range times {
				if there := tidyAt(t, p, epoch.Add(since)); there != (i < len(times)-1) {
					t.Fatalf("after %v the file is there: %v", since, there)
				}
			}
			wantList(t, p, "tour", "own")
			wantNoTemporaries(t, p)
		})
	}
}

func TestNothingExpiresThatMayBeInFront(t *testing.T) {
	p, late := deletedPlan(t), epoch.Add(8*day)
	first, second := storetest.Start(t, "front", p.Dir()), storetest.Start(t, "front", p.Dir())
	first.Expect("in front")
	second.Expect("in front")
	first.Kill()
	equal(t, tidyAt(t, p, late), true)
	second.Kill()
	equal(t, tidyAt(t, p, late), false)

	p = deletedPlan(t)
	storetest.BreakLocks(t, p)
	equal(t, tidyAt(t, p, late), true)
}

func TestADamagedFileDoesNotExpire(t *testing.T) {
	p, _ := timedProfile(t)
	storetest.Add(t, p, "plan", "\n"+strings.Repeat("x", 500)+"intact")
	storetest.Damage(t, must(p.Delete("plan")).Path, func(file []byte) []byte {
		return bytes.ReplaceAll(file, []byte("intact"), []byte("broken"))
	})
	equal(t, tidyAt(t, p, epoch.Add(8*day)), true)
}

func TestARevisionDoesNotRepeatInANewFile(t *testing.T) {
	p, _ := timedProfile(t)
	w := open(t, p, storetest.Add(t, p, "plan", "old").ID)
	check(t, os.Remove(p.Path("plan")))
	storetest.Add(t, p, "plan", "new")
	w.types("old, edited")
	wantVersions(t, p, "plan", "new")
}

func TestAShippedTombstoneStaysForGood(t *testing.T) {
	p, clock := timedProfile(t)
	open(t, p, "tour").types("changed")
	must(p.Delete("tour"))
	clock.Advance(8 * day)
	check(t, p.Tidy())

	p = must(store.Open(p.Dir(), store.Options{Shipped: originals}))
	wantList(t, p, "own")
	wantDeleted(t, p)
	must(p.Restore("tour"))
	equal(t, load(t, p, "tour").Text, "a tour")
}

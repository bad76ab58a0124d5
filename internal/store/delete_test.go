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
	"werkbaum/test/expect"
)

func TestOnlyAnEditAfterTheWarningRevives(t *testing.T) {
	p, clock := timedProfile(t)
	w := open(t, p, storetest.Add(t, p, "plan", "a").ID)
	expect.Must(p.AddVersion("plan", "a", store.OnDemand))
	expect.NoError(t, p.Settings.SetOrder([]string{"tour", "plan", "own"}))
	first := expect.Must(p.Delete("plan"))
	expect.NoError(t, p.Settings.SetOrder([]string{"tour", "own"}))

	expect.Equal(t, w.types("in flight").Deleted(), true)
	expect.Must(p.AddVersion("plan", "timer", store.Automatic))
	wantList(t, p, "tour", "own")
	wantDeleted(t, p, "plan")
	expect.Equal(t, load(t, p, "plan").Text, "in flight")

	// The user has not been shown this second deletion.
	expect.Must(p.Restore("plan"))
	clock.Advance(time.Second)
	second := expect.Must(p.Delete("plan"))
	edit := w.edit("typed")
	edit.Revives = first.DeletedAt
	expect.Equal(t, expect.Must(p.Write("plan", edit)).Deleted(), true)

	edit.Revives = second.DeletedAt
	expect.Equal(t, expect.Must(p.Write("plan", edit)).Name, "plan")
	wantList(t, p, "tour", "plan", "own")
	wantVersions(t, p, "plan", "timer", "a")
}

func TestErasingLeavesOnlyTheTombstone(t *testing.T) {
	p := newProfile(t)
	secret := strings.Repeat("secret ", 2000)
	w := open(t, p, storetest.Add(t, p, "plan", "secret").ID)
	w.types(secret)
	expect.Must(p.AddVersion("plan", secret, store.OnDemand))
	expect.NoError(t, p.PutClient("plan", store.ClientRecord{ID: "c", Data: []byte(secret)}))
	expect.Error(t, p.Erase("plan"), store.ErrNotDeleted)

	expect.Must(p.Delete("plan"))
	expect.NoError(t, p.Erase("plan"))
	expect.Equal(t, bytes.Contains(expect.Must(os.ReadFile(p.Path("plan"))), []byte("secret")), false)
	wantList(t, p)
	wantDeleted(t, p)
	_, err := p.Restore("plan")
	expect.Error(t, err, store.ErrErased)

	// A window that still had it leaves its text there, and brings nothing back.
	w.types("as the window had it")
	wantList(t, p)
	wantDeleted(t, p, "plan")
	wantVersions(t, p, "plan")
}

func TestOpeningASourceAgainRestoresItsDocument(t *testing.T) {
	p := newProfile(t)
	draft := store.Draft{ID: store.URLID("https://plans.example/p"), Meta: store.Meta{Kind: store.URL}, Text: "fetched"}
	open(t, p, expect.Must(p.Adopt(draft)).ID).types("edited")
	expect.Must(p.Delete(draft.ID))
	expect.Equal(t, expect.Must(p.Adopt(draft)).Text, "edited")
	wantList(t, p, draft.ID)

	expect.Must(p.Delete(draft.ID))
	expect.NoError(t, p.Erase(draft.ID))
	expect.Equal(t, expect.Must(p.Adopt(draft)).Text, "fetched")
}

// tidyAt reports whether the document "plan" is still there after a Tidy at that time.
func tidyAt(t *testing.T, p *store.Profile, now time.Time) bool {
	t.Helper()
	expect.NoError(t, expect.Must(store.Open(p.Dir(), store.Options{Clock: clockwork.NewFakeClockAt(now)})).Tidy())
	_, found := p.Entry("plan")
	return found
}

func deletedPlan(t *testing.T) *store.Profile {
	p, _ := timedProfile(t)
	storetest.Add(t, p, "plan", "text")
	expect.Must(p.Delete("plan"))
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
	expect.Equal(t, tidyAt(t, p, late), true)
	second.Kill()
	expect.Equal(t, tidyAt(t, p, late), false)

	p = deletedPlan(t)
	storetest.BreakLocks(t, p)
	expect.Equal(t, tidyAt(t, p, late), true)
}

func TestADamagedFileDoesNotExpire(t *testing.T) {
	p, _ := timedProfile(t)
	storetest.Add(t, p, "plan", "\n"+strings.Repeat("x", 500)+"intact")
	storetest.Damage(t, expect.Must(p.Delete("plan")).Path, func(file []byte) []byte {
		return bytes.ReplaceAll(file, []byte("intact"), []byte("broken"))
	})
	expect.Equal(t, tidyAt(t, p, epoch.Add(8*day)), true)
}

func TestARevisionDoesNotRepeatInANewFile(t *testing.T) {
	p, _ := timedProfile(t)
	w := open(t, p, storetest.Add(t, p, "plan", "old").ID)
	expect.NoError(t, os.Remove(p.Path("plan")))
	storetest.Add(t, p, "plan", "new")
	w.types("old, edited")
	wantVersions(t, p, "plan", "new")
}

func TestAShippedTombstoneStaysForGood(t *testing.T) {
	p, clock := timedProfile(t)
	open(t, p, "tour").types("changed")
	expect.Must(p.Delete("tour"))
	clock.Advance(8 * day)
	expect.NoError(t, p.Tidy())

	p = expect.Must(store.Open(p.Dir(), store.Options{Shipped: originals}))
	wantList(t, p, "own")
	wantDeleted(t, p)
	expect.Must(p.Restore("tour"))
	expect.Equal(t, load(t, p, "tour").Text, "a tour")
}

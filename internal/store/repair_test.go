package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

var repairOptions = store.RepairOptions{
	Name:   func(name string) string { return name + " again" },
	Unsent: func(data []byte) string { return string(data) },
}

func numbered(word string, lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "- [ ] %s Größe %d\n", word, i)
	}
	return text.String()
}

// patient is a document with a history, and the bytes of its sound file.
type patient struct {
	t                *testing.T
	p                *store.Profile
	whole            []byte
	previous, newest string
	versions         []string
}

func newPatient(t *testing.T, lines int) patient {
	p, clock := timedProfile(t)
	c := patient{t: t, p: p, previous: numbered("present", lines), versions: []string{numbered("late", 200), "short", numbered("early", 60)}}
	c.newest = c.previous + "- typed last\n"
	expect.Must(p.Create(store.Draft{ID: "plan", Meta: store.Meta{Name: "Office move", Named: true}, Text: "first"}))
	for _, text := range slices.Backward(c.versions) {
		clock.Advance(time.Hour)
		expect.Must(p.AddNamedVersion("plan", text, "Week 12"))
	}
	w := open(t, p, "plan")
	w.types(c.previous)
	w.types(c.newest)
	c.whole = expect.Must(os.ReadFile(p.Path("plan")))
	return c
}

// repair harms the sound file and repairs it. It reports false if the harm hit nothing in use.
func (c patient) repair(harm func([]byte)) (repaired store.Repaired, text string, damaged bool) {
	c.t.Helper()
	harmed := storetest.Damage(c.t, c.p.Path("plan"), func([]byte) []byte { b := bytes.Clone(c.whole); harm(b); return b })
	if doc, err := c.p.Load("plan"); err == nil {
		expect.Equal(c.t, []string{doc.Name, doc.Text}, []string{"Office move", c.newest})
	}
	repaired, err := c.p.Repair("plan", repairOptions)
	if errors.Is(err, store.ErrNotDamaged) {
		return repaired, "", false
	}
	expect.NoError(c.t, err)
	expect.Equal(c.t, bytes.Equal(expect.Must(os.ReadFile(c.p.Path("plan"))), harmed), true)
	text = load(c.t, c.p, repaired.ID).Text
	if repaired.Certainty == store.Exact {
		expect.Equal(c.t, text, c.newest)
	}
	return repaired, text, true
}

func (c patient) missingVersions(repaired store.Repaired) (missing []string) {
	found := storetest.VersionTexts(c.t, c.p, repaired.ID)
	return slices.DeleteFunc(slices.Clone(c.versions), func(text string) bool { return slices.Contains(found, text) })
}

func TestAZeroedPageCostsAtMostWhatWasOnIt(t *testing.T) {
	t.Parallel()
	for _, lines := range []int{3, 500} {
		c := newPatient(t, lines)
		repairs := 0
		for at := 0; at < len(bytes.TrimRight(c.whole, "\x00")); at += 4096 {
			page := c.whole[at : at+4096]
			repaired, text, damaged := c.repair(func(b []byte) { clear(b[at : at+4096]) })
			if !damaged {
				continue
			}
			repairs++
			if !bytes.Contains(page, []byte("typed last")) {
				expect.Equal(t, text, c.newest)
			} else if repaired.Certainty == store.Exact || !slices.Contains(append(storetest.VersionTexts(t, c.p, repaired.ID), text), c.previous) {
				t.Errorf("page %d: %+v", at/4096, repaired)
			}
			for _, missing := range c.missingVersions(repaired) {
				if !bytes.Contains(page, []byte(missing[:5])) || !repaired.MayLackVersions && repaired.Doubtful == 0 {
					t.Errorf("page %d: lost %.20q: %+v", at/4096, missing, repaired)
				}
			}
			expect.Equal(t, repaired.Name, "Office move again")
		}
		expect.Equal(t, repairs >= 7, true)
	}
}

func TestAFlippedBitCostsNoText(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, lines := range []int{3, 500} {
		c := newPatient(t, lines)
		var places []int
		for at, b := range c.whole {
			// Records and structure are rare among the letters of the texts, and so are chosen more often.
			if b != 0 && (at%4096 < 700 || at%16 == 0) || at%4096 < 40 && at < 16*4096 {
				places = append(places, at)
			}
		}
		for range 120 {
			at, bit := places[random.IntN(len(places))], random.IntN(8)
			if repaired, text, damaged := c.repair(func(b []byte) { b[at] ^= 1 << bit }); damaged && (text != c.newest || len(c.missingVersions(repaired)) > 1) {
				t.Errorf("bit %d at %d: %+v", bit, at, repaired)
			}
		}
	}
}

func TestARepairSaysWhatIsDoubtful(t *testing.T) {
	c := newPatient(t, 500)
	last, version := bytes.Index(c.whole, []byte("typed last")), bytes.Index(c.whole, []byte("late Größe 100"))

	repaired, _, _ := c.repair(func(b []byte) { b[last] ^= 4; b[version] ^= 1; b[storetest.NewerHeader(b)+33] ^= 8 })
	expect.Equal(t, []any{repaired.Certainty, repaired.Versions, repaired.Doubtful, repaired.MayLackVersions}, []any{store.Exact, 3, 0, false})
	wantVersions(t, c.p, repaired.ID, c.versions...)
	expect.Equal(t, len(versionsNamed(c.p, repaired.ID, "Week 12")), 3)
	expect.Equal(t, expect.Must(c.p.Repair("plan", repairOptions)).ID, repaired.ID)

	repaired, text, _ := c.repair(func(b []byte) { copy(b[last:], "TYPED") })
	expect.Equal(t, []any{repaired.Certainty, text}, []any{store.Unchecked, c.previous + "- TYPED last\n"})
	expect.Equal(t, storetest.VersionTexts(t, c.p, repaired.ID)[0], c.previous)

	repaired, text, _ = c.repair(func(b []byte) { copy(b, bytes.ReplaceAll(b, []byte(`0","crc"`), []byte(`0","brc"`))) })
	expect.Equal(t, []any{repaired.Certainty, text}, []any{store.Unchecked, c.newest})

	repaired, text, _ = c.repair(func(b []byte) { clear(b[last : last+5]) })
	expect.Equal(t, []any{repaired.Certainty, repaired.Gaps, text}, []any{store.HasGaps, []int{501}, c.previous + "- \uFFFD last\n"})
}

func TestUnsentEditsAreSealedAndRescued(t *testing.T) {
	p := newProfile(t)
	storetest.Add(t, p, "plan", "cached")
	expect.NoError(t, p.PutClient("plan", store.ClientRecord{ID: "client", Data: []byte("budget 1000")}))
	storetest.Damage(t, p.Path("plan"), func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("get 1000"), []byte("get 9000")) })
	_, err := p.Client("plan", "client")
	expect.Error(t, err, store.ErrDamaged)
	_, err = p.Load("plan")
	expect.Error(t, err, store.ErrDamaged)
	wantVersions(t, p, expect.Must(p.Repair("plan", repairOptions)).ID, "budget 1000")
}

func TestAChangedPathIsDamage(t *testing.T) {
	p := newProfile(t)
	doc := expect.Must(p.Create(store.Draft{ID: "plan", Meta: store.Meta{Kind: store.File, Source: "/plans/2026"}, Text: `a,"sum":1`}))
	expect.Equal(t, load(t, p, "plan").Source, "/plans/2026")
	storetest.Damage(t, doc.Path, func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("/plans/2026"), []byte("/plans/2027")) })
	_, err := p.Load("plan")
	expect.Error(t, err, store.ErrDamaged)
}

func TestOnlyADamagedFileIsPutAway(t *testing.T) {
	p := twoDocuments(t)
	_, err := p.PutAway("plan")
	expect.Error(t, err, store.ErrNotDamaged)

	harmed := storetest.Damage(t, p.Path("plan"), storetest.Harms["zeros"])
	_, err = p.Repair("plan", repairOptions)
	expect.Error(t, err, store.ErrNothingFound)
	expect.Equal(t, expect.Must(os.ReadFile(expect.Must(p.PutAway("plan")))), harmed)
	storetest.Add(t, p, "plan", "its id is free again")

	expect.NoError(t, os.Link(p.Path("other"), filepath.Join(p.DocsDir(), "Other (1).db")))
	expect.Equal(t, load(t, p, expect.Must(p.Repair("Other (1)", repairOptions)).ID).Text, "text")
	expect.Must(p.PutAway("Other (1)"))
	expect.Equal(t, len(expect.Must(p.List()).Documents), 3)
}

func TestADamagedDocumentIsListedByItsName(t *testing.T) {
	c := newPatient(t, 3)
	storetest.Damage(t, c.p.Path("plan"), storetest.Harms["first header"])
	entry := expect.Must(expect.Must(store.Open(c.p.Dir(), store.Options{})).Resolve("Office move"))
	expect.Equal(t, []any{entry.ID, entry.State}, []any{"plan", store.Damaged})
}

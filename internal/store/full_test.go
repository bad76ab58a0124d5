package store_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

func kilobytes(n int, letter string) string { return strings.Repeat(letter, n<<10) }

// onFullDisk gives "plan" and "other" a version of 100 KB for each letter
// (upper case: taken on demand), the other's first, and then fills the disk.
func onFullDisk(t *testing.T, own, others string, body func(storetest.Disk, *store.Profile, *window)) {
	storetest.OnSmallDisk(t, 4<<20, func(disk storetest.Disk) {
		clock := clockwork.NewFakeClockAt(epoch)
		p := storetest.Open(t, filepath.Join(disk.Dir, "profile"), store.Options{Clock: clock})
		for _, doc := range [][2]string{{"other", others}, {"plan", own}} {
			storetest.Add(t, p, doc[0], "text")
			for letter := range strings.SplitSeq(doc[1], "") {
				reason := store.Automatic
				if letter < "a" {
					reason = store.OnDemand
				}
				clock.Advance(time.Hour)
				expect.Must(p.AddVersion(doc[0], kilobytes(100, letter), reason))
			}
		}
		disk.Fill()
		body(disk, p, open(t, p, "plan"))
		expect.Equal(t, load(t, p, "other").Text, "text")
	})
}

func wantLetters(t *testing.T, p *store.Profile, own, others string) {
	t.Helper()
	letters := func(id string) (oldestFirst string) {
		for _, text := range storetest.VersionTexts(t, p, id) {
			oldestFirst = text[:1] + oldestFirst
		}
		return oldestFirst
	}
	expect.Equal(t, []string{letters("plan"), letters("other")}, []string{own, others})
}

func TestAFullDiskLosesNothingAndRecovers(t *testing.T) {
	onFullDisk(t, "a", "b", func(disk storetest.Disk, p *store.Profile, w *window) {
		large := kilobytes(500, "x")
		_, err := p.Write("plan", w.edit(large))
		expect.Error(t, err, store.ErrFull)
		_, err = p.Create(store.Draft{ID: "new", Text: large})
		expect.Error(t, err, store.ErrFull)
		wantLetters(t, p, "a", "b") // They would not have been enough.
		expect.Equal(t, load(t, p, "plan").Text, "text")
		wantList(t, expect.Must(store.Open(p.Dir(), store.Options{Shipped: originals})), "other", "plan")
		wantNoTemporaries(t, p)

		disk.Free()
		w.types(large)
		expect.Equal(t, load(t, p, "plan").Text, large)
	})
}

func TestOwnVersionsGiveWayFirst(t *testing.T) {
	onFullDisk(t, "Abcd", "xyz", func(_ storetest.Disk, p *store.Profile, w *window) {
		_, err := p.AddVersion("plan", kilobytes(120, "t"), store.Automatic)
		expect.Error(t, err, store.ErrFull)
		wantLetters(t, p, "Abcd", "xyz")
		w.types(kilobytes(140, "x"))
		wantLetters(t, p, "Ad", "xyz")
	})
}

func TestOtherDocumentsVersionsGiveWayNext(t *testing.T) {
	onFullDisk(t, "a", "Wxyz", func(_ storetest.Disk, p *store.Profile, w *window) {
		w.types(kilobytes(200, "x"))
		wantLetters(t, p, "", "Wz")
	})
}

func TestRoomIsMadeForTheReplacedTextToo(t *testing.T) {
	onFullDisk(t, "abcd", "", func(disk storetest.Disk, p *store.Profile, w *window) {
		disk.Free()
		open(t, p, "plan").types(kilobytes(200, "u"))
		disk.Fill()
		w.types("short")
		wantLetters(t, p, "du", "")
	})
}

func TestErasingMakesRoomOnAFullDisk(t *testing.T) {
	onFullDisk(t, "", "", func(disk storetest.Disk, p *store.Profile, w *window) {
		disk.Free()
		storetest.Add(t, p, "large", kilobytes(500, "l"))
		disk.Fill()
		expect.Must(p.Delete("large"))
		expect.NoError(t, p.Erase("large"))
		w.types(kilobytes(400, "x"))
	})
}

func TestWithoutHolesOnlyALargeEnoughOwnVersionGivesWay(t *testing.T) {
	onFullDisk(t, "ab", "xyz", func(_ storetest.Disk, p *store.Profile, w *window) {
		storetest.FailAt(t, "giveway.punch", errors.ErrUnsupported)
		_, err := p.Write("plan", w.edit(kilobytes(150, "x")))
		expect.Error(t, err, store.ErrFull)
		wantLetters(t, p, "ab", "xyz")
		w.types(kilobytes(90, "x"))
		wantLetters(t, p, "b", "xyz")
	})
}

func TestRetriesInVainDoNotEatTheHistory(t *testing.T) {
	onFullDisk(t, "abcdef", "", func(disk storetest.Disk, p *store.Profile, w *window) {
		// Another program takes whatever room appears.
		t.Cleanup(failpoint.Install(func(string) error { disk.Fill(); return nil }))
		for range 3 {
			_, err := p.Write("plan", w.edit(kilobytes(140, "x")))
			expect.Error(t, err, store.ErrFull)
		}
		wantLetters(t, p, "cdef", "")
	})
}

func TestOnlyAutomaticVersionsGiveWayAndTheCallerLearnsIt(t *testing.T) {
	onFullDisk(t, "A", "WxYz", func(disk storetest.Disk, p *store.Profile, w *window) {
		disk.Free()
		expect.NoError(t, p.NameVersion("other", expect.Must(p.Versions("other"))[0].ID, "Week 12"))
		disk.Fill()
		w.types(kilobytes(40, "x"))
		expect.Equal(t, []int{p.GaveWay(), p.GaveWay()}, []int{1, 0})
		disk.Fill()
		_, err := p.Write("plan", w.edit(kilobytes(50, "y")))
		expect.Error(t, err, store.ErrFull)
		wantLetters(t, p, "A", "WYz")
	})
}

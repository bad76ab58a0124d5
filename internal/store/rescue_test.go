package store_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

func elsewhere(dirs ...string) store.Options {
	return store.Options{RescueDirs: append([]string{}, dirs...)}
}

func TestARescueIsFoundAtTheNextStartAndTakenOnce(t *testing.T) {
	p := storetest.New(t, elsewhere())
	storetest.Add(t, p, "plan", "stored")
	must(p.Rescue("plan", "Plan", "%% typed\r\nlast"))

	next := must(store.Open(p.Dir(), elsewhere()))
	found := must(next.Rescues())
	equal(t, []any{len(found), found[0].Key, found[0].Name, found[0].Text}, []any{1, "plan", "Plan", "%% typed\r\nlast"})
	for range 2 {
		entry, version, err := next.TakeRescue(found[0])
		check(t, err)
		equal(t, must(p.VersionText(entry.ID, version)), "%% typed\r\nlast")
	}
	wantVersions(t, p, "plan", "%% typed\r\nlast")
	equal(t, load(t, p, "plan").Text, "stored")
	equal(t, len(must(next.Rescues())), 0)
}

func TestARescueWithoutItsDocumentBecomesOne(t *testing.T) {
	p := storetest.New(t, elsewhere())
	must(p.Delete(storetest.Add(t, p, "deleted", "").ID))
	storetest.Damage(t, storetest.Add(t, p, "damaged", "").Path, storetest.Harms["zeros"])
	for _, id := range []string{"deleted", "damaged", store.URLID("https://me:secret@plans.example/")} {
		path := must(p.Rescue(id, "Plan", "typed"))
		equal(t, strings.Contains(string(must(os.ReadFile(path))), "secret"), false)
		entry, version, err := p.TakeRescue(must(p.Rescues())[0])
		equal(t, []any{err, version, entry.Name, entry.Deleted()}, []any{nil, store.VersionID(0), "Plan", false})
		equal(t, load(t, p, entry.ID).Text, "typed")
	}
}

func TestSeveralWindowsRescueOnTheOnlyDiskWhenItIsFull(t *testing.T) {
	storetest.OnSmallDisk(t, 4<<20, func(disk storetest.Disk) {
		p := storetest.Open(t, filepath.Join(disk.Dir, "profile"), elsewhere(filepath.Join(disk.Dir, "state")))
		storetest.Add(t, p, "plan", kilobytes(300, "a"))
		check(t, p.Tidy())
		disk.Fill()
		must(p.Rescue("plan", "Plan", kilobytes(310, "b")))
		must(p.Rescue("other", "Other", kilobytes(50, "c")))
		equal(t, len(must(p.Rescues())), 2)

		disk.Fill()
		_, _, err := p.TakeRescue(must(p.Rescues())[0])
		wantError(t, err, store.ErrFull)
		equal(t, must(p.Rescues())[0].Text, kilobytes(310, "b"))
	})
}

func TestARescueGoesElsewhereButNotWhereOthersCanLook(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	open, private := t.TempDir(), filepath.Join(t.TempDir(), "state", "rescue")
	check(t, os.Chmod(open, 0o777))
	p, other := storetest.New(t, elsewhere(open, private)), storetest.New(t, elsewhere(open, private))
	check(t, os.WriteFile(filepath.Join(p.Dir(), "rescue"), nil, 0o600))
	path := must(p.Rescue("plan", "Plan", "typed"))
	equal(t, []any{filepath.Dir(path), must(os.Stat(path)).Mode()}, []any{private, os.FileMode(0o600)})
	check(t, os.Link(path, filepath.Join(open, filepath.Base(path))))
	equal(t, []int{len(must(p.Rescues())), len(must(other.Rescues()))}, []int{1, 0})
}

func TestAReadOnlyProfileIsReadAndRefusesWrites(t *testing.T) {
	storetest.OnSmallDisk(t, 4<<20, func(disk storetest.Disk) {
		dir := filepath.Join(disk.Dir, "profile")
		p := storetest.Open(t, dir, store.Options{})
		must(p.AddVersion(storetest.Add(t, p, "plan", "text").ID, "earlier", store.OnDemand))
		check(t, os.Remove(settingsPath(p)))
		disk.MakeReadOnly()
		_, err := p.Write("plan", store.Write{Text: "typed"})
		wantError(t, err, store.ErrUnwritable)

		p = must(store.Open(dir, store.Options{Shipped: originals, RescueDirs: []string{filepath.Join(t.TempDir(), "rescue")}}))
		wantError(t, p.ReadOnly(), store.ErrUnwritable)
		equal(t, ids(must(p.ListChecked()).Documents), []string{"plan"})
		equal(t, must(p.LoadLocked("plan")).Text, "text")
		wantVersions(t, p, "plan", "earlier")
		check(t, p.Tidy())
		_, err = p.Create(store.Draft{ID: "new"})
		wantError(t, err, store.ErrUnwritable)
		wantError(t, p.Settings.SetLastActive("plan"), store.ErrUnwritable)
		must(p.Rescue("plan", "Plan", "typed"))
		equal(t, must(p.Rescues())[0].Text, "typed")
	})
}

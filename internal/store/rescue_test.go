package store_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

func elsewhere(dirs ...string) store.Options {
	return store.Options{RescueDirs: append([]string{}, dirs...)}
}

func TestARescueIsFoundAtTheNextStartAndTakenOnce(t *testing.T) {
	p := storetest.New(t, elsewhere())
	storetest.Add(t, p, "plan", "stored")
	expect.Must(p.Rescue("plan", "Plan", "%% typed\r\nlast"))

	next := expect.Must(store.Open(p.Dir(), elsewhere()))
	found := expect.Must(next.Rescues())
	expect.Equal(t, []any{len(found), found[0].Key, found[0].Name, found[0].Text}, []any{1, "plan", "Plan", "%% typed\r\nlast"})
	for range 2 {
		entry, version, err := next.TakeRescue(found[0])
		expect.NoError(t, err)
		expect.Equal(t, expect.Must(p.VersionText(entry.ID, version)), "%% typed\r\nlast")
	}
	wantVersions(t, p, "plan", "%% typed\r\nlast")
	expect.Equal(t, load(t, p, "plan").Text, "stored")
	expect.Equal(t, len(expect.Must(next.Rescues())), 0)
}

func TestARescueWithoutItsDocumentBecomesOne(t *testing.T) {
	p := storetest.New(t, elsewhere())
	expect.Must(p.Delete(storetest.Add(t, p, "deleted", "").ID))
	storetest.Damage(t, storetest.Add(t, p, "damaged", "").Path, storetest.Harms["zeros"])
	for _, id := range []string{"deleted", "damaged", store.URLID("https://me:secret@plans.example/")} {
		path := expect.Must(p.Rescue(id, "Plan", "typed"))
		expect.Equal(t, strings.Contains(string(expect.Must(os.ReadFile(path))), "secret"), false)
		entry, version, err := p.TakeRescue(expect.Must(p.Rescues())[0])
		expect.Equal(t, []any{err, version, entry.Name, entry.Deleted()}, []any{nil, store.VersionID(0), "Plan", false})
		expect.Equal(t, load(t, p, entry.ID).Text, "typed")
	}
}

func TestSeveralWindowsRescueOnTheOnlyDiskWhenItIsFull(t *testing.T) {
	storetest.OnSmallDisk(t, 4<<20, func(disk storetest.Disk) {
		p := storetest.Open(t, filepath.Join(disk.Dir, "profile"), elsewhere(filepath.Join(disk.Dir, "state")))
		storetest.Add(t, p, "plan", kilobytes(300, "a"))
		expect.NoError(t, p.Tidy())
		disk.Fill()
		expect.Must(p.Rescue("plan", "Plan", kilobytes(310, "b")))
		expect.Must(p.Rescue("other", "Other", kilobytes(50, "c")))
		expect.Equal(t, len(expect.Must(p.Rescues())), 2)

		disk.Fill()
		_, _, err := p.TakeRescue(expect.Must(p.Rescues())[0])
		expect.Error(t, err, store.ErrFull)
		expect.Equal(t, expect.Must(p.Rescues())[0].Text, kilobytes(310, "b"))
	})
}

func TestARescueGoesElsewhereButNotWhereOthersCanLook(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	open, private := t.TempDir(), filepath.Join(t.TempDir(), "state", "rescue")
	expect.NoError(t, os.Chmod(open, 0o777))
	p, other := storetest.New(t, elsewhere(open, private)), storetest.New(t, elsewhere(open, private))
	expect.NoError(t, os.WriteFile(filepath.Join(p.Dir(), "rescue"), nil, 0o600))
	path := expect.Must(p.Rescue("plan", "Plan", "typed"))
	expect.Equal(t, []any{filepath.Dir(path), expect.Must(os.Stat(path)).Mode()}, []any{private, os.FileMode(0o600)})
	expect.NoError(t, os.Link(path, filepath.Join(open, filepath.Base(path))))
	expect.Equal(t, []int{len(expect.Must(p.Rescues())), len(expect.Must(other.Rescues()))}, []int{1, 0})
}

func TestAReadOnlyProfileIsReadAndRefusesWrites(t *testing.T) {
	storetest.OnSmallDisk(t, 4<<20, func(disk storetest.Disk) {
		dir := filepath.Join(disk.Dir, "profile")
		p := storetest.Open(t, dir, store.Options{})
		expect.Must(p.AddVersion(storetest.Add(t, p, "plan", "text").ID, "earlier", store.OnDemand))
		expect.NoError(t, os.Remove(settingsPath(p)))
		disk.MakeReadOnly()
		_, err := p.Write("plan", store.Write{Text: "typed"})
		expect.Error(t, err, store.ErrUnwritable)

		p = expect.Must(store.Open(dir, store.Options{Shipped: originals, RescueDirs: []string{filepath.Join(t.TempDir(), "rescue")}}))
		expect.Error(t, p.ReadOnly(), store.ErrUnwritable)
		expect.Equal(t, ids(expect.Must(p.ListChecked()).Documents), []string{"plan"})
		expect.Equal(t, expect.Must(p.LoadLocked("plan")).Text, "text")
		wantVersions(t, p, "plan", "earlier")
		expect.NoError(t, p.Tidy())
		_, err = p.Create(store.Draft{ID: "new"})
		expect.Error(t, err, store.ErrUnwritable)
		expect.Error(t, p.Settings.SetLastActive("plan"), store.ErrUnwritable)
		expect.Must(p.Rescue("plan", "Plan", "typed"))
		expect.Equal(t, expect.Must(p.Rescues())[0].Text, "typed")
	})
}

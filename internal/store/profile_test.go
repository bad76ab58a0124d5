package store_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/adrg/xdg"
	"pgregory.net/rapid"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/lock"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

func TestLocate(t *testing.T) {
	profiles := filepath.Join(xdg.DataHome, "werkbaum", "profiles")
	expect.Equal(t, expect.Must(store.Locate("")), filepath.Join(profiles, "default"))
	expect.Equal(t, expect.Must(store.Locate("work")), filepath.Join(profiles, "work"))
	expect.Equal(t, expect.Must(store.Locate("./work")), expect.Must(filepath.Abs("work")))
	for _, name := range []string{".", ".."} {
		_, err := store.Locate(name)
		expect.Error(t, err, store.ErrProfileName)
	}
}

func TestOnlyTheOwnerCanReadAProfile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	empty, shared := t.TempDir(), t.TempDir()
	expect.NoError(t, os.Chmod(empty, 0o755))
	p := storetest.Open(t, empty, store.Options{Shipped: originals})
	expect.NoError(t, expect.Must(lock.Try(p.LockPath("tour"), lock.Window)).Release())
	expect.NoError(t, filepath.WalkDir(empty, func(path string, entry fs.DirEntry, err error) error {
		if mode := expect.Must(entry.Info()).Mode(); mode&0o077 != 0 {
			t.Errorf("%s has mode %v", path, mode)
		}
		return err
	}))

	expect.NoError(t, os.Chmod(shared, 0o755))
	expect.NoError(t, os.WriteFile(filepath.Join(shared, "index.html"), nil, 0o644))
	storetest.Open(t, shared, store.Options{})
	expect.Equal(t, expect.Must(os.Stat(shared)).Mode().Perm(), 0o755)
}

func TestAProfileThatCannotBeMadeGivesOneError(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	expect.NoError(t, os.WriteFile(file, nil, 0o600))
	dir := filepath.Join(file, "profile")
	_, err := store.Open(dir, store.Options{})
	expect.Error(t, err, store.ErrUnwritable)
	expect.Equal(t, strings.Count(err.Error(), dir), 1)
}

func TestAnIDNeverDecidesAPath(t *testing.T) {
	safe := regexp.MustCompile(`^[a-z0-9_][a-z0-9-]{0,63}$`)
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.OneOf(rapid.String(), rapid.StringMatching(`[aA./\\_:-]{0,70}`)).Draw(t, "id")
		key, upper := store.Key(id), strings.ToUpper(id)
		if !safe.MatchString(key) || store.Key(key) != key || upper != id && store.Key(upper) == key {
			t.Fatalf("key %q", key)
		}
	})
	expect.Equal(t, store.Key("nul") == "nul", false)
}

func TestSettingsArePerKey(t *testing.T) {
	p := newProfile(t)
	other := expect.Must(store.Open(p.Dir(), store.Options{}))
	expect.NoError(t, p.Settings.Set(map[string]string{"layout": "columns", "lang": "de", "zoom": "2"}))
	expect.NoError(t, other.Settings.Set(map[string]string{"lang": "fr", "zoom": ""}))
	expect.NoError(t, other.Settings.SetLastActive("plan"))
	expect.NoError(t, other.Settings.SetSeen("url:https://plans.example/", "mark"))
	expect.Equal(t, expect.Must(p.Settings.All()), map[string]string{"layout": "columns", "lang": "fr"})
	expect.Equal(t, expect.Must(p.Settings.LastActive()), "plan")
	expect.Equal(t, expect.Must(p.Settings.Seen("url:https://plans.example/")), "mark")
	expect.Equal(t, expect.Must(p.Settings.Seen("plan")), "")
}

func TestSavedLanguageCreatesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "profile")
	expect.Equal(t, store.SavedLanguage(dir), "")
	_, err := os.Stat(dir)
	expect.Error(t, err, fs.ErrNotExist)
	expect.NoError(t, storetest.Open(t, dir, store.Options{}).Settings.Set(map[string]string{store.LanguageSetting: "pl"}))
	expect.Equal(t, store.SavedLanguage(dir), "pl")
}

func TestTheHintOnlySorts(t *testing.T) {
	p, clock := timedProfile(t)
	for _, id := range []string{"z", "y", "x"} {
		clock.Advance(time.Second)
		storetest.Add(t, p, id, "\n \n  first\tline of "+id+"\r\nsecond")
	}
	wantList(t, p, "tour", "own", "z", "y", "x")
	expect.NoError(t, p.Settings.SetOrder([]string{"x", "nobody", "own", "x"}))
	wantList(t, p, "x", "own", "tour", "z", "y")
	expect.Equal(t, expect.Must(p.List()).Documents[0].Preview, "first line of x")

	expect.NoError(t, os.Remove(settingsPath(p)))
	wantList(t, p, "tour", "own", "z", "y", "x")
}

func TestTheListIsTheDirectory(t *testing.T) {
	p := newProfile(t)
	content := expect.Must(os.ReadFile(storetest.Add(t, p, "plan", "text").Path))
	for _, name := range []string{"plan-copy.db", "Plan (1).db", "notes.txt", "._plan.db"} {
		expect.NoError(t, os.WriteFile(filepath.Join(p.DocsDir(), name), content, 0o600))
	}
	wantList(t, p, "plan", "plan-copy", "Plan (1)")
	expect.Equal(t, expect.Must(p.List()).Documents[2].State, store.Damaged)
	open(t, p, "plan-copy").types("other")
	expect.Equal(t, load(t, p, "plan").Text, "text")
}

func TestResolve(t *testing.T) {
	p := newProfile(t)
	for id, name := range map[string]string{"a": "b", "b": "Twin", "c": "Twin", "d": "Plan", "e": "Plan", "f": "Gone", "g": "f"} {
		expect.Must(p.Create(store.Draft{ID: id, Meta: store.Meta{Name: name}}))
	}
	expect.Must(p.Delete("e"))
	expect.Must(p.Delete("f"))
	for ref, want := range map[string]string{"b": "b", "Plan": "d", "Gone": "f", "e": "e", "f": "g"} {
		expect.Equal(t, expect.Must(p.Resolve(ref)).ID, want)
	}
	expect.Equal(t, expect.Must(p.Resolve(" Plan\t")).ID, "d")
	expect.Equal(t, expect.Must(p.ResolveDeleted("Plan")).ID, "e")
	_, err := p.Resolve("Twin")
	expect.Error(t, err, store.ErrAmbiguous)
	_, err = p.Resolve("")
	expect.Error(t, err, store.ErrNotFound)
}

func TestADeletedNamesakeDoesNotStandInForADamagedDocument(t *testing.T) {
	p := newProfile(t)
	for _, id := range []string{"old", "new"} {
		expect.Must(p.Create(store.Draft{ID: id, Meta: store.Meta{Name: "Plan"}}))
	}
	expect.Must(p.Delete("old"))
	storetest.Damage(t, p.Path("new"), storetest.Harms["empty"])

	later := expect.Must(store.Open(p.Dir(), store.Options{})) // has never read the name
	_, err := later.Resolve("Plan")
	expect.Error(t, err, store.ErrNotFound)
	expect.Equal(t, strings.Contains(err.Error(), p.Path("new")), true)
	expect.Equal(t, expect.Must(later.Resolve("old")).ID, "old")
	expect.Equal(t, expect.Must(later.ResolveDeleted("Plan")).ID, "old")
}

func TestAnUntouchedShippedDocumentFollowsUpdates(t *testing.T) {
	p, _ := timedProfile(t)
	open(t, p, "own").types("changed")
	p = expect.Must(store.Open(p.Dir(), store.Options{Shipped: []store.Original{{ID: "tour", Text: "new tour"}, {ID: "own", Text: "new plan"}}}))
	expect.Equal(t, load(t, p, "tour").Text, "a tour")

	mend := storetest.FailAt(t, "update.commit", errInjected)
	expect.Equal(t, expect.Must(p.LoadLocked("tour")).Text, "a tour")
	mend()
	doc := expect.Must(p.LoadLocked("tour"))
	expect.Equal(t, []string{doc.Text, doc.Origin.Hash}, []string{"new tour", store.Hash("new tour")})
	expect.Equal(t, expect.Must(p.LoadLocked("own")).Text, "changed")
}

func TestAnEditJustBeforeAnUpdateIsNotReplaced(t *testing.T) {
	p, _ := timedProfile(t)
	anyway := open(t, p, "tour")
	defer failpoint.Install(func(name string) error {
		if name == "update.open" {
			anyway.types("typed")
		}
		return nil
	})()
	updated := expect.Must(store.Open(p.Dir(), store.Options{Shipped: []store.Original{{ID: "tour", Text: "new tour"}}}))
	expect.Equal(t, expect.Must(updated.LoadLocked("tour")).Text, "typed")
}

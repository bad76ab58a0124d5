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
)

func TestLocate(t *testing.T) {
	profiles := filepath.Join(xdg.DataHome, "werkbaum", "profiles")
	equal(t, must(store.Locate("")), filepath.Join(profiles, "default"))
	equal(t, must(store.Locate("work")), filepath.Join(profiles, "work"))
	equal(t, must(store.Locate("./work")), must(filepath.Abs("work")))
	for _, name := range []string{".", ".."} {
		_, err := store.Locate(name)
		wantError(t, err, store.ErrProfileName)
	}
}

func TestOnlyTheOwnerCanReadAProfile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	empty, shared := t.TempDir(), t.TempDir()
	check(t, os.Chmod(empty, 0o755))
	p := storetest.Open(t, empty, store.Options{Shipped: originals})
	check(t, must(lock.Try(p.LockPath("tour"), lock.Window)).Release())
	check(t, filepath.WalkDir(empty, func(path string, entry fs.DirEntry, err error) error {
		if mode := must(entry.Info()).Mode(); mode&0o077 != 0 {
			t.Errorf("%s has mode %v", path, mode)
		}
		return err
	}))

	check(t, os.Chmod(shared, 0o755))
	check(t, os.WriteFile(filepath.Join(shared, "index.html"), nil, 0o644))
	storetest.Open(t, shared, store.Options{})
	equal(t, must(os.Stat(shared)).Mode().Perm(), 0o755)
}

func TestAProfileThatCannotBeMadeGivesOneError(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o600))
	dir := filepath.Join(file, "profile")
	_, err := store.Open(dir, store.Options{})
	wantError(t, err, store.ErrUnwritable)
	equal(t, strings.Count(err.Error(), dir), 1)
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
	equal(t, store.Key("nul") == "nul", false)
}

func TestSettingsArePerKey(t *testing.T) {
	p := newProfile(t)
	other := must(store.Open(p.Dir(), store.Options{}))
	check(t, p.Settings.Set(map[string]string{"layout": "columns", "lang": "de", "zoom": "2"}))
	check(t, other.Settings.Set(map[string]string{"lang": "fr", "zoom": ""}))
	check(t, other.Settings.SetLastActive("plan"))
	check(t, other.Settings.SetSeen("url:https://plans.example/", "mark"))
	equal(t, must(p.Settings.All()), map[string]string{"layout": "columns", "lang": "fr"})
	equal(t, must(p.Settings.LastActive()), "plan")
	equal(t, must(p.Settings.Seen("url:https://plans.example/")), "mark")
	equal(t, must(p.Settings.Seen("plan")), "")
}

func TestSavedLanguageCreatesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "profile")
	equal(t, store.SavedLanguage(dir), "")
	_, err := os.Stat(dir)
	wantError(t, err, fs.ErrNotExist)
	check(t, storetest.Open(t, dir, store.Options{}).Settings.Set(map[string]string{store.LanguageSetting: "pl"}))
	equal(t, store.SavedLanguage(dir), "pl")
}

func TestTheHintOnlySorts(t *testing.T) {
	p, clock := timedProfile(t)
	for _, id := range []string{"z", "y", "x"} {
		clock.Advance(time.Second)
		storetest.Add(t, p, id, "\n \n  first\tline of "+id+"\r\nsecond")
	}
	wantList(t, p, "tour", "own", "z", "y", "x")
	check(t, p.Settings.SetOrder([]string{"x", "nobody", "own", "x"}))
	wantList(t, p, "x", "own", "tour", "z", "y")
	equal(t, must(p.List()).Documents[0].Preview, "first line of x")

	check(t, os.Remove(settingsPath(p)))
	wantList(t, p, "tour", "own", "z", "y", "x")
}

func TestTheListIsTheDirectory(t *testing.T) {
	p := newProfile(t)
	content := must(os.ReadFile(storetest.Add(t, p, "plan", "text").Path))
	for _, name := range []string{"plan-copy.db", "Plan (1).db", "notes.txt", "._plan.db"} {
		check(t, os.WriteFile(filepath.Join(p.DocsDir(), name), content, 0o600))
	}
	wantList(t, p, "plan", "plan-copy", "Plan (1)")
	equal(t, must(p.List()).Documents[2].State, store.Damaged)
	open(t, p, "plan-copy").types("other")
	equal(t, load(t, p, "plan").Text, "text")
}

func TestResolve(t *testing.T) {
	p := newProfile(t)
	for id, name := range map[string]string{"a": "b", "b": "Twin", "c": "Twin", "d": "Plan", "e": "Plan", "f": "Gone", "g": "f"} {
		must(p.Create(store.Draft{ID: id, Meta: store.Meta{Name: name}}))
	}
	must(p.Delete("e"))
	must(p.Delete("f"))
	for ref, want := range map[string]string{"b": "b", "Plan": "d", "Gone": "f", "e": "e", "f": "g"} {
		equal(t, must(p.Resolve(ref)).ID, want)
	}
	equal(t, must(p.Resolve(" Plan\t")).ID, "d")
	equal(t, must(p.ResolveDeleted("Plan")).ID, "e")
	_, err := p.Resolve("Twin")
	wantError(t, err, store.ErrAmbiguous)
	_, err = p.Resolve("")
	wantError(t, err, store.ErrNotFound)
}

func TestADeletedNamesakeDoesNotStandInForADamagedDocument(t *testing.T) {
	p := newProfile(t)
	for _, id := range []string{"old", "new"} {
		must(p.Create(store.Draft{ID: id, Meta: store.Meta{Name: "Plan"}}))
	}
	must(p.Delete("old"))
	storetest.Damage(t, p.Path("new"), storetest.Harms["empty"])

	later := must(store.Open(p.Dir(), store.Options{})) // has never read the name
	_, err := later.Resolve("Plan")
	wantError(t, err, store.ErrNotFound)
	equal(t, strings.Contains(err.Error(), p.Path("new")), true)
	equal(t, must(later.Resolve("old")).ID, "old")
	equal(t, must(later.ResolveDeleted("Plan")).ID, "old")
}

func TestAnUntouchedShippedDocumentFollowsUpdates(t *testing.T) {
	p, _ := timedProfile(t)
	open(t, p, "own").types("changed")
	p = must(store.Open(p.Dir(), store.Options{Shipped: []store.Original{{ID: "tour", Text: "new tour"}, {ID: "own", Text: "new plan"}}}))
	equal(t, load(t, p, "tour").Text, "a tour")

	mend := storetest.FailAt(t, "update.commit", errInjected)
	equal(t, must(p.LoadLocked("tour")).Text, "a tour")
	mend()
	doc := must(p.LoadLocked("tour"))
	equal(t, []string{doc.Text, doc.Origin.Hash}, []string{"new tour", store.Hash("new tour")})
	equal(t, must(p.LoadLocked("own")).Text, "changed")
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
	updated := must(store.Open(p.Dir(), store.Options{Shipped: []store.Original{{ID: "tour", Text: "new tour"}}}))
	equal(t, must(updated.LoadLocked("tour")).Text, "typed")
}

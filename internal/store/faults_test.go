package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

var longText = strings.Repeat("- [ ] a line of a plan\n", 1000)

// everyUse tries all that can be done to the document "plan".
func everyUse(p *store.Profile) []error {
	second := func(_ any, err error) error { return err }
	return []error{
		second(p.Write("plan", store.Write{Text: "new", Create: &store.Meta{}})),
		second(p.Load("plan")),
		second(p.Adopt(store.Draft{ID: "plan"})),
		second(p.AddVersion("plan", "new", store.OnDemand)),
		second(p.Rename("plan", "New")),
		second(p.Restore("plan")),
		second(p.Delete("plan")),
		p.Erase("plan"),
	}
}

// wantRefused expects the file of "plan" to be refused, listed in that state, and left as it is.
func wantRefused(t *testing.T, p *store.Profile, cause error, state store.State) {
	t.Helper()
	before := snapshot(t, p)
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // The collector would close what leaks.
	descriptors := openFiles()
	for _, err := range everyUse(p) {
		expect.Error(t, err, cause)
		expect.Equal(t, strings.Contains(err.Error(), p.Path("plan")), true)
	}
	expect.Equal(t, openFiles(), descriptors)

	restarted := expect.Must(store.Open(p.Dir(), store.Options{Shipped: []store.Original{{ID: "plan"}}}))
	expect.NoError(t, restarted.Tidy())
	listed := expect.Must(restarted.ListChecked()).Documents
	expect.Equal(t, ids(listed), []string{"other", "plan"})
	expect.Equal(t, []store.State{listed[0].State, listed[1].State}, []store.State{store.Readable, state})
	expect.Equal(t, listed[1].Path, p.Path("plan"))
	expect.Equal(t, snapshot(t, p), before)
}

// openFiles counts this process's descriptors, where the system tells.
func openFiles() int {
	entries, _ := os.ReadDir("/proc/self/fd")
	return len(entries)
}

func twoDocuments(t *testing.T) *store.Profile {
	p := newProfile(t)
	storetest.Add(t, p, "other", "text")
	open(t, p, storetest.Add(t, p, "plan", "first").ID).types(longText)
	return p
}

func TestADamagedFileIsRefusedAndLeftAlone(t *testing.T) {
	harms := map[string]storetest.Harm{"one letter": func(b []byte) []byte {
		b[bytes.LastIndex(b, []byte("a line"))] = 'A'
		return b
	}}
	maps.Copy(harms, storetest.Harms)
	for name, harm := range harms {
		t.Run(name, func(t *testing.T) {
			p := twoDocuments(t)
			whole := expect.Must(os.ReadFile(p.Path("plan")))
			storetest.Damage(t, p.Path("plan"), harm)
			wantRefused(t, p, store.ErrDamaged, store.Damaged)

			// No lock is left behind: the same file, mended, works at once.
			expect.NoError(t, os.WriteFile(p.Path("plan"), whole, 0o600))
			open(t, p, "plan").types("mended")
			expect.NoError(t, storetest.Check(p.Dir()))
		})
	}
}

func TestRandomDamageGivesTheTextOrAnError(t *testing.T) {
	p := twoDocuments(t)
	expect.Must(p.AddVersion("plan", longText, store.OnDemand))
	whole := expect.Must(os.ReadFile(p.Path("plan")))
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		harmed := storetest.Damage(t, p.Path("plan"), func([]byte) []byte {
			b := bytes.Clone(whole)
			// Most of a file's structure is near the start of a page.
			at := random.IntN(20)*4096 + random.IntN(80)
			for i := range 1 + random.IntN(8) {
				b[at+i] = byte(random.Uint32())
			}
			return b
		})
		p := expect.Must(store.Open(p.Dir(), store.Options{}))
		expect.Must(p.List())
		if doc, err := p.Load("plan"); err != nil {
			expect.Error(t, err, store.ErrDamaged)
		} else {
			expect.Equal(t, doc.Text, longText)
		}
		if _, err := p.Versions("plan"); err != nil {
			expect.Error(t, err, store.ErrDamaged)
		}
		if written, err := p.Write("plan", store.Write{Text: "new"}); errors.Is(err, store.ErrDamaged) {
			expect.Equal(t, bytes.Equal(expect.Must(os.ReadFile(p.Path("plan"))), harmed), true)
		} else {
			expect.NoError(t, err)
			expect.Equal(t, load(t, p, "plan").Text, "new")
			expect.Equal(t, expect.Must(p.VersionText("plan", written.Overwrote)), longText)
		}
	}
}

func TestAWriteThatWasTornInItsHeaderIsUndone(t *testing.T) {
	p := twoDocuments(t)
	before := expect.Must(os.ReadFile(p.Path("plan")))
	open(t, p, "plan").types("never confirmed")
	storetest.Damage(t, p.Path("plan"), func(b []byte) []byte {
		header := storetest.NewerHeader(b)
		copy(b[header+56:header+80], before[header+56:])
		return b
	})
	expect.Equal(t, load(t, p, "plan").Text, longText)
	open(t, p, "plan").types("next")
	expect.Equal(t, load(t, p, "plan").Text, "next")
}

func TestADamagedSettingsFileIsMovedAside(t *testing.T) {
	for name, harm := range storetest.Harms {
		t.Run(name, func(t *testing.T) {
			p := twoDocuments(t)
			expect.NoError(t, p.Settings.SetLastActive("plan"))
			harmed := storetest.Damage(t, settingsPath(p), harm)
			wantList(t, expect.Must(store.Open(p.Dir(), store.Options{})), "other", "plan")
			expect.NoError(t, p.Settings.SetLastActive("other"))
			expect.Equal(t, expect.Must(p.Settings.LastActive()), "other")
			aside := expect.Must(filepath.Glob(settingsPath(p) + ".damaged-*"))
			expect.Equal(t, len(aside), 1)
			expect.Equal(t, bytes.Equal(expect.Must(os.ReadFile(aside[0])), harmed), true)
		})
	}
}

func TestANewerFormatIsRefusedUntouched(t *testing.T) {
	p := twoDocuments(t)
	storetest.MakeNewer(t, p.Path("plan"))
	wantRefused(t, p, store.ErrNewer, store.Newer)

	storetest.MakeNewer(t, settingsPath(p))
	before := snapshot(t, p)
	_, err := store.Open(p.Dir(), store.Options{Shipped: originals})
	expect.Error(t, err, store.ErrNewer)
	expect.Error(t, p.Settings.SetLastActive("plan"), store.ErrNewer)
	expect.Equal(t, snapshot(t, p), before)
}

func TestBusyFilesAreListedAndDoNotAddUp(t *testing.T) {
	t.Parallel()
	p := newProfile(t)
	const files = 20
	for i := range files {
		storetest.Hold(t, expect.Must(p.Create(store.Draft{ID: fmt.Sprint("doc-", i), Meta: store.Meta{Name: "Known"}})).Path)
	}
	storetest.Hold(t, settingsPath(p))
	expect.Must(store.Open(p.Dir(), store.Options{}))

	start := time.Now()
	listed := expect.Must(p.List()).Documents
	expect.Equal(t, time.Since(start) < files/2*store.MaxWait, true)
	expect.Equal(t, len(listed), files)
	for _, entry := range listed {
		expect.Equal(t, []any{entry.State, entry.Name}, []any{store.Busy, "Known"})
	}
}

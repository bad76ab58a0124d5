package store_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"werkbaum/internal/plain"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

func TestTextComesBackByteForByte(t *testing.T) {
	p := newProfile(t)
	w := open(t, p, storetest.Add(t, p, "plan", "").ID)
	for _, text := range []string{"a\r\nb\rc\n", "", "\ufeff木 🌳", strings.Repeat("long ", 100_000)} {
		before := w.base
		w.types(text)
		if doc := load(t, p, "plan"); doc.Text != text || doc.Revision != w.base || doc.Revision <= before {
			t.Errorf("got %.20q at %d, want %.20q at %d, above %d", doc.Text, doc.Revision, text, w.base, before)
		}
	}
	wantVersions(t, p, "plan")
}

func TestAnUnseenTextIsKeptOncePerRun(t *testing.T) {
	p := newProfile(t)
	storetest.Add(t, p, "plan", "start")
	a, b := open(t, p, "plan"), open(t, p, "plan")
	expect.Equal(t, a.types("a0").Overwrote, 0)
	for i := 1; i <= 5; i++ {
		kept := b.types(fmt.Sprint("b", i)).Overwrote
		expect.Equal(t, expect.Must(p.VersionText("plan", kept)), fmt.Sprint("a", i-1))
		a.types(fmt.Sprint("a", i))
	}
	expect.Equal(t, load(t, p, "plan").Text, "a5")
	wantVersions(t, p, "plan", "b5", "a4")

	// A new run does not continue the old one, whose text therefore stays.
	open(t, p, "plan").types("c")
	a.types("a6")
	wantVersions(t, p, "plan", "c", "b5", "a4")
}

func TestKeepHoldsEvenATextThatWasSeen(t *testing.T) {
	p := newProfile(t)
	doc := storetest.Add(t, p, "plan", "old")
	written := expect.Must(p.Write("plan", store.Write{Text: "new", Base: doc.Revision, Keep: store.BeforePut}))
	expect.Equal(t, written.Overwrote, 0)
	expect.Equal(t, expect.Must(p.Versions("plan"))[0].Reason, store.BeforePut)
	wantVersions(t, p, "plan", "old")
}

func TestALiveCacheIsOverwrittenFreely(t *testing.T) {
	p := newProfile(t)
	id := "live:https://plans.example/api/v1/documents/1"
	expect.Must(p.Create(store.Draft{ID: id, Meta: store.Meta{Kind: store.Live}}))
	a, b := open(t, p, id), open(t, p, id)
	a.types("a")
	expect.Equal(t, b.types("b").Overwrote, 0)
	wantVersions(t, p, id)
}

func TestOnlyWhatChangedIsWritten(t *testing.T) {
	p := newProfile(t)
	storetest.Add(t, p, "plan", "text")
	storetest.Add(t, p, "other", "text")
	expect.NoError(t, p.Settings.SetLastActive("plan"))
	before := snapshot(t, p)

	w := open(t, p, "plan")
	w.types("text")
	expect.Must(p.LoadLocked("plan"))
	expect.Must(p.List())
	expect.Must(p.Rename("plan", "plan"))
	expect.Must(p.Restore("plan"))
	expect.NoError(t, p.DeleteClient("plan", "nobody"))
	expect.NoError(t, p.Settings.SetLastActive("plan"))
	expect.NoError(t, p.Tidy())
	expect.Must(store.Open(p.Dir(), store.Options{}))
	expect.Equal(t, snapshot(t, p), before)

	w.types("more")
	expect.Must(p.AddVersion("plan", "more", store.OnDemand))
	expect.Equal(t, snapshot(t, p)["other.db"], before["other.db"])
}

func TestTheNameFollowsTheLabelUntilOneIsGiven(t *testing.T) {
	p := newProfile(t)
	write := func(label string) string {
		return expect.Must(p.Write("plan", store.Write{Text: label, Label: label, Create: &store.Meta{Name: "Untitled"}})).Name
	}
	expect.Equal(t, write(" "), "Untitled")
	expect.Equal(t, write("Launch"), "Launch")
	expect.Equal(t, write(""), "Launch")
	expect.Equal(t, expect.Must(p.Rename("plan", " Two\nlines\x1b ")).Name, "Two lines")
	expect.Equal(t, write("Other"), "Two lines")
	_, err := p.Rename("plan", " \n")
	expect.Error(t, err, store.ErrEmptyName)
}

func TestAWriteCreatesAFileOnlyWhenAskedTo(t *testing.T) {
	p := newProfile(t)
	_, err := p.Write("plan", store.Write{Text: "a"})
	expect.Error(t, err, store.ErrNotFound)
	wantList(t, p)

	origin := store.Origin{Hash: store.Hash("a"), Encoding: "utf-16le"}
	meta := store.Meta{Kind: store.File, Source: "/plans/caf\xe9.werkbaum"}
	written := expect.Must(p.Write("plan", store.Write{Text: "a", Origin: &origin, Create: &meta}))
	doc := load(t, p, "plan")
	expect.Equal(t, doc.Entry, written.Entry)
	expect.Equal(t, doc.Origin, origin)
	expect.Equal(t, doc.Source, meta.Source)
}

func TestRepeatingAWriteThatDidCommitRaisesNoAlarm(t *testing.T) {
	p := newProfile(t)
	w := open(t, p, storetest.Add(t, p, "plan", "").ID)
	mend := storetest.FailAt(t, "write.committed", errInjected)
	_, err := p.Write("plan", w.edit("a"))
	expect.Error(t, err, errInjected)
	mend()
	expect.Equal(t, w.types("ab").Overwrote, 0)
	expect.Equal(t, load(t, p, "plan").Text, "ab")
}

func TestOversizedTextIsRefused(t *testing.T) {
	p := newProfile(t)
	storetest.Add(t, p, "plan", "small")
	for text, want := range map[string]error{
		strings.Repeat("x", plain.MaxBytes+1):  plain.ErrTooLarge,
		strings.Repeat("\n", plain.MaxLines+1): plain.ErrTooManyLines,
	} {
		_, writeErr := p.Write("plan", store.Write{Text: text})
		_, createErr := p.Create(store.Draft{ID: "new", Text: text})
		_, versionErr := p.AddVersion("plan", text, store.OnDemand)
		if !errors.Is(writeErr, want) || !errors.Is(createErr, want) || !errors.Is(versionErr, want) {
			t.Errorf("got %v, %v and %v, want %v", writeErr, createErr, versionErr, want)
		}
	}
	wantList(t, p, "plan")
	expect.Equal(t, load(t, p, "plan").Text, "small")
}

func TestClientRecords(t *testing.T) {
	p := newProfile(t)
	storetest.Add(t, p, "plan", "")
	expect.NoError(t, p.PutClient("plan", store.ClientRecord{ID: "b", Data: []byte("of b")}))

	both := store.ClientRecord{ID: "a", Data: []byte("of a"), Rescues: []store.Rescue{{Text: "mine", Reason: store.Conflict}}}
	mend := storetest.FailAt(t, "client.commit", errInjected)
	expect.Error(t, p.PutClient("plan", both), errInjected)
	expect.Equal(t, expect.Must(p.Clients("plan")), []string{"b"})
	wantVersions(t, p, "plan")
	mend()

	expect.Must(p.Delete("plan"))
	expect.NoError(t, p.PutClient("plan", both))
	expect.Equal(t, load(t, p, "plan").Deleted(), true)
	expect.Equal(t, expect.Must(p.Clients("plan")), []string{"a", "b"})
	expect.Equal(t, string(expect.Must(p.Client("plan", "a"))), "of a")
	wantVersions(t, p, "plan", "mine")

	expect.NoError(t, p.DeleteClient("plan", "a"))
	expect.Equal(t, expect.Must(p.Client("plan", "a")), nil)
	expect.Equal(t, string(expect.Must(p.Client("plan", "b"))), "of b")
}

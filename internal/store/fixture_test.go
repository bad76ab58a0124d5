package store_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

// The archive is a profile as the first release wrote it. It is never written
// again: every later release must open it whole.
func TestAProfileOfFormat1OpensWhole(t *testing.T) {
	p := openFixture(t, "format-1.zip")
	file, shared := store.FileID("/plans/road.werkbaum"), "live:https://plans.example/api/v1/documents/1"

	wantList(t, p, "plan", "own", "tour", file, shared, "k1")
	wantDeleted(t, p, "deleted")
	expect.Equal(t, load(t, p, "deleted").DeletedAt, epoch)
	expect.Equal(t, load(t, p, "erased").Erased, true)

	plan := load(t, p, "plan")
	expect.Equal(t, plan.Text, "[~] Größe\r\n"+longText)
	expect.Equal(t, plan.Meta, store.Meta{Name: "plan", Named: true, Kind: store.Local, Created: epoch})
	expect.Equal(t, plan.Preview, "[~] Größe")
	wantVersions(t, p, "plan", "first", "on demand")
	expect.Equal(t, expect.Must(p.Versions("plan"))[0].Reason, store.Overwritten)

	expect.Equal(t, load(t, p, file).Source, "/plans/road.werkbaum")
	expect.Equal(t, load(t, p, file).Origin, store.Origin{Hash: store.Hash("road"), Encoding: "utf-16le"})
	expect.Equal(t, string(expect.Must(p.Client(shared, "client"))), "unsent")
	expect.Equal(t, expect.Must(p.Versions("k1"))[0].Time, epoch.Add(-time.Hour))
	_, added, err := p.Import(store.Incoming{Draft: store.Draft{ID: "k1", Text: "imported"}})
	expect.Equal(t, []any{added, err}, []any{false, nil})

	expect.Equal(t, expect.Must(p.Settings.LastActive()), "plan")
	expect.Equal(t, expect.Must(p.Settings.All()), map[string]string{"lang": "de"})
	expect.Equal(t, expect.Must(p.Settings.Seen("own")), "mark")
	open(t, p, "plan").types("it can be written too")
}

// This one has the records that format 1 gained later, and is never written again either.
func TestAProfileWithTheOptionalRecordsOpensWhole(t *testing.T) {
	p, file := openFixture(t, "format-1-optional.zip"), store.FileID("/plans/road.werkbaum")
	expect.Equal(t, load(t, p, file).Text, "road, not saved")
	origin, found, err := p.OriginText(file)
	expect.Equal(t, []any{origin, found, err}, []any{"road", true, nil})
	expect.Equal(t, expect.Must(p.Versions(file))[1].Name, "Week 12")
	wantVersions(t, p, file, "road before a deletion", "road in week 12")
	expect.Equal(t, expect.Must(p.Versions(file))[0].Reason, store.BeforeDeletion)
	expect.Equal(t, expect.Must(p.Settings.View(file)), "folds")
	expect.Equal(t, string(expect.Must(p.Client("live:https://plans.example/api/v1/documents/1", "client"))), "unsent")
	open(t, p, file).types("it can be written too")
}

func openFixture(t *testing.T, name string) *store.Profile {
	archive := expect.Must(zip.OpenReader(filepath.Join("testdata", name)))
	defer archive.Close()
	dir := t.TempDir()
	expect.NoError(t, os.CopyFS(dir, archive))
	return storetest.Open(t, dir, store.Options{Shipped: originals})
}

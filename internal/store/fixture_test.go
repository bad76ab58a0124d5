package store_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

// The archive is a profile as the first release wrote it. It is never written
// again: every later release must open it whole.
func TestAProfileOfFormat1OpensWhole(t *testing.T) {
	archive := must(zip.OpenReader(filepath.Join("testdata", "format-1.zip")))
	defer archive.Close()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, archive))
	p := storetest.Open(t, dir, store.Options{Shipped: originals})
	file, shared := store.FileID("/plans/road.werkbaum"), store.LiveID("https://plans.example/api/v1/documents/1")

	wantList(t, p, "plan", "own", "tour", file, shared, "k1")
	wantDeleted(t, p, "deleted")
	equal(t, load(t, p, "deleted").DeletedAt, epoch)
	equal(t, load(t, p, "erased").Erased, true)

	plan := load(t, p, "plan")
	equal(t, plan.Text, "[~] Größe\r\n"+longText)
	equal(t, plan.Meta, store.Meta{Name: "plan", Named: true, Kind: store.Local, Created: epoch})
	equal(t, plan.Preview, "[~] Größe")
	wantVersions(t, p, "plan", "first", "on demand")
	equal(t, must(p.Versions("plan"))[0].Reason, store.Overwritten)

	equal(t, load(t, p, file).Source, "/plans/road.werkbaum")
	equal(t, load(t, p, file).Origin, store.Origin{Hash: store.Hash("road"), Encoding: "utf-16le"})
	equal(t, string(must(p.Client(shared, "client"))), "unsent")
	equal(t, must(p.Versions("k1"))[0].Time, epoch.Add(-time.Hour))
	_, added, err := p.Import(store.Incoming{Draft: store.Draft{ID: "k1", Text: "imported"}})
	equal(t, []any{added, err}, []any{false, nil})

	equal(t, must(p.Settings.LastActive()), "plan")
	equal(t, must(p.Settings.All()), map[string]string{"lang": "de"})
	equal(t, must(p.Settings.Seen("own")), "mark")
	open(t, p, "plan").types("it can be written too")
}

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
	archive := expect.Must(zip.OpenReader(filepath.Join("testdata", "format-1.zip")))
	defer archive.Close()
	dir := t.TempDir()
	expect.NoError(t, os.CopyFS(dir, archive))
	p := storetest.Open(t, dir, store.Options{Shipped: originals})
	file, shared := store.FileID("/plans/road.werkbaum"), store.LiveID("https://plans.example/api/v1/documents/1")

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

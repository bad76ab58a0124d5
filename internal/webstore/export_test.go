package webstore_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/webstore"
	"werkbaum/test/expect"
)

func exportWeb(t *testing.T, profile *store.Profile) (raw string, values map[string]string, result webstore.Exported) {
	t.Helper()
	var out bytes.Buffer
	result = expect.Must(webstore.ExportWeb(t.Context(), profile, &out))
	if err := json.Unmarshal(out.Bytes(), &values); err != nil {
		t.Fatal(err)
	}
	return out.String(), values, result
}

func TestAnExportImportsAsItWas(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			from, to := storetest.New(t, store.Options{}), storetest.New(t, store.Options{})
			importAll(t, from, c.storage.json())
			raw, _, _ := exportWeb(t, from)
			importAll(t, to, raw)
			expect.Equal(t, describe(t, to), c.want)
			importAll(t, from, raw)
			expect.Equal(t, describe(t, from), c.want)
		})
	}
}

// The order hint has never heard of the revived document.
func TestEveryDocumentIsInTheIndexRightAfterARevival(t *testing.T) {
	profile := storetest.New(t, store.Options{})
	doc := storetest.Add(t, profile, "revived", "old")
	storetest.Add(t, profile, "deleted", "text")
	expect.Must(profile.Create(store.Draft{ID: "file", Meta: store.Meta{Name: "F", Kind: store.File, Source: "/private/path"}}))
	storetest.Damage(t, storetest.Add(t, profile, "damaged", "text").Path, storetest.Harms["empty"])
	expect.Must(profile.Delete("deleted"))
	shown := expect.Must(profile.Delete("revived"))
	if err := profile.Settings.SetOrder([]string{"file"}); err != nil {
		t.Fatal(err)
	}
	expect.Must(profile.Write("revived", store.Write{Text: "typed", Base: doc.Revision, Revives: shown.DeletedAt}))

	raw, values, result := exportWeb(t, profile)
	expect.Equal(t, values["werkbaum-docs"], `[{"id":"file","name":"F"},{"id":"revived","name":"revived"},{"id":"damaged","name":"damaged"}]`)
	expect.Equal(t, values["werkbaum-doc:revived"], "typed")
	expect.Equal(t, strings.Contains(raw, "private"), false)
	expect.Equal(t, []int{result.Documents, len(result.Problems)}, []int{2, 1})
}

func TestPlainFilesHaveSafeAndUniqueNames(t *testing.T) {
	profile, dir := storetest.New(t, store.Options{}), filepath.Join(t.TempDir(), "out")
	names := [][2]string{
		{"Plan", "Plan"}, {"plan", "plan (2)"}, {"Plan (2)", "Plan (2) (2)"}, {"é", "é"}, {"e\u0301", "e\u0301 (2)"},
		{"../../up", "_.._up"}, {`C:\a*b?`, "C__a_b_"}, {"..", "plan (3)"}, {"NUL.txt", "_NUL.txt"}, {"-rf", "rf"},
		{"road.werkbaum", "road"}, {strings.Repeat("木", 200), strings.Repeat("木", 66)},
	}
	var want []string
	for _, name := range names {
		expect.Must(profile.Create(store.Draft{ID: store.NewID(), Meta: store.Meta{Name: name[0]}, Text: name[0] + "\r\n"}))
		want = append(want, filepath.Join(dir, name[1]+".werkbaum"))
	}
	for range 2 {
		expect.Equal(t, expect.Must(webstore.ExportFiles(t.Context(), profile, dir, false)).Paths, want)
		expect.Equal(t, len(expect.Must(os.ReadDir(dir))), len(names))
	}
	for i, path := range want {
		expect.Equal(t, string(expect.Must(os.ReadFile(path))), names[i][0]+"\r\n")
	}
}

func TestAnExportDoesNotReplaceTheLastCopyOfADamagedDocument(t *testing.T) {
	profile, dir := storetest.New(t, store.Options{}), t.TempDir()
	first := expect.Must(profile.Create(store.Draft{ID: "first", Meta: store.Meta{Name: "Plan", Named: true}, Text: "precious"}))
	expect.Must(profile.Create(store.Draft{ID: "second", Meta: store.Meta{Name: "Plan", Named: true}, Text: "other"}))
	storage := filepath.Join(dir, "storage.json")
	expect.Must(webstore.ExportWebFile(t.Context(), profile, storage))
	plain := expect.Must(webstore.ExportFiles(t.Context(), profile, dir, true)).Paths[0]
	storetest.Damage(t, first.Path, storetest.Harms["empty"])
	if err := profile.Settings.SetOrder([]string{"second"}); err != nil { // so that its turn comes before the damage is met
		t.Fatal(err)
	}

	_, err := webstore.ExportWebFile(t.Context(), profile, storage)
	expect.Equal(t, errors.Is(err, webstore.ErrIncomplete), true)
	expect.Equal(t, expect.Must(webstore.ExportFiles(t.Context(), profile, dir, true)).Documents, 1)
	for _, backup := range []string{storage, plain} {
		if content := expect.Must(os.ReadFile(backup)); !bytes.Contains(content, []byte("precious")) {
			t.Errorf("%s holds %q", backup, content)
		}
	}
	expect.Equal(t, expect.Must(webstore.ExportWebFile(t.Context(), profile, filepath.Join(dir, "rest.json"))).Documents, 1)
}

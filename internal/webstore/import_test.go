package webstore_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"werkbaum/internal/plain"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/webstore"
	"werkbaum/test/expect"
)

const liveID = "live:https://plans.example/api/v1/documents/0b9f2a52-6c1d-4e0e-9a55-3f1f7e0c2d11"

// storage is the web editor's, with keys less their "werkbaum-".
type storage map[string]string

func (s storage) json() string {
	full := map[string]string{}
	for key, value := range s {
		full["werkbaum-"+key] = value
	}
	return string(expect.Must(json.Marshal(full)))
}

var cases = map[string]struct {
	storage storage
	want    []string // as describe gives them
}{
	"first generation": {
		storage{"docs": `[{"id":"b","name":"B","text":"tb"},{"id":"a","name":"A","text":""}]`, "active": "b", "src": "tb", "lang": "de"},
		[]string{`b local B "tb" []`, `a local A "" []`},
	},
	"second generation": {
		storage{
			"docs": `[{"id":"a","name":"A"},{"id":"ghost","name":"G"}]`, "doc:a": "ta", "doc:orphan": "to",
			"snaps": `{"a":[{"t":2000,"text":"v2"},{"t":1000,"text":"v1"}],"nobody":[{"t":1,"text":"x"}]}`,
		},
		[]string{`a local A "ta" [v2 v1]`, `orphan local orphan "to" []`},
	},
	"third generation": {
		storage{
			"docs": `[{"id":"a","name":"Stale"},{"id":"dead","name":"D"}]`, "doc:a": "ta", "meta:a": `{"name":"A","born":9000}`,
			"snaps:a": `[{"t":1000,"text":"v1"}]`, "doc:dead": "td", "gone:dead": "5000",
			"meta:y": `{"name":"Young","born":8000}`, "meta:z": `{"name":"Old","born":7000}`, "doc:z": "tz",
		},
		[]string{`a local A "ta" [v1]`, `z local Old "tz" []`, `y local Young "" []`},
	},
	"generations mixed": {
		storage{
			"docs": `[{"id":"a","name":"A","text":"inline"}]`, "doc:a": "ta",
			"snaps": `{"a":[{"t":1000,"text":"v1"}]}`, "snaps:a": `[{"t":1000,"text":"v1"},{"t":2000,"text":"v2"}]`,
		},
		[]string{`a local A "ta" [inline v2 v1]`},
	},
	"a mirror that differs": {storage{"doc:a": "ta", "active": "a", "src": "newer"}, []string{`a local a "ta" [newer]`}},
	"a mirror alone":        {storage{"src": "all there is"}, []string{`web- local Werkbaum "all there is" []`}},
	"a deleted mirror":      {storage{"active": "a", "src": "ta", "gone:a": "1"}, nil},
	"one id twice": {
		storage{"docs": `[{"id":"a","name":"A","text":"1"},{"id":"a","name":"B","text":"2"}]`},
		[]string{`a local A "1" []`, `web- local B "2" []`},
	},
	"sources": {
		storage{
			"docs": `[{"id":"u","name":"U","source":"https://Plans.example/p#top","text":"tu"},{"id":"f","name":"F","source":"/home/me/notes","text":"tf"},` +
				`{"id":"` + liveID + `","name":"L","text":"tl"},{"id":"live:nonsense","name":"N","text":"tn"}]`,
		},
		[]string{`url:https://plans.example/p url U "tu" []`, `f local F "tf" []`, liveID + ` live L "tl" [tl]`, `web- local N "tn" []`},
	},
	"ids that are no file names": {
		storage{"doc:../../up": "1", "doc:A": "2", "doc:a": "3", "doc:con": "4", "doc:" + store.FileID("/p"): "5", "doc:x\n": "6"},
		[]string{`../../up local ../../up "1" []`, `A local A "2" []`, `a local a "3" []`, `con local con "4" []`, `web- local ` + store.FileID("/p") + ` "5" []`, `web- local x "6" []`},
	},
}

func TestMain(m *testing.M) {
	storetest.Main(m, storetest.Programs{"import": func(args []string) error {
		profile := expect.Must(store.Open(args[0], store.Options{}))
		storetest.PauseAt(args[2])
		storetest.Await("ready")
		report, err := webstore.Import(profile, strings.NewReader(cases[args[1]].storage.json()))
		fmt.Println(len(report.Problems))
		return err
	}})
}

func TestImportTwiceEqualsOnce(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			profile := storetest.New(t, store.Options{})
			expect.Equal(t, importAll(t, profile, c.storage.json()).Added(), len(c.want))
			expect.Equal(t, describe(t, profile), c.want)
			expect.Equal(t, importAll(t, profile, c.storage.json()).Added(), 0)
			expect.Equal(t, describe(t, profile), c.want)
			expect.Equal(t, len(expect.Must(os.ReadDir(filepath.Dir(profile.Dir())))), 1)
		})
	}
}

func TestImportInSeveralProcessesEqualsOnce(t *testing.T) {
	for _, name := range []string{"first generation", "second generation", "third generation", "one id twice"} {
		profile := storetest.New(t, store.Options{})
		expect.Equal(t, storetest.Race(t, 3, "import", profile.Dir(), name, ""), []string{"0", "0", "0"})
		expect.Equal(t, describe(t, profile), cases[name].want)
	}
}

func TestAKilledImportIsFinishedByTheNext(t *testing.T) {
	const name = "second generation"
	for _, point := range []string{"create.commit", "create.link", "create.syncdir", "import.commit", "import.committed", "import.arrange"} {
		profile := storetest.New(t, store.Options{})
		storetest.Add(t, profile, "orphan", "to")
		process := storetest.Start(t, "import", profile.Dir(), name, point)
		process.Expect("ready")
		process.Send("go")
		process.Expect("paused")
		process.Kill()
		importAll(t, profile, cases[name].storage.json())
		expect.Equal(t, len(describe(t, profile)), 2)
		expect.Equal(t, storetest.VersionTexts(t, profile, "a"), []string{"v2", "v1"})
	}
}

func TestAFailedImportSaysSoAndCanBeRepeated(t *testing.T) {
	c, injected := cases["second generation"], errors.New("injected failure")
	for _, point := range []string{"create.build", "create.commit", "create.link", "create.syncdir", "import.open", "import.commit", "import.arrange"} {
		profile := storetest.New(t, store.Options{})
		storetest.Add(t, profile, "orphan", "to")
		mend := storetest.FailAt(t, point, injected)
		report, err := webstore.Import(profile, strings.NewReader(c.storage.json()))
		if !errors.Is(err, injected) && (len(report.Problems) != 1 || !errors.Is(report.Problems[0], injected)) {
			t.Errorf("%s: got %v and %v", point, err, report.Problems)
		}
		mend()
		importAll(t, profile, c.storage.json())
		expect.Equal(t, len(describe(t, profile)), 2)
	}
}

func TestImportChangesNoTextAndUndoesNothing(t *testing.T) {
	profile := storetest.New(t, store.Options{})
	storetest.Add(t, profile, "a", "mine")
	dump := storage{"doc:a": "theirs", "doc:b": "tb", "doc:c": "tc", "active": "a"}.json()
	report := importAll(t, profile, dump)
	expect.Equal(t, expect.Must(profile.Settings.LastActive()), report.Documents[0].ID)
	expect.Equal(t, describe(t, profile), []string{`a local a "mine" []`, `web- local a "theirs" []`, `b local b "tb" []`, `c local c "tc" []`})

	expect.Must(profile.Write("b", store.Write{Text: "edited", Base: report.Documents[1].Revision}))
	expect.Must(profile.Delete("c"))
	expect.Equal(t, importAll(t, profile, dump).Added(), 0)
	expect.Equal(t, describe(t, profile), []string{`a local a "mine" []`, `web- local a "theirs" []`, `b local b "edited" []`})
}

func TestImportGoesRoundADamagedFile(t *testing.T) {
	profile := storetest.New(t, store.Options{})
	harmed := storetest.Damage(t, storetest.Add(t, profile, "a", "mine").Path, storetest.Harms["zeros"])
	report := importAll(t, profile, storage{"doc:a": "theirs"}.json())
	expect.Equal(t, expect.Must(profile.Load(report.Documents[0].ID)).Text, "theirs")
	expect.Equal(t, expect.Must(os.ReadFile(profile.Path("a"))), harmed)
}

func TestWhatIsNotStorageIsRefusedWhole(t *testing.T) {
	good := storage{"doc:a": "ta"}.json()
	many := storage{}
	for i := range webstore.MaxDocuments + 1 {
		many[fmt.Sprint("doc:", i)] = ""
	}
	for input, want := range map[string]error{
		"": webstore.ErrNotStorage, "[]": webstore.ErrNotStorage, "null": webstore.ErrNotStorage, `{"other":"site"}`: webstore.ErrNotStorage,
		"'" + good + "'": webstore.ErrNotStorage, good[:len(good)-1]: webstore.ErrNotStorage, good + good: webstore.ErrNotStorage,
		`{"werkbaum-doc:a":"caf` + "\xe9" + `"}`: plain.ErrNotUTF8, many.json(): webstore.ErrTooMany,
	} {
		profile := storetest.New(t, store.Options{})
		if _, err := webstore.Import(profile, strings.NewReader(input)); !errors.Is(err, want) {
			t.Errorf("%.40q: got %v, want %v", input, err, want)
		}
		expect.Equal(t, describe(t, profile), nil)
	}
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	file := expect.Must(os.Create(filepath.Join(t.TempDir(), "huge.json")))
	defer file.Close()
	if err := file.Truncate(webstore.MaxBytes + 1); err != nil {
		t.Fatal(err)
	}
	if _, err := webstore.Import(storetest.New(t, store.Options{}), file); !errors.Is(err, webstore.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	expect.Equal(t, expect.Must(file.Seek(0, io.SeekCurrent)), 0)
}

func TestABadPartIsNamedAndTheRestImported(t *testing.T) {
	profile := storetest.New(t, store.Options{})
	dump := storage{"doc:a": "ta", "meta:a": "{", "snaps:a": `[7,{"t":1,"text":"v1"}]`, "doc:long": strings.Repeat("\n", plain.MaxLines+1)}
	report := expect.Must(webstore.Import(profile, strings.NewReader("\ufeff"+dump.json())))
	expect.Equal(t, fmt.Sprint(report.Problems), "[werkbaum-meta:a: cannot be read werkbaum-snaps:a: cannot be read long: longer than the limit of 500,000 lines]")
	expect.Equal(t, describe(t, profile), []string{`a local a "ta" [v1]`})
}

func FuzzImport(f *testing.F) {
	for _, c := range cases {
		f.Add(c.storage.json())
	}
	f.Fuzz(func(t *testing.T, input string) {
		if !json.Valid([]byte(input)) {
			return // Not worth a profile.
		}
		profile := storetest.New(t, store.Options{})
		if _, err := webstore.Import(profile, strings.NewReader(input)); err != nil {
			expect.Equal(t, describe(t, profile), nil)
			return
		}
		once := describe(t, profile)
		expect.Must(webstore.Import(profile, strings.NewReader(input)))
		expect.Equal(t, describe(t, profile), once)

		var back bytes.Buffer
		expect.Must(webstore.ExportWeb(t.Context(), profile, &back))
		expect.Equal(t, importAll(t, profile, back.String()).Added(), 0)
	})
}

func importAll(t *testing.T, profile *store.Profile, input string) webstore.Report {
	t.Helper()
	report, err := webstore.Import(profile, strings.NewReader(input))
	if err != nil || len(report.Problems) > 0 {
		t.Fatal(err, report.Problems)
	}
	return report
}

// describe gives each listed document's id (only the start of a derived one), kind, name, text and versions.
func describe(t *testing.T, profile *store.Profile) (lines []string) {
	t.Helper()
	for _, entry := range expect.Must(profile.List()).Documents {
		id := entry.ID
		if strings.HasPrefix(id, "web-") {
			id = "web-"
		}
		text, versions := expect.Must(profile.Load(entry.ID)).Text, storetest.VersionTexts(t, profile, entry.ID)
		lines = append(lines, fmt.Sprintf("%s %s %s %q %s", id, entry.Kind, entry.Name, text, versions))
	}
	return lines
}

package powercut

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/library"
	"werkbaum/internal/live"
	"werkbaum/internal/live/server"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
	"werkbaum/test/expect"
)

var scenarios = []scenario{
	{name: "profile", states: 4000, steps: profileSteps, look: lookAtProfile},
	{name: "repair", states: 1000, prepare: damageADocument, steps: repairSteps, look: lookAtProfile},
	{name: "file", states: 2000, prepare: linkAFile, steps: fileSteps, look: lookAtFiles},
	{name: "server", states: 2500, steps: serverSteps, look: lookAtServer},
	{name: "migration", states: 500, prepare: unpackFormat1, steps: migrationSteps, look: lookAtServer},
}

// plan is a text of some pages, no line of which is in another.
func plan(title string, lines int) string {
	text := title + "\n"
	for i := range lines {
		text += fmt.Sprintf("- [ ] task %d of %s\n", i, title)
	}
	return text
}

func openProfile(root string, clock clockwork.Clock) *store.Profile {
	return expect.Must(store.Open(filepath.Join(root, "data", "profile"), store.Options{Clock: clock, RescueDirs: []string{}}))
}

func profileSteps(root string) []step {
	var p *store.Profile
	clock := clockwork.NewFakeClockAt(time.Now())
	create := func(id, text string) step {
		return step{name: "creating " + id, shows: text, do: func() { expect.Must(p.Create(store.Draft{ID: id, Text: text})) }}
	}
	typing := func(text string) step {
		return step{name: "storing", shows: text, tight: true, do: func() {
			expect.Must(p.Write("plan", store.Write{Text: text, Base: expect.Must(p.Load("plan")).Revision}))
		}}
	}
	rescued := plan("rescued", 100)
	return []step{
		{name: "the first start", do: func() { p = openProfile(root, clock) }},
		create("plan", plan("first", 3)),
		typing(plan("short", 5)), typing(plan("long", 400)), typing(plan("longer", 500)), typing(plan("brief", 2)),
		{name: "overwriting", shows: "overwritten:brief", do: func() { expect.Must(p.Write("plan", store.Write{Text: plan("other", 200)})) }},
		{name: "a version", shows: "manual:week", do: func() { expect.Must(p.AddNamedVersion("plan", plan("week", 200), "Week 12")) }},
		{name: "unsent edits", shows: "unsent edits", do: func() {
			check(p.PutClient("plan", store.ClientRecord{ID: "client", Data: []byte(plan("unsent edits", 100))}))
		}},
		{name: "renaming", shows: "Launch", do: func() { expect.Must(p.Rename("plan", "Launch")) }},
		create("old", plan("old", 200)),
		{name: "deleting", shows: "deleted:true", tight: true, do: func() { expect.Must(p.Delete("old")) }},
		{name: "restoring", do: func() { expect.Must(p.Restore("old")) }},
		{name: "deleting again", do: func() { expect.Must(p.Delete("old")) }},
		{name: "erasing", do: func() { check(p.Erase("old")) }},
		{name: "expiring", do: func() { clock.Advance(store.Retention); check(p.Tidy()) }},
		{name: "rescuing", shows: rescued, tight: true, do: func() { expect.Must(p.Rescue("plan", "Launch", rescued)) }},
		{name: "taking the rescue", shows: "rescued:" + rescued, do: func() {
			_, _, err := p.TakeRescue(expect.Must(p.Rescues())[0])
			check(err)
		}},
	}
}

func lookAtProfile(root string) findings {
	p, found := openProfile(root, nil), findings{}
	for _, unsaved := range expect.Must(p.Rescues()) {
		found["rescue"], found["kept somewhere"] = unsaved.Text, unsaved.Text
	}
	for _, path := range expect.Must(filepath.Glob(filepath.Join(p.Dir(), "damaged", "*"))) {
		found["damaged file"] = store.Hash(string(expect.Must(os.ReadFile(path))))
	}
	expect.Must(p.ListChecked())
	for _, file := range expect.Must(os.ReadDir(p.DocsDir())) {
		id, _ := store.KeyOfFile(file.Name())
		doc, err := p.Load(id)
		if errors.Is(err, store.ErrDamaged) && id == "broken" {
			found["damaged file"], found[id] = store.Hash(string(expect.Must(os.ReadFile(p.Path(id))))), "in the list"
			continue
		}
		check(err)
		found[id] = fmt.Sprintf("%s deleted:%v %s %s", doc.Name, doc.Deleted(), doc.Text, expect.Must(p.Client(id, "client")))
		for _, version := range expect.Must(p.Versions(id)) {
			text := expect.Must(p.VersionText(id, version.ID))
			if found[id] += fmt.Sprintf(" %s:%s", version.Reason, text); version.Reason == store.Rescued {
				found["kept somewhere"] = text
			}
		}
		expect.Must(p.Write(id, store.Write{Text: "work goes on", Base: doc.Revision}))
	}
	return found
}

func damageADocument(root string) {
	p := openProfile(root, nil)
	doc := expect.Must(p.Create(store.Draft{ID: "broken", Meta: store.Meta{Name: "Launch"}, Text: plan("earlier", 200)}))
	expect.Must(p.Write(doc.ID, store.Write{Text: plan("newest", 300)}))
	check(os.WriteFile(doc.Path, bytes.Replace(expect.Must(os.ReadFile(doc.Path)), []byte("1 of newest"), []byte("9 of newest"), 1), 0o600))
}

func repairSteps(root string) []step {
	var lib *library.Library
	var repaired store.Repaired
	return []step{
		{name: "repairing", shows: plan("newest", 300), do: func() {
			lib = library.New(openProfile(root, nil))
			repaired = expect.Must(lib.Repair("broken"))
		}},
		{name: "storing", shows: "edited", tight: true, do: func() { expect.Must(lib.Profile().Write(repaired.ID, store.Write{Text: plan("edited", 300)})) }},
		{name: "putting away", shows: "damaged file", do: func() { expect.Must(lib.PutAway("broken")) }},
	}
}

func linkAFile(root string) {
	check(os.WriteFile(filepath.Join(root, "linked"), []byte(plan("given", 200)), 0o600))
	check(os.Link(filepath.Join(root, "linked"), filepath.Join(root, "second name")))
}

func fileSteps(root string) []step {
	save := func(file, text string) step {
		return step{name: "saving " + file, shows: text, tight: file == "plain", do: func() {
			check(source.SaveFile(filepath.Join(root, file), text, source.UTF8, nil))
		}}
	}
	return []step{
		save("plain", plan("new", 100)), save("plain", plan("longer", 300)), save("plain", plan("short", 3)),
		save("linked", plan("longer", 400)), save("linked", plan("short", 100)), save("linked", plan("equal", 100)),
	}
}

func lookAtFiles(root string) findings {
	found := findings{}
	for _, name := range []string{"plain", "linked"} {
		if file, err := source.ReadFile(filepath.Join(root, name)); !errors.Is(err, fs.ErrNotExist) {
			found[name] = "text:" + expect.Must(file, err).Text
		}
	}
	return found
}

// host is a server without a network.
type host struct{ *server.Server }

func openServer(root string) host {
	options := server.Options{Password: "pw", Clock: clockwork.NewRealClock(), Log: log.New(io.Discard, "", 0)}
	return host{expect.Must(server.Open(filepath.Join(root, "data", "server"), options))}
}

func (h host) ask(method, path string, body, answer any) string {
	request := httptest.NewRequest(method, "http://localhost"+live.APIPath+"/documents"+path, bytes.NewReader(expect.Must(json.Marshal(body))))
	request.Header.Set("Content-Type", "application/json")
	request.SetBasicAuth("werkbaum", "pw")
	response := httptest.NewRecorder()
	if h.ServeHTTP(response, request); response.Code >= 300 {
		panic(fmt.Sprintf("%s %s: %d %s", method, path, response.Code, response.Body))
	}
	if answer != nil {
		check(json.Unmarshal(response.Body.Bytes(), answer))
	}
	return response.Body.String()
}

// insert is a patch that puts lines at the top.
func (h host) insert(id, text string) {
	var doc live.Document
	h.ask(http.MethodGet, "/"+id, nil, &doc)
	h.ask(http.MethodPatch, "/"+id+"/content", map[string]any{
		"baseVersion": doc.Version, "checksum": live.Checksum(doc.Content), "clientId": "client", "seq": doc.Version, "milestone": true,
		"ops": []any{map[string]any{"op": "insert", "index": 0, "lines": strings.Split(text, "\n")}},
	}, nil)
}

func serverSteps(root string) []step {
	var h host
	var doc, other live.Document
	share := func(title string, as *live.Document) step {
		return step{name: "sharing", shows: title, do: func() {
			h.ask(http.MethodPost, "", map[string]string{"title": title, "content": plan(title, 150)}, as)
		}}
	}
	patch := func(title string, lines int) step {
		return step{name: "a patch", shows: title, tight: true, do: func() { h.insert(doc.ID, plan(title, lines)) }}
	}
	return []step{
		{name: "the first start", do: func() { h = openServer(root) }},
		share("Launch", &doc), patch("one line", 0), patch("many lines", 200), share("Other", &other), patch("more", 20),
		{name: "deleting", do: func() { h.ask(http.MethodDelete, "/"+other.ID, nil, nil) }},
		patch("the last", 1),
	}
}

func unpackFormat1(root string) {
	packed := expect.Must(os.ReadFile("../../internal/live/server/testdata/format1-history.db.gz"))
	dir := filepath.Join(root, "data", "server")
	check(os.MkdirAll(dir, 0o700))
	check(os.WriteFile(filepath.Join(dir, server.FileName), expect.Must(io.ReadAll(expect.Must(gzip.NewReader(bytes.NewReader(packed))))), 0o600))
}

func migrationSteps(root string) []step {
	var h host
	return []step{
		{name: "migrating", shows: "CREATED", do: func() { h = openServer(root) }},
		{name: "a patch", shows: "in format 2", tight: true, do: func() {
			var all []live.Document
			h.ask(http.MethodGet, "", nil, &all)
			h.insert(all[0].ID, "in format 2")
		}},
	}
}

func lookAtServer(root string) findings {
	h, found := openServer(root), findings{}
	defer func() { check(h.Close()) }()
	var all []live.Document
	h.ask(http.MethodGet, "", nil, &all)
	for _, doc := range all {
		found[doc.ID] = h.ask(http.MethodGet, "/"+doc.ID, nil, nil) + h.ask(http.MethodGet, "/"+doc.ID+"/history", nil, nil)
	}
	h.ask(http.MethodPost, "", map[string]string{"title": "Work goes on", "content": "text"}, nil)
	return found
}

package mcp_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"werkbaum/internal/calendar"
	"werkbaum/internal/library"
	"werkbaum/internal/mcp"
	"werkbaum/internal/store"
	"werkbaum/test/expect"
)

const garden = "Garden\r\n  - [ ] #fence: Fence 🌳 (S) @ann\r\n    \" Larch.\r\n  - [ ] Lawn (M) :#fence\r\n"

type args = map[string]any

type client struct {
	*testing.T
	session *sdk.ClientSession
	root    string
}

func options(root string, lib *library.Library) mcp.Options {
	return mcp.Options{Roots: []string{root}, Library: lib, Today: func() calendar.Date { return calendar.On(2027, 3, 1) }}
}

func connect(t *testing.T, lib *library.Library) *client {
	c := &client{T: t, root: t.TempDir()}
	c.save("plan.werkbaum", garden)
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ended := make(chan error)
	go func() { ended <- mcp.Serve(t.Context(), serverIn, serverOut, options(c.root, lib)) }()
	c.session = expect.Must(sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil))
	t.Cleanup(func() {
		_ = c.session.Close() // the test's context has ended the server already
		if err := <-ended; err != nil && !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	})
	return c
}

func (c *client) save(name, text string) {
	if err := os.WriteFile(filepath.Join(c.root, name), []byte(text), 0o600); err != nil {
		c.Fatal(err)
	}
}

func (c *client) holds(name, want string) {
	c.Helper()
	if got := string(expect.Must(os.ReadFile(filepath.Join(c.root, name)))); got != want {
		c.Errorf("%s holds %q, want %q", name, got, want)
	}
}

// call works on plan.werkbaum unless the arguments name a plan. A refusal starts with "refused: ".
func (c *client) call(tool string, arguments args, want string) string {
	c.Helper()
	if arguments["path"] == nil && arguments["text"] == nil && arguments["document"] == nil && tool != "list" {
		arguments["path"] = "plan.werkbaum"
	}
	result := expect.Must(c.session.CallTool(c.Context(), &sdk.CallToolParams{Name: "werkbaum_" + tool, Arguments: arguments}))
	got := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		got = "refused: " + got
	}
	if !regexp.MustCompile(want).MatchString(got) || result.IsError != strings.HasPrefix(want, "refused") {
		c.Errorf("%s %v: got %.1000s, want %s", tool, arguments, got, want)
	}
	return got
}

func (c *client) base() string {
	return regexp.MustCompile(`"base":"(\w+)"`).FindStringSubmatch(c.call("read", args{}, "Garden"))[1]
}

func (c *client) baseOf(text string) string {
	return regexp.MustCompile(`"base":"(\w+)"`).FindStringSubmatch(c.call("read", args{"text": text}, "base"))[1]
}

func TestReadingTools(t *testing.T) {
	c := connect(t, nil)
	c.call("list", args{}, `"paths":\["plan.werkbaum"\]`)
	c.call("inspect", args{}, `"daysLeft":6,.*"line":4,"parent":1,"label":"Lawn".*"state":"waiting"`)
	c.call("inspect", args{"id": 2}, `"nodes":\[{[^{]*"description":"Larch."}\]`)
	c.call("inspect", args{"depth": 1}, `"hiddenBelow":2}\]`)
	c.call("inspect", args{"only": "@ann"}, `"state":"ready","daysLeft":2}\]`)
	const deep = "A\n \" Of A.\n B\n  #c: C\n   D\n    E"
	c.call("inspect", args{"text": deep, "only": "in:#c", "depth": 2}, `"label":"C".*"label":"D"[^{]*"hiddenBelow":1}\]`)
	c.call("inspect", args{"text": deep, "only": "in:#c", "id": "A"}, `"label":"C"[^{]*"daysLeft":4},`)
	c.call("next", args{"only": "is:waiting"}, `"stations":\[{"line":4,.*"waitsFor":\[{"line":2`)
	c.call("forecast", args{"today": "2027-04-05"}, `"end":"2027-04-12"`)
	c.call("next", args{"text": "---\ntitle: x\n---\n- A"}, `refused.*line 1 ends the tree`)
	c.call("check", args{"text": "A :#x :#y", "against": "\n\nA :#x :#z"}, `"warningsGained":\[{[^{]*#y[^{]*}\],"warningsLost":\[{[^{]*#z[^{]*}\]`)
	c.save("notes.md", "# Shed\n- [x] Floor\n- [ ] Roof ![](roof.png)\n")
	c.call("read", args{"path": "notes.md"}, `"converted":"Markdown: 3 nodes. Left out: pictures`)
	c.call("next", args{"path": "notes.md"}, `"stations":\[{[^{]*"label":"Roof"`)
	c.call("set_size", args{"path": "notes.md", "id": "Roof", "size": "S"}, `refused.*only read`)
	base := c.base()
	c.save("plan.werkbaum", strings.Replace(garden, "[ ] Lawn", "[x] Lawn", 1))
	c.call("diff", args{"against": base}, `"kind":"status","label":"Lawn"`)
	c.call("diff", args{"against": "0123456789abcdef"}, `refused.*no known base`)
	if got := c.call("inspect", args{"text": "Top\n" + strings.Repeat(" - Part\n"+strings.Repeat("  - Task\n", 100), 50)}, `"hiddenBelow":100`); len(got) > 10_000 {
		t.Errorf("a large plan takes %d bytes", len(got))
	}
}

func TestNodeTools(t *testing.T) {
	c := connect(t, nil)
	c.call("set_status", args{"id": "fence", "status": "done"}, `"changed":true.*"kind":"status"`)
	c.call("add_node", args{"parent": "Lawn", "line": "| Seed (S)\n| Turf (M)"}, `"kind":"added"`)
	c.call("set_size", args{"id": "Lawn/Turf", "size": "xs"}, `"to":"XS"`)
	c.call("update_node", args{"id": "Lawn", "people": []string{"bo"}, "days": 1.5, "needs": []string{}}, `"changed":true`)
	c.call("move_node", args{"id": "Lawn", "before": "#fence"}, `reordered`)
	c.call("remove_node", args{"id": "Seed", "discard": true}, `discarded`)
	want := "Garden\r\n  - [ ] Lawn (M) @bo &days.1.5\r\n    | [-] Seed (S)\r\n    | Turf (XS)\r\n  - [x] #fence: Fence 🌳 (S) @ann\r\n    \" Larch.\r\n"
	c.holds("plan.werkbaum", want)

	c.call("set_status", args{"id": "Lawn", "status": "production"}, `refused.*allowProd`)
	c.call("add_node", args{"parent": "Garden", "line": "| Pond"}, `refused.*mixedGate`)
	c.call("add_node", args{"parent": "Garden", "line": "[o] Pond"}, `refused.*unknownStatus`)
	c.call("add_node", args{"parent": "Garden", "line": "#fence: Twin"}, `refused.*duplicateId`)
	c.call("add_node", args{"parent": "Garden", "line": "A\x00"}, `refused.*NUL`)
	c.call("add_node", args{"line": "Lost"}, `refused.*give parent`)
	c.call("move_node", args{"id": "Lawn", "parent": "Turf"}, `refused.*own subtree`)
	c.call("remove_node", args{"id": "Pond"}, `refused.*no node`)
	c.call("set_size", args{"id": "Lawn"}, `refused.*size`)
	c.call("read", args{"path": "plan.werkbaum", "text": ""}, `refused.*exactly one`)
	c.holds("plan.werkbaum", want)

	c.call("set_status", args{"text": "A", "id": "A", "status": "^", "allowProd": true}, `"text":"\[\^\] A"`)
	c.call("add_node", args{"text": "A\n - B", "parent": "A", "line": "| C", "allowWarnings": true}, `"warningsGained":\[{.*mixedGate`)
	c.call("add_node", args{"text": "[^] A\n - B\n | [o] C", "before": "B", "line": "D"}, `"warningsGained":\[\],"warningsLost":\[\]`)
}

func TestWriteMergesWithOthers(t *testing.T) {
	c := connect(t, nil)
	base, mine := c.base(), strings.ReplaceAll(garden, "\r", "")+"  - Pond\n"
	theirs := strings.Replace(garden, "(M)", "(S)", 1)
	c.save("plan.werkbaum", theirs)
	answer := c.call("write", args{"base": base, "newText": mine}, `"changes":\[{"kind":"added","label":"Pond"[^{]*\]`)
	next := regexp.MustCompile(`"base":"(\w+)"`).FindStringSubmatch(answer)[1]
	c.call("write", args{"base": next, "newText": mine + "  - Shed\n"}, `Shed`)
	want := theirs + "  - Pond\r\n  - Shed\r\n"
	c.holds("plan.werkbaum", want)

	c.call("write", args{"base": base, "newText": strings.Replace(garden, "(M)", "(L)", 1)}, `refused.*someone else changed.*Lawn`)
	c.call("write", args{"text": "A\n", "base": c.baseOf("A\n  - B\n"), "newText": "A\n  - [x] B\n"}, `refused.*"B", which is now gone`)
	c.call("write", args{"base": "unknown", "newText": "A"}, `refused.*not known`)
	c.call("write", args{"newText": "A"}, `refused.*pass its base`)
	c.call("write", args{"base": c.base(), "newText": want + "---\n- Lost\n"}, `refused.*descStray`)
	c.holds("plan.werkbaum", want)

	c.call("write", args{"path": "new.werkbaum", "newText": "[o] A"}, `refused`)
	c.call("write", args{"path": "new.werkbaum", "newText": "A\n"}, `added`)
	c.holds("new.werkbaum", "A\n")
}

func TestOnlyPlansBelowTheRootsAreServed(t *testing.T) {
	c, outside := connect(t, nil), t.TempDir()
	secret := filepath.Join(outside, "secret.werkbaum")
	c.save(expect.Must(filepath.Rel(c.root, secret)), "Secret")
	c.save(".env", "Secret")
	for link, target := range map[string]string{
		"link.werkbaum": secret, "folder": outside, "env.werkbaum": ".env", "dangling.werkbaum": filepath.Join(outside, "new.werkbaum"),
	} {
		if err := os.Symlink(target, filepath.Join(c.root, link)); err != nil {
			t.Skip(err)
		}
	}
	web := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("an address was fetched") }))
	defer web.Close()
	for _, path := range []string{
		secret, expect.Must(filepath.Rel(c.root, secret)), "link.werkbaum", "folder/secret.werkbaum", "folder/new.werkbaum",
		"dangling.werkbaum", ".env", "env.werkbaum", web.URL + "/plan.werkbaum",
	} {
		const refusal = `refused.*(outside the roots|is no plan|fetches none)`
		c.call("read", args{"path": path}, refusal)
		c.call("write", args{"path": path, "newText": "A"}, refusal)
		c.call("diff", args{"against": path}, refusal)
	}
	c.call("list", args{}, `"paths":\["plan.werkbaum"\]`)
	c.call("read", args{"document": "Garden"}, `refused.*--documents`)
	if entries := expect.Must(os.ReadDir(outside)); len(entries) != 1 {
		t.Errorf("outside are %v", entries)
	}
}

func TestADocumentKeepsAVersionFromBeforeTheFirstWrite(t *testing.T) {
	lib := library.New(expect.Must(store.Open(t.TempDir(), store.Options{})))
	doc, c := expect.Must(lib.Create("Mine", garden)), connect(t, lib)
	named := func() (texts []string) {
		for _, version := range expect.Must(doc.Versions()) {
			if version.Name != "" {
				texts = append(texts, expect.Must(doc.VersionText(version.ID)))
			}
		}
		return texts
	}
	c.call("list", args{}, `"document":"Mine"`)
	c.call("remove_node", args{"document": "Mine", "id": "Pond"}, `refused`)
	if kept := named(); kept != nil {
		t.Errorf("a refused write kept %q", kept)
	}
	c.call("remove_node", args{"document": "Mine", "id": "#fence"}, `unknownDep`)
	c.call("remove_node", args{"document": "Mine", "id": "Lawn"}, `"warningsLost":\[{`)
	if kept, now := named(), expect.Must(doc.Read(t.Context())); len(kept) != 1 || kept[0] != garden || now != "Garden\r\n" {
		t.Errorf("kept %q, and now holds %q", kept, now)
	}
}

func TestMalformedMessagesEndNothing(t *testing.T) {
	in := "{broken\n\n[1]\n{\"id\":{}}\n" +
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}` + "\n" +
		`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n\xff\n" +
		`{"jsonrpc":"2.0","id":99,"result":{}}` + "\n" +
		`{"jsonrpc":"2.0","id":2,"method":"nonsense"}` + "\n" +
		`{"jsonrpc":"2.0","id":3,"method":"tools/call"}` + "\n" +
		`{"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"werkbaum_check","arguments":{"text":"[o] A"}}}`
	var out bytes.Buffer
	if err := mcp.Serve(t.Context(), strings.NewReader(in), &out, options(t.TempDir(), nil)); err != nil {
		t.Fatal(err)
	}
	for want, count := range map[string]int{"-32700": 2, `"id":null`: 4, `"id":2,"error"`: 1, `"id":3,"error"`: 1, `"id":4,"result"`: 1} {
		if got := strings.Count(out.String(), want); got != count {
			t.Errorf("%d times %s in\n%s", got, want, &out)
		}
	}
}

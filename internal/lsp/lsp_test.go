package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"werkbaum/test/plangen"
)

const (
	uri  = "file:///plan.werkbaum"
	shop = "Shop\r\n  - [ ] 🌳 #pay: Payments (S) @mira\r\n    \" ![x](https://e.org/x.png)\r\n  - 😀 Basket (S) :#pay,#gone\r\n---\r\n#pay\r\n  Cards.\r\n"
)

type editor struct {
	testing.TB
	in  io.Writer
	out *bufio.Reader
}

func start(t testing.TB, text string, encodings ...string) *editor {
	serverIn, in := io.Pipe()
	out, serverOut := io.Pipe()
	go func() { serverOut.CloseWithError(Serve(t.Context(), serverIn, serverOut, "1")) }()
	hangUp := func() { _ = errors.Join(in.Close(), out.Close()) } // pipes always close
	watchdog := time.AfterFunc(time.Minute, hangUp)
	t.Cleanup(func() {
		watchdog.Stop()
		hangUp()
	})
	e := &editor{t, in, bufio.NewReader(out)}
	e.ask("initialize", object{"capabilities": object{"general": object{"positionEncodings": encodings}}})
	e.send(nil, "textDocument/didOpen", object{"textDocument": object{"uri": uri, "text": text}})
	return e
}

func (e *editor) send(id any, method string, params object) {
	if params["textDocument"] == nil {
		params["textDocument"] = object{"uri": uri}
	}
	message := object{"method": method, "params": params}
	if id != nil {
		message["id"] = id
	}
	body, err := json.Marshal(message)
	if err = errors.Join(err, writeFrame(e.in, body)); err != nil {
		e.Fatal(err)
	}
}

// next returns the next message that holds a part.
func (e *editor) next(part string) string {
	for {
		body, err := readFrame(e.out)
		if err != nil {
			e.Fatal(err)
		}
		if bytes.Contains(body, []byte(part)) {
			return string(body)
		}
	}
}

func (e *editor) ask(method string, params object) string {
	e.send(7, method, params)
	return e.next(`"id":7`)
}

func (e *editor) expect(got string, parts ...string) {
	e.Helper()
	for _, part := range parts {
		if absent, is := strings.CutPrefix(part, "not "); strings.Contains(got, absent) == is {
			e.Errorf("want %s in %s", part, got)
		}
	}
}

func at(line, character int) object { return object{"position": position{line, character}} }

func within(line, from, to int) string {
	text, _ := json.Marshal(span{position{line, from}, position{line, to}})
	return string(text)
}

func TestWarningsFollowChangesInTheAgreedUnit(t *testing.T) {
	for encoding, column := range map[string]int{"unknown": 24, "utf-8": 26, "utf-32": 23} {
		e := start(t, shop, encoding)
		e.expect(e.next("publishDiagnostics"), within(3, column, column+5), `"code":"unknownDep"`)
		e.send(nil, "textDocument/didChange", object{"contentChanges": []object{
			{"range": span{position{3, column - 1}, position{3, 999}}, "text": ""},
			{"range": span{}, "text": "[o] "},
		}})
		e.expect(e.next("publishDiagnostics"), within(0, 0, 3), "not unknownDep")
		e.send(nil, "textDocument/didClose", object{})
		e.expect(e.next("publishDiagnostics"), `"diagnostics":[]`)
	}
}

func TestChangesApplyInTheirOrder(t *testing.T) {
	put := func(line, from, to int, text string) object {
		return object{"range": span{position{line, from}, position{line, to}}, "text": text}
	}
	e := start(t, "A\nB\nC")
	e.send(nil, "textDocument/didChange", object{"contentChanges": []object{
		put(2, 0, 1, "c"), put(1, 1, 1, "2"), put(1, 1, 1, "1"), put(0, 0, 1, "a\nX"), put(1, 1, 1, "Y"), put(1, 9, 9, "Z"), put(1, 9, 9, "!"),
	}})
	e.expect(e.ask("textDocument/documentSymbol", object{}), `"a"`, `"XYZ!"`, `"B12"`, `"c"`)
}

// BenchmarkReplaceAll is one change for each line, from the last to the first, as editors send it.
func BenchmarkReplaceAll(b *testing.B) {
	const lines = 20_000
	var changes []object
	for line := lines - 1; line >= 0; line-- {
		changes = append(changes, object{"range": span{position{line, 6}, position{line, 9}}, "text": "ann"})
	}
	e := start(b, strings.Repeat("Task @ben\n", lines))
	for b.Loop() {
		e.send(nil, "textDocument/didChange", object{"contentChanges": changes})
		e.ask("textDocument/hover", at(0, 0))
	}
}

func TestFeatures(t *testing.T) {
	e := start(t, shop)
	holder, use, head := within(1, 11, 15), within(3, 19, 23), within(5, 0, 4)
	ask := func(method string, params object, parts ...string) {
		t.Helper()
		e.expect(e.ask("textDocument/"+method, params), parts...)
	}
	ask("definition", at(3, 20), holder)
	ask("definition", at(3, 26), `"result":null`)
	ask("references", at(1, 12), use, head, "not "+holder)
	ask("prepareRename", at(3, 21), within(3, 20, 23), `"placeholder":"pay"`)
	ask("rename", object{"position": position{3, 21}, "newName": "till"}, within(1, 12, 15), within(3, 20, 23), within(5, 1, 4))
	ask("rename", object{"position": position{3, 21}, "newName": "a b"}, `"error"`)
	ask("hover", at(3, 21), "Payments**", "@mira", "Needed by: 😀 Basket", `!\\[x\\]`, "Cards.")
	ask("documentSymbol", object{}, `"name":"🌳 Payments"`, `"range":{"start":{"line":1,"character":0},"end":{"line":2,"character":31}}`)
	ask("foldingRange", object{}, `[{"startLine":0,"endLine":3},{"startLine":1,"endLine":2},{"startLine":5,"endLine":6}]`)
	ask("inlayHint", object{"range": span{End: position{1, 0}}}, `"4 days left"`, `{"line":1,"character":35}`, `not "line":3`)
	ask("semanticTokens/full", object{}, `"data":[1,2,1,1,0,0,2,3,2,0,0,7,4,3,1,`)
	ask("codeAction", object{"range": span{position{3, 5}, position{3, 5}}}, `"newText":"[x] "`, "Size XL", "Move Up", "Indent", "not Move Down", `not Size S"`)
	ask("codeAction", object{"context": object{"only": []string{"quickfix"}}}, `"result":[]`)

	e.send(nil, "textDocument/didChange", object{"contentChanges": []object{{"text": "😀 Sign lease\nPay :#si"}}})
	ask("hover", at(1, 1), `Needs: \\#si`)
	ask("completion", at(1, 8), `"label":"sign-lease"`, within(1, 6, 8), `"additionalTextEdits":[{"range":`+within(0, 0, 0))
}

func TestALongSearchDoesNotHoldUpTheWarnings(t *testing.T) {
	e := start(t, plangen.Coupled(1, plangen.Coupling{Choices: 90, Options: 3, Clusters: 1, Tools: 50}))
	e.next("publishDiagnostics")
	e.expect(e.next("publishDiagnostics"), "not cheapApprox")
}

func TestMalformedMessagesEndNothing(t *testing.T) {
	var in, out bytes.Buffer
	for _, body := range []string{
		`{"id":1,"method":"textDocument/hover"}`, `{"id":2,"method":"initialize"}`, "{broken", "[]", "",
		`{"id":3,"method":"nonsense"}`, `{"id":4,"method":"textDocument/hover","params":{"position":"x"}}`,
		`{"id":5,"method":"textDocument/hover"}`, `{"method":"textDocument/didOpen"}`,
		`{"id":6,"method":"textDocument/codeAction","params":{"range":{"start":{"line":99},"end":{"line":-1,"character":-1}}}}`,
		`{"id":7,"method":"shutdown"}`, `{"method":"exit"}`,
	} {
		fmt.Fprintf(&in, "noise\r\nContent-Length: x\r\n\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
	}
	if err := Serve(t.Context(), &in, &out, "1"); err != nil {
		t.Fatal(err)
	}
	(&editor{TB: t}).expect(out.String(), "-32002", "-32700", "-32600", "-32601", "-32602", "not -32603",
		`"id":6,"jsonrpc":"2.0","result":[]`, `"id":7,"jsonrpc":"2.0","result":null`)
}

// FuzzFeatures looks for a text or a place at which a feature panics.
func FuzzFeatures(f *testing.F) {
	f.Add(shop, 3, 21)
	f.Fuzz(func(t *testing.T, text string, line, character int) {
		e, place := start(t, text), position{line, character}
		for method := range features {
			e.expect(e.ask(method, object{"position": place, "range": span{place, place}, "newName": "n"}), "not -32603")
		}
	})
}

// BenchmarkDiagnostics is the time from a typed character to the warnings for it.
func BenchmarkDiagnostics(b *testing.B) {
	e := start(b, plangen.Realistic(2200, 1, true))
	e.next("publishDiagnostics")
	for version := 1; b.Loop(); version++ {
		change := object{"range": span{position{1000, 999}, position{1000, 999}}, "text": "x"}
		e.send(nil, "textDocument/didChange", object{"textDocument": object{"uri": uri, "version": version}, "contentChanges": []object{change}})
		e.next(fmt.Sprintf(`"version":%d}`, version))
	}
}

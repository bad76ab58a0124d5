// Package lsp is a language server for plans. It only translates between the
// protocol and the packages notation, outline and plan, and touches no file:
// the editor sends the text, and makes the edits.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"werkbaum/internal/wording"
)

// ErrNoShutdown ends a server that was told to exit without a shutdown.
var ErrNoShutdown = errors.New("told to exit without a shutdown")

// server does everything on the goroutine of Serve.
type server struct {
	ctx     context.Context
	version string
	out     io.Writer
	outErr  error

	width        func(rune) int // of a character, in the agreed unit; nil until then
	refreshHints bool
	shutDown     bool
	documents    map[string]*document
	// finished takes the results of searches for the cheapest path that went on in the background.
	finished chan func()
}

// Serve talks to one editor until it says exit, or its input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{ctx: ctx, version: version, out: out, documents: map[string]*document{}, finished: make(chan func())}
	bodies := readFrames(ctx, in)
	for s.outErr == nil {
		if len(bodies) == 0 { // else the warnings would be out of date at once
			s.publishWarnings()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case take := <-s.finished:
			take()
		case body, open := <-bodies:
			if !open {
				s.publishWarnings()
				return s.outErr
			}
			if exit := s.receive(body); exit && !s.shutDown {
				return ErrNoShutdown
			} else if exit {
				return nil
			}
		}
	}
	return s.outErr
}

func readFrames(ctx context.Context, in io.Reader) <-chan []byte {
	bodies := make(chan []byte, 16)
	go func() {
		defer close(bodies)
		for reader := bufio.NewReader(in); ; {
			body, err := readFrame(reader)
			if err != nil {
				return
			}
			select {
			case bodies <- body:
			case <-ctx.Done():
				return
			}
		}
	}()
	return bodies
}

func (s *server) receive(body []byte) (exit bool) {
	var r request
	if err := json.Unmarshal(body, &r); err != nil {
		code := codeInvalidRequest
		if !json.Valid(body) {
			code = codeParse
		}
		s.send(object{"id": r.ID, "error": failure{code, "a message must be one JSON-RPC 2.0 object"}})
		return false
	}
	if r.Method == "exit" || r.Method == "" { // without a method, it answers a request of ours
		return r.Method == "exit"
	}
	result, err := s.call(r)
	switch cause, known := errors.AsType[*failure](err); {
	case r.ID == nil:
		if err != nil && (!known || cause.Code != codeUnknownMethod) {
			s.notify("window/logMessage", object{"type": 1, "message": r.Method + ": " + err.Error()})
		}
	case known:
		s.send(object{"id": r.ID, "error": cause})
	case err != nil:
		s.send(object{"id": r.ID, "error": failure{codeRefused, wording.Error(err)}})
	default:
		s.send(object{"id": r.ID, "result": result})
	}
	return false
}

// features are the methods that ask about an open document.
var features = map[string]func(*document, *params) (any, error){
	"textDocument/semanticTokens/full": (*document).semanticTokens,
	"textDocument/documentSymbol":      (*document).symbols,
	"textDocument/foldingRange":        (*document).folds,
	"textDocument/inlayHint":           (*document).hints,
	"textDocument/hover":               (*document).hover,
	"textDocument/completion":          (*document).complete,
	"textDocument/definition":          (*document).definition,
	"textDocument/references":          (*document).references,
	"textDocument/prepareRename":       (*document).prepareRename,
	"textDocument/rename":              (*document).rename,
	"textDocument/codeAction":          (*document).actions,
}

func (s *server) call(r request) (result any, err error) {
	defer func() { // a fault in one feature must not take the others from the editor
		if cause := recover(); cause != nil {
			err = &failure{codeInternal, fmt.Sprint("internal error: ", cause)}
		}
	}()
	var p params
	if r.Params != nil {
		if err := json.Unmarshal(r.Params, &p); err != nil {
			return nil, &failure{codeInvalidParams, err.Error()}
		}
	}
	d, feature := s.documents[p.TextDocument.URI], features[r.Method]
	switch {
	case r.Method == "initialize":
		return s.initialize(&p), nil
	case s.width == nil:
		return nil, &failure{codeNotInitialized, "initialize comes first"}
	case s.shutDown:
		return nil, &failure{codeInvalidRequest, "the server is shut down"}
	case r.Method == "shutdown":
		s.shutDown = true
	case r.Method == "textDocument/didOpen":
		s.open(&p)
	case feature == nil && r.Method != "textDocument/didChange" && r.Method != "textDocument/didClose":
		return nil, &failure{codeUnknownMethod, "unknown method " + r.Method}
	case d == nil:
		return nil, &failure{codeInvalidParams, "the document is not open"}
	case r.Method == "textDocument/didChange":
		d.change(&p)
	case r.Method == "textDocument/didClose":
		s.close(d)
	default:
		if s.analyze(d); d.tooLarge == nil {
			return feature(d, &p)
		}
	}
	return nil, nil
}

func (s *server) initialize(p *params) object {
	widths := map[string]func(rune) int{"utf-8": utf8.RuneLen, "utf-16": utf16.RuneLen, "utf-32": func(rune) int { return 1 }}
	encoding := "utf-16"
	for _, offered := range p.Capabilities.General.PositionEncodings {
		if widths[offered] != nil {
			encoding = offered
			break
		}
	}
	s.width, s.refreshHints = widths[encoding], p.Capabilities.Workspace.InlayHint.RefreshSupport
	const incremental = 2
	return object{
		"serverInfo": object{"name": "werkbaum", "version": s.version},
		"capabilities": object{
			"positionEncoding":       encoding,
			"textDocumentSync":       object{"openClose": true, "change": incremental},
			"semanticTokensProvider": object{"full": true, "legend": object{"tokenTypes": tokenTypes, "tokenModifiers": tokenModifiers}},
			"completionProvider":     object{"triggerCharacters": []string{"#", "@", "&"}},
			"renameProvider":         object{"prepareProvider": true},
			"codeActionProvider":     object{"codeActionKinds": []string{actionKind}},
			"hoverProvider":          true,
			"definitionProvider":     true,
			"referencesProvider":     true,
			"documentSymbolProvider": true,
			"foldingRangeProvider":   true,
			"inlayHintProvider":      true,
		},
	}
}

func (s *server) notify(method string, params object) {
	s.send(object{"method": method, "params": params})
}

func (s *server) send(message object) {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err == nil {
		err = writeFrame(s.out, body)
	}
	if s.outErr == nil {
		s.outErr = err
	}
}

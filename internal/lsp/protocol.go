package lsp

import "encoding/json"

// This file holds the parts of version 3.17 of the protocol that the server uses.

// object is a message's part that is only ever written.
type object = map[string]any

type request struct {
	ID     json.RawMessage `json:"id"` // nil for a notification
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

// The codes of errors.
const (
	codeParse          = -32700
	codeInvalidRequest = -32600
	codeUnknownMethod  = -32601
	codeInvalidParams  = -32602
	codeInternal       = -32603
	codeNotInitialized = -32002
	codeRefused        = -32803
)

type failure struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (f *failure) Error() string { return f.Message }

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type diagnostic struct {
	Range    span   `json:"range"`
	Severity int    `json:"severity"`
	Code     string `json:"code,omitempty"`
	Source   string `json:"source"`
	Message  string `json:"message"`
}

// params has the parameters of all methods; each takes those that it needs.
type params struct {
	TextDocument struct {
		URI     string
		Version int
		Text    string
	}
	ContentChanges []struct {
		Range *span
		Text  string
	}
	Position position
	Range    span
	NewName  string
	Context  struct {
		IncludeDeclaration bool
		Only               []string
	}
	Capabilities struct {
		General   struct{ PositionEncodings []string }
		Workspace struct{ InlayHint struct{ RefreshSupport bool } }
	}
}

package server

import (
	"io"
	"net/http"
)

const frontPage = `This is a Werkbaum server.

A share link shows its plan in a browser. To edit it, choose Document > Join in Werkbaum Desktop.
`

// modelIndex is /llms.txt. Its link is relative, since a proxy may put the server below a path.
const modelIndex = `# Werkbaum

> Werkbaum plans are work-breakdown trees in plain text. This server keeps shared ones, each under a link of its own.

## Docs

- [The Werkbaum notation](llms.md): how to read and change a plan, in one page
`

func page(kind, text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", kind+"; charset=utf-8")
		_, _ = io.WriteString(w, text) // it fails only if the client has gone
	}
}

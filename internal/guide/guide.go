// Package guide holds the notation in one page, written for a language model.
// The command line, the MCP server and the web server all offer this one text.
package guide

import _ "embed" // for the page

// Text is the page, in Markdown.
//
//go:embed guide.md
var Text string

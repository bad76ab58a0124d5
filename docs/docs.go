// Package docs holds the manual, so that the program can show it without a network.
package docs

import "embed"

// Pages are the manual's pages and their pictures.
//
//go:embed *.md *.png
var Pages embed.FS

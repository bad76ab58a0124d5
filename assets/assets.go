// Package assets embeds the files that ship inside the program.
package assets

import "embed"

// Translations holds translations/<language>/<area>.toml.
//
//go:embed translations
var Translations embed.FS

// Icon is the program's icon as a PNG, rendered from icon.svg.
//
//go:embed icon.png
var Icon []byte

// Notices holds the licences of all modules and fonts. "make notices" writes it.
//
//go:embed NOTICES.txt
var Notices string

var (
	//go:embed plans/example.werkbaum
	example string
	//go:embed plans/werkbaum-desktop.werkbaum
	ownPlan string
)

// Plan is a document that every profile starts with.
type Plan struct {
	ID, Name, Text string
}

// Shipped returns those plans. The first start shows the first.
func Shipped() []Plan {
	return []Plan{
		{ID: "example", Name: "Example", Text: example},
		{ID: "werkbaum-desktop", Name: "Werkbaum Desktop", Text: ownPlan},
	}
}

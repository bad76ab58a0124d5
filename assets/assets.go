// Package assets embeds the files that ship inside the program.
package assets

import "embed"

// Translations holds translations/<language>/<area>.toml.
//
//go:embed translations
var Translations embed.FS

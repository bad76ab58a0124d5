// Package werkbaum tells the program's name and version. They stand once, in
// FyneApp.toml, which the packaging tools read too.
package werkbaum

import (
	_ "embed"

	"github.com/BurntSushi/toml"
)

//go:embed FyneApp.toml
var manifest string

// Details identify the program.
type Details struct {
	Name, ID, Version string
}

// About returns the details of this build.
func About() Details {
	var file struct{ Details Details }
	if _, err := toml.Decode(manifest, &file); err != nil {
		panic(err)
	}
	return file.Details
}

// Werkbaum edits work-breakdown plans: plain text beside a live diagram.
package main

import (
	"os"

	"werkbaum/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], display))
}

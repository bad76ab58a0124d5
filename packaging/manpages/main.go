// Manpages writes a man page for each command into a directory, from its help.
package main

import (
	"log"
	"os"

	"github.com/spf13/cobra/doc"

	"werkbaum"
	"werkbaum/internal/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manpages DIRECTORY")
	}
	root := cli.New(nil)
	root.DisableAutoGenTag = true
	header := &doc.GenManHeader{Section: "1", Source: "Werkbaum " + werkbaum.About().Version, Manual: "Werkbaum"}
	if err := doc.GenManTree(root, header, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

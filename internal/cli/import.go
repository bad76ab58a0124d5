package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"werkbaum/internal/format"
	"werkbaum/internal/library"
	"werkbaum/internal/store"
	"werkbaum/internal/webstore"
)

func newImport(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Make a document of another program's file, or import the web editor's",
		Long: `Make a new document of a file, and print its id. The file is not changed.
Its format is known by its ending, or named with --from:

` + formatList(format.Readable()) + `
Any other FILE, or - for standard input, holds the web editor's documents with
their earlier versions: what JSON.stringify(localStorage) gives in the browser's
console. No document here is changed, and importing those twice equals importing
once. The id and name of each added document are printed.`,
		Example: `  werkbaum import roadmap.md
  werkbaum import tasks.csv --column name=B --encoding windows-1252
  werkbaum import storage.json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if readingOf(cmd).From != nil || format.IsForeign(args[0]) || format.Readable().ByEnding(args[0]) != nil {
				return importFile(cmd, g, args[0])
			}
			if args[0] == "-" {
				return importStorage(cmd, g, cmd.InOrStdin(), "standard input")
			}
			file, err := os.Open(args[0])
			if err != nil {
				return fileError(args[0], err)
			}
			defer file.Close()
			return importStorage(cmd, g, file, args[0])
		},
	}
	addReadingFlags(cmd)
	return cmd
}

func importFile(cmd *cobra.Command, g *globals, path string) error {
	text, err := readPlan(cmd, planAt(cmd, path))
	if err != nil {
		return err
	}
	lib, err := g.openLibrary()
	if err != nil {
		return err
	}
	entry, err := lib.Create(library.NameForImport(path, text), text)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), entry.ID)
	return err
}

func importStorage(cmd *cobra.Command, g *globals, storage io.Reader, name string) error {
	profile, err := g.openProfile()
	if err != nil {
		return err
	}
	report, err := webstore.Import(profile, storage)
	if _, named := errors.AsType[*store.FileError](err); named {
		return err
	} else if err != nil {
		return fileError(name, err)
	}
	var rows [][]any
	for _, doc := range report.Documents {
		if doc.Added {
			rows = append(rows, []any{store.ShownID(doc.ID), doc.Name})
		}
	}
	if err := printTable(cmd, rows); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "%d added, %d imported before\n", report.Added(), len(report.Documents)-report.Added())
	return leftOut(cmd, name, report.Problems)
}

// leftOut reports the parts that an import or export had to pass over.
func leftOut(cmd *cobra.Command, name string, problems []*webstore.Problem) error {
	for _, problem := range problems {
		fmt.Fprintf(cmd.ErrOrStderr(), "werkbaum: %s: left out %v\n", name, problem)
	}
	if len(problems) > 0 {
		return &exitError{code: exitFailure}
	}
	return nil
}

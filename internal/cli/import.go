package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"werkbaum/internal/store"
	"werkbaum/internal/webstore"
)

func newImport(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Import the web editor's documents",
		Long: `Import the web editor's documents with their earlier versions.

FILE holds what JSON.stringify(localStorage) gives in the browser's console, or
is - for standard input. No document here is changed, and importing twice equals
importing once. The id and name of each added document are printed.`,
		Example: "  werkbaum import storage.json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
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

package cli

import (
	"errors"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/store"
	"werkbaum/internal/webstore"
)

func newDocsExport(g *globals) *cobra.Command {
	var web, force bool
	cmd := &cobra.Command{
		Use:   "export {DIR | --web FILE}",
		Short: "Write every document as a plain file, or as the web editor's storage",
		Long: `Write every document into DIR as a plain file named after it, and print the
paths. A file with other content stays, and the document gets a numbered name.

With --web, write them with their earlier versions as the web editor's storage,
which "werkbaum import" reads too. FILE may be - for standard output.`,
		Example: `  werkbaum docs export plans
  werkbaum docs export --web storage.json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			profile, err := g.openProfile()
			if err != nil {
				return err
			}
			var result webstore.Exported
			if web {
				result, err = exportStorage(cmd, profile, args[0])
			} else {
				result, err = exportPlainFiles(cmd, profile, args[0], force)
			}
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				return fileError(pathErr.Path, err)
			} else if err != nil {
				return err
			}
			return leftOut(cmd, args[0], result.Problems)
		},
	}
	cmd.Flags().BoolVar(&web, "web", false, "write the web editor's storage to FILE")
	cmd.Flags().BoolVar(&force, "force", false, "overwrite files in DIR that have other content")
	return cmd
}

func exportStorage(cmd *cobra.Command, profile *store.Profile, path string) (result webstore.Exported, err error) {
	if path == "-" {
		return webstore.ExportWeb(profile, cmd.OutOrStdout())
	}
	err = atomicfile.Write(path, func(w io.Writer) (err error) {
		result, err = webstore.ExportWeb(profile, w)
		return err
	})
	return result, err
}

func exportPlainFiles(cmd *cobra.Command, profile *store.Profile, dir string, overwrite bool) (webstore.Exported, error) {
	if dir == "-" {
		return webstore.Exported{}, errors.New("plain files need a directory; only --web writes to standard output")
	}
	result, err := webstore.ExportFiles(profile, dir, overwrite)
	var rows [][]any
	for _, path := range result.Paths {
		rows = append(rows, []any{path})
	}
	return result, errors.Join(err, printTable(cmd, rows))
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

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
which "werkbaum import" reads too. FILE may be - for standard output.
Only you can read the file, since it holds the keys of shared documents.`,
		Example: `  werkbaum docs export plans
  werkbaum docs export --web storage.json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			profile, err := g.openProfile()
			if err != nil {
				return err
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			var result webstore.Exported
			switch path := args[0]; {
			case web && isStdout(path):
				stop() // there is no file to clean up, and a write to a pipe may never return
				closeToOthers(cmd.OutOrStdout())
				result, err = webstore.ExportWeb(cmd.Context(), profile, cmd.OutOrStdout())
			case web:
				result, err = webstore.ExportWebFile(ctx, profile, path)
			default:
				result, err = exportPlainFiles(ctx, cmd, profile, path, force)
			}
			incomplete := leftOut(cmd, args[0], result.Problems)
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				return fileError(pathErr.Path, err)
			} else if errors.Is(err, context.Canceled) {
				return fmt.Errorf("%s: interrupted", args[0])
			}
			return cmp.Or(err, incomplete)
		},
	}
	cmd.Flags().BoolVar(&web, "web", false, "write the web editor's storage to FILE")
	cmd.Flags().BoolVar(&force, "force", false, "overwrite files in DIR that have other content")
	return cmd
}

func exportPlainFiles(ctx context.Context, cmd *cobra.Command, profile *store.Profile, dir string, overwrite bool) (webstore.Exported, error) {
	if dir == "-" {
		return webstore.Exported{}, errors.New("plain files need a directory; only --web writes to standard output")
	}
	result, err := webstore.ExportFiles(ctx, profile, dir, overwrite)
	var rows [][]any
	for _, path := range result.Paths {
		rows = append(rows, []any{path})
	}
	return result, errors.Join(err, printTable(cmd, rows))
}

// closeToOthers is for a file that the shell has made, as "> storage.json" does.
func closeToOthers(out io.Writer) {
	if file, ok := out.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			_ = file.Chmod(info.Mode().Perm() & 0o700) // Windows and FAT have no such bits.
		}
	}
}

package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"werkbaum/internal/store"
	"werkbaum/internal/wording"
)

func newDocsRepair(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "repair DOC",
		Short: "Rescue a damaged document's text and versions into a new one",
		Long: `Rescue the newest text and all versions that are left in a damaged document into
a new one, print its id, and say what is doubtful. The damaged file stays as it
is; "werkbaum docs rm" puts it away.`,
		Example:           "  werkbaum docs repair Launch",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: g.completeDocuments(false),
		RunE: func(cmd *cobra.Command, args []string) error {
			lib, err := g.openLibrary()
			if err != nil {
				return err
			}
			repaired, err := lib.Repair(args[0])
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "%s\n%s\n", repaired.Name, wording.Repair(repaired))
			_, err = fmt.Fprintln(cmd.OutOrStdout(), repaired.ID)
			return err
		},
	}
}

// orPutAway lets the command that deletes a document put a damaged one away, which cannot be written.
func orPutAway(g *globals, cmd *cobra.Command) *cobra.Command {
	remove := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := remove(cmd, args); !errors.Is(err, store.ErrDamaged) {
			return err
		}
		lib, err := g.openLibrary()
		if err != nil {
			return err
		}
		path, err := lib.PutAway(args[0])
		if err == nil {
			fmt.Fprintln(cmd.ErrOrStderr(), wording.PutAway(path))
		}
		return err
	}
	return cmd
}

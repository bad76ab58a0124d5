package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"werkbaum/internal/lock"
	"werkbaum/internal/store"
)

// listRow is a document as `docs list --json` prints it.
type listRow struct {
	ID      string     `json:"id"`
	Name    string     `json:"name"`
	Kind    store.Kind `json:"kind"`
	Held    bool       `json:"held"`
	Damaged bool       `json:"damaged"`
	Busy    bool       `json:"busy,omitempty"`
	Newer   bool       `json:"newer,omitempty"`
	Problem string     `json:"problem,omitempty"`
	Path    string     `json:"path"`
	Deleted time.Time  `json:"deleted,omitzero"`

	holder lock.Holder
}

func newDocsList(g *globals) *cobra.Command {
	var deleted, asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the documents",
		Long:  "List each document's id, kind and name, and whether it is held or cannot be read.",
		Example: `  werkbaum docs list
  werkbaum docs list --deleted --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rows, err := listRows(cmd, g, deleted)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd, rows)
			}
			var table [][]any
			for _, row := range rows {
				table = append(table, []any{store.ShownID(row.ID), cmp.Or(row.Kind, "?"), row.Name + row.remark()})
			}
			return printTable(cmd, table)
		},
	}
	cmd.Flags().BoolVar(&deleted, "deleted", false, "list the deleted documents that can be restored")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an array of {id, name, kind, held, damaged}")
	return cmd
}

func listRows(cmd *cobra.Command, g *globals, deleted bool) ([]listRow, error) {
	lib, err := g.openLibrary()
	if err != nil {
		return nil, err
	}
	profile := lib.Profile()
	if deleted {
		tidy(cmd, profile)
	}
	listing, err := profile.ListChecked()
	rows := []listRow{}
	for _, entry := range listed(listing, deleted) {
		row := listRow{
			ID: store.WithoutPassword(entry.ID), Name: entry.Name, Kind: entry.Kind, Path: entry.Path, Deleted: entry.DeletedAt,
			Damaged: entry.State == store.Damaged, Busy: entry.State == store.Busy, Newer: entry.State == store.Newer,
		}
		if entry.Problem != nil {
			row.Problem = entry.Problem.Error()
		}
		row.holder, row.Held = lib.Holder(entry.ID)
		rows = append(rows, row)
	}
	return rows, err
}

func (r listRow) remark() string {
	switch {
	case r.Problem != "":
		return "  [" + r.Problem + "]"
	case r.Held:
		return "  [held by " + r.holder.String() + "]"
	case !r.Deleted.IsZero():
		return "  [deleted " + r.Deleted.Local().Format(time.DateTime) + "]"
	}
	return ""
}

// tidy lets deleted documents expire in a profile that no window ever opens.
// The command that it accompanies does not depend on it.
func tidy(cmd *cobra.Command, profile *store.Profile) {
	if err := profile.Tidy(); err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum: while removing expired documents:", err)
	}
}

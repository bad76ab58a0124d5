package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"werkbaum/internal/store"
)

func newDocsSnapshot(g *globals) *cobra.Command {
	return onDocument(g, &cobra.Command{
		Use:     "snapshot DOC",
		Short:   "Keep the present text as an earlier version, and print its number",
		Example: "  werkbaum docs snapshot Launch",
		Args:    cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, profile *store.Profile, entry store.Entry, _ []string) error {
		doc, err := profile.Load(entry.ID)
		if err != nil {
			return err
		}
		version, err := profile.AddVersion(doc.ID, doc.Text, store.OnDemand)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), version)
		return err
	})
}

// historyRow is a version as `docs history --json` prints it.
type historyRow struct {
	Version store.VersionID `json:"version"`
	Time    time.Time       `json:"time"`
	Reason  store.Reason    `json:"reason"`
	Bytes   int             `json:"bytes"`
}

func newDocsHistory(g *globals) *cobra.Command {
	var asJSON bool
	cmd := onDocument(g, &cobra.Command{
		Use:   "history DOC",
		Short: "List a document's earlier versions, newest first",
		Example: `  werkbaum docs history Launch
  werkbaum docs cat Launch --version 3`,
		Args: cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, profile *store.Profile, doc store.Entry, _ []string) error {
		versions, err := profile.Versions(doc.ID)
		if err != nil {
			return err
		}
		rows, table := []historyRow{}, [][]any{}
		for _, v := range versions {
			rows = append(rows, historyRow{v.ID, v.Time, v.Reason, v.Size})
			table = append(table, []any{v.ID, v.Time.Local().Format(time.DateTime), v.Reason, fmt.Sprint(v.Size, " bytes")})
		}
		if asJSON {
			return printJSON(cmd, rows)
		}
		return printTable(cmd, table)
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an array of {version, time, reason}")
	return cmd
}

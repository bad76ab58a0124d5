package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"werkbaum/internal/library"
	"werkbaum/internal/store"
	"werkbaum/internal/wording"
)

func newDocsSnapshot(g *globals) *cobra.Command {
	var name string
	cmd := onDocument(g, &cobra.Command{
		Use:     "snapshot DOC",
		Short:   "Keep the present text as an earlier version, and print its number",
		Long:    "Keep the present text as an earlier version, and print its number.\nThe server of a shared document keeps its own text as a milestone.",
		Example: `  werkbaum docs snapshot Launch --name "Week 12"`,
		Args:    cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, doc *library.Document, _ []string) error {
		version, err := doc.Snapshot(cmd.Context(), name)
		if version == 0 {
			return err
		}
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum: the version is kept here, but not on the server:", wording.Line(err))
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), version)
		return err
	})
	cmd.Flags().StringVar(&name, "name", "", "give the version this `name`")
	return cmd
}

// historyRow is a version as `docs history --json` prints it.
type historyRow struct {
	Version store.VersionID `json:"version"`
	Time    time.Time       `json:"time"`
	Reason  store.Reason    `json:"reason"`
	Bytes   int             `json:"bytes"`
	Name    string          `json:"name,omitempty"`
}

func newDocsHistory(g *globals) *cobra.Command {
	var asJSON bool
	cmd := onDocument(g, &cobra.Command{
		Use:   "history DOC",
		Short: "List a document's earlier versions, newest first",
		Example: `  werkbaum docs history Launch
  werkbaum docs cat Launch --version 3`,
		Args: cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, doc *library.Document, _ []string) error {
		versions, err := doc.Versions()
		if err != nil {
			return err
		}
		rows, table := []historyRow{}, [][]any{}
		for _, v := range versions {
			rows = append(rows, historyRow{v.ID, v.Time, v.Reason, v.Size, v.Name})
			table = append(table, []any{v.ID, v.Time.Local().Format(time.DateTime), v.Reason, strings.TrimSpace(fmt.Sprint(v.Size, " bytes  ", v.Name))})
		}
		if asJSON {
			return printJSON(cmd, rows)
		}
		return printTable(cmd, table)
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an array of {version, time, reason}")
	return cmd
}

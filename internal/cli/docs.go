package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"werkbaum/internal/library"
	"werkbaum/internal/store"
)

func newDocs(g *globals) *cobra.Command {
	docs := &cobra.Command{
		Use:   "docs",
		Short: "Work with the documents in the profile",
		Long: `Work with the documents in the profile, also while windows are open.

DOC is a document's id, or its name if no other document has it.`,
		Example: `  werkbaum docs list
  werkbaum docs new Launch < launch.werkbaum
  werkbaum docs cat Launch | werkbaum check -`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	docs.AddCommand(
		newDocsList(g), newDocsNew(g), newDocsCat(g), newDocsPut(g), newDocsRename(g),
		newDocsRemove(g), newDocsRestore(g), newDocsErase(g), newDocsRepair(g),
		newDocsSnapshot(g), newDocsHistory(g), newDocsExport(g),
	)
	return docs
}

// documentAction is the body of a command whose first argument is DOC.
type documentAction func(cmd *cobra.Command, doc *library.Document, rest []string) error

// onDocument makes cmd resolve DOC, offer it to the shell's completion, and run action.
func onDocument(g *globals, cmd *cobra.Command, action documentAction) *cobra.Command {
	return onResolved(g, cmd, false, action)
}

// onDeleted is onDocument for a command that is about deleted documents.
func onDeleted(g *globals, cmd *cobra.Command, action documentAction) *cobra.Command {
	return onResolved(g, cmd, true, action)
}

func onResolved(g *globals, cmd *cobra.Command, deleted bool, action documentAction) *cobra.Command {
	cmd.ValidArgsFunction = g.completeDocuments(deleted)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		lib, err := g.openLibrary()
		if err != nil {
			return err
		}
		find := lib.Find
		if deleted {
			find = lib.FindDeleted
		}
		doc, err := find(args[0])
		if err != nil {
			return err
		}
		return action(cmd, doc, args[1:])
	}
	return cmd
}

func (g *globals) completeDocuments(deleted bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		profile, err := g.openProfile()
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		listing, err := profile.List()
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		for _, entry := range listed(listing, deleted) {
			names = append(names, entry.Name)
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

func listed(listing store.Listing, deleted bool) []store.Entry {
	if deleted {
		return listing.Deleted
	}
	return listing.Documents
}

func printTable(cmd *cobra.Command, rows [][]any) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, row := range rows {
		if _, err := fmt.Fprintf(table, strings.Repeat("%v\t", len(row)-1)+"%v\n", row...); err != nil {
			return err
		}
	}
	return table.Flush()
}

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

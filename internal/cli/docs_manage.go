package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"werkbaum/internal/library"
	"werkbaum/internal/store"
)

func newDocsRename(g *globals) *cobra.Command {
	return onDocument(g, &cobra.Command{
		Use:     "rename DOC NAME",
		Short:   "Rename a document",
		Example: `  werkbaum docs rename Launch "Spring launch"`,
		Args:    cobra.ExactArgs(2),
	}, func(cmd *cobra.Command, doc *library.Document, rest []string) error {
		return doc.Rename(cmd.Context(), rest[0])
	})
}

func newDocsRemove(g *globals) *cobra.Command {
	return orPutAway(g, onDocument(g, &cobra.Command{
		Use:     "rm DOC",
		Short:   "Delete a document",
		Long:    "Delete a document. It can be restored for 7 days. A file that it came from stays.\nA damaged document is put away: its file moves to damaged/ in the profile.",
		Example: "  werkbaum docs rm Launch",
		Args:    cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, doc *library.Document, _ []string) error {
		err := doc.Delete()
		if err == nil {
			tidy(cmd, g.opened)
		}
		return err
	}))
}

func newDocsRestore(g *globals) *cobra.Command {
	return onDeleted(g, &cobra.Command{
		Use:   "restore DOC",
		Short: "Bring a deleted document back",
		Example: `  werkbaum docs list --deleted
  werkbaum docs restore Launch`,
		Args: cobra.ExactArgs(1),
	}, func(_ *cobra.Command, doc *library.Document, _ []string) error {
		return naming(doc, doc.Restore(), store.ErrErased)
	})
}

func newDocsErase(g *globals) *cobra.Command {
	return onDeleted(g, &cobra.Command{
		Use:     "erase DOC",
		Short:   "Erase a deleted document's text and versions for good",
		Example: "  werkbaum docs rm Launch && werkbaum docs erase Launch",
		Args:    cobra.ExactArgs(1),
	}, func(_ *cobra.Command, doc *library.Document, _ []string) error {
		return naming(doc, doc.Erase(), store.ErrNotDeleted)
	})
}

// naming blames a refusal on the document rather than on its file in the profile.
func naming(doc *library.Document, err, refusal error) error {
	if errors.Is(err, refusal) {
		return fmt.Errorf("%q: %w", doc.Name, refusal)
	}
	return err
}

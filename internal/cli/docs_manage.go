package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"werkbaum/internal/live"
	"werkbaum/internal/live/roster"
	"werkbaum/internal/store"
)

func newDocsRename(g *globals) *cobra.Command {
	return onDocument(g, &cobra.Command{
		Use:     "rename DOC NAME",
		Short:   "Rename a document",
		Example: `  werkbaum docs rename Launch "Spring launch"`,
		Args:    cobra.ExactArgs(2),
	}, func(cmd *cobra.Command, profile *store.Profile, doc store.Entry, rest []string) error {
		if doc.Kind == store.Live {
			return sharedError(doc, roster.Rename(cmd.Context(), profile, live.Address(doc.Source), rest[0]))
		}
		_, err := profile.Rename(doc.ID, rest[0])
		return err
	})
}

func newDocsRemove(g *globals) *cobra.Command {
	return onDocument(g, &cobra.Command{
		Use:     "rm DOC",
		Short:   "Delete a document",
		Long:    "Delete a document. It can be restored for 7 days. A file that it came from stays.",
		Example: "  werkbaum docs rm Launch",
		Args:    cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, profile *store.Profile, doc store.Entry, _ []string) error {
		if err := remove(profile, doc); err != nil {
			return err
		}
		tidy(cmd, profile)
		return nil
	})
}

func remove(profile *store.Profile, doc store.Entry) error {
	if doc.Kind == store.Live {
		return roster.Roster{Profile: profile, Document: doc.ID}.Leave()
	}
	_, err := profile.Delete(doc.ID)
	return err
}

func newDocsRestore(g *globals) *cobra.Command {
	return onDeleted(g, &cobra.Command{
		Use:   "restore DOC",
		Short: "Bring a deleted document back",
		Example: `  werkbaum docs list --deleted
  werkbaum docs restore Launch`,
		Args: cobra.ExactArgs(1),
	}, func(_ *cobra.Command, profile *store.Profile, doc store.Entry, _ []string) error {
		_, err := profile.Restore(doc.ID)
		if errors.Is(err, store.ErrErased) {
			return fmt.Errorf("%q: %w", doc.Name, store.ErrErased)
		}
		return err
	})
}

func newDocsErase(g *globals) *cobra.Command {
	return onDeleted(g, &cobra.Command{
		Use:     "erase DOC",
		Short:   "Erase a deleted document's text and versions for good",
		Example: "  werkbaum docs rm Launch && werkbaum docs erase Launch",
		Args:    cobra.ExactArgs(1),
	}, func(_ *cobra.Command, profile *store.Profile, doc store.Entry, _ []string) error {
		err := profile.Erase(doc.ID)
		if errors.Is(err, store.ErrNotDeleted) {
			return fmt.Errorf("%q is not deleted; `werkbaum docs rm` comes first", doc.Name)
		}
		return err
	})
}

package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"werkbaum/internal/library"
	"werkbaum/internal/lock"
	"werkbaum/internal/store"
	"werkbaum/internal/wording"
)

func newDocsNew(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "new NAME",
		Short:   "Create a document from standard input, and print its id",
		Example: "  werkbaum docs new Launch < launch.werkbaum",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if store.CleanName(args[0]) == "" {
				return store.ErrEmptyName
			}
			lib, err := g.openLibrary()
			if err != nil {
				return err
			}
			text, err := readText(cmd, "-")
			if err != nil {
				return err
			}
			doc, err := lib.Create(args[0], text)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), doc.ID)
			return err
		},
	}
}

func newDocsCat(g *globals) *cobra.Command {
	var version uint64
	cmd := onDocument(g, &cobra.Command{
		Use:   "cat DOC",
		Short: "Print a document's stored text, byte for byte",
		Example: `  werkbaum docs cat Launch
  werkbaum docs cat Launch --version 3`,
		Args: cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, doc *library.Document, _ []string) (err error) {
		var text string
		if cmd.Flags().Changed("version") {
			text, err = doc.VersionText(store.VersionID(version))
		} else {
			text, err = doc.Read(cmd.Context())
		}
		if errors.Is(err, store.ErrNoVersion) {
			return wording.Advised{Err: fmt.Errorf("%q: %w: %d", doc.Name, store.ErrNoVersion, version), Advice: "`werkbaum docs history` lists them"}
		} else if err != nil {
			return err
		}
		_, err = io.WriteString(cmd.OutOrStdout(), text)
		return err
	})
	cmd.Flags().Uint64Var(&version, "version", 0, "print the earlier version with this `number` instead")
	return cmd
}

func newDocsPut(g *globals) *cobra.Command {
	var force bool
	var base string
	cmd := onDocument(g, &cobra.Command{
		Use:   "put DOC",
		Short: "Replace a document's text with standard input",
		Long: `Replace a document's text with standard input. The text that it replaces is
kept as an earlier version. While a window holds the document, nothing is
written and the exit code is 3. A shared document's text goes to its server,
unless that has changed since this computer last saw it.

With --base, only the changes from that file to standard input are made. They
merge with what others have changed since, also while a window is open. Where
both changed the same thing, standard input wins.`,
		Example: `  werkbaum docs put Launch < launch.werkbaum
  werkbaum docs cat Launch > before.werkbaum
  sed 's/@ben/@mira/' before.werkbaum | werkbaum docs put Launch --base before.werkbaum`,
		Args: cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, doc *library.Document, _ []string) error {
		if base == "-" {
			return errors.New("--base needs a file, since standard input is the new text")
		}
		text, err := readText(cmd, "-")
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("base") {
			return putOnBase(cmd, doc, base, text)
		}
		err = doc.Replace(cmd.Context(), text, force)
		if _, held := errors.AsType[*lock.HeldError](err); held {
			return &exitError{exitHeld, wording.Advised{Err: fmt.Errorf("%q is %w", doc.Name, err), Advice: "--base merges, and --force writes anyway"}}
		}
		return err
	})
	cmd.Flags().BoolVar(&force, "force", false, "write even while a window holds the document, or over unseen changes to a shared one")
	cmd.Flags().StringVar(&base, "base", "", "merge: standard input was made from the text in this `FILE`")
	return cmd
}

func putOnBase(cmd *cobra.Command, doc *library.Document, basePath, text string) error {
	base, err := readText(cmd, basePath)
	if err != nil {
		return err
	}
	conflicts, err := doc.Merge(cmd.Context(), base, text)
	if err == nil && conflicts > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "werkbaum: changes by others were overwritten (%d); `werkbaum docs history` has the text from before\n", conflicts)
	}
	return err
}

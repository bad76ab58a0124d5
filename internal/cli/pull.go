package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/git"
	"werkbaum/internal/library"
	"werkbaum/internal/live"
	"werkbaum/internal/plain"
	"werkbaum/internal/source"
)

func newPull(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pull LINK FILE",
		Short: "Archive a shared plan in a file, or in git",
		Long: `Write a shared plan's text to FILE if it differs, and print its version. If FILE
holds a text that neither its last commit nor the server's history has, that is
first kept in the profile, as an earlier version of the file.

With --commit, commit that file and no other. The message names the version and
who changed it, but never the link, which is the key to the plan.`,
		Example: `  werkbaum pull "$PLAN_LINK" docs/roadmap.werkbaum --commit`,
		Args:    cobra.ExactArgs(2),
	}
	commit := cmd.Flags().Bool("commit", false, "commit the file if it differs from the last commit")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		address, err := live.ParseAddress(args[0])
		if err != nil {
			return err
		}
		if args[1] == "-" {
			return errors.New("FILE must be a file; werkbaum export LINK --format werkbaum prints the text")
		}
		if *commit {
			if _, err := git.Root(cmd.Context(), filepath.Dir(args[1])); err != nil {
				return fileError(args[1], err)
			}
		}
		doc, err := live.Client{}.Get(cmd.Context(), address)
		if err != nil {
			return &source.FetchError{Address: address.Host(), Err: err}
		}
		archived, err := library.Archive(cmd.Context(), args[1], address, doc.Content, g.openLibrary)
		if archived.KeptIn != "" {
			fmt.Fprintf(cmd.ErrOrStderr(), "werkbaum: %s had changes that neither git nor the server has. They are kept: see werkbaum docs history %s\n", args[1], archived.KeptIn)
		}
		if err != nil {
			return fileError(args[1], err)
		}
		if *commit {
			err = commitArchive(cmd.Context(), args[1], address, doc)
		}
		if archived.Written && err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: version %d\n", args[1], doc.Version)
		}
		return err
	}
	return cmd
}

func commitArchive(ctx context.Context, path string, address live.Address, doc live.Document) error {
	file, err := git.Find(ctx, path)
	if err != nil {
		return fileError(path, err)
	}
	run := func(args ...string) (string, error) {
		return git.Run(ctx, file.Root, append(args, "--", ":(literal)"+file.Path)...)
	}
	if changed, err := run("status", "--porcelain", "--untracked-files=all", "--ignored"); err != nil || changed == "" {
		return err
	}
	history, err := live.Client{}.History(ctx, address)
	if err != nil {
		return &source.FetchError{Address: address.Host(), Err: err}
	}
	committed, _, _ := file.At(ctx, "HEAD") // without one, everybody in the history has changed it
	message := plain.Printable(fmt.Sprintf("Archive version %d of %s", doc.Version, cmp.Or(doc.Title, file.Path)))
	if names := authorsSince(history, plain.WithLF(committed), doc.Version); names != nil {
		message += "\n\nChanged by " + plain.Printable(strings.Join(names, ", ")) + "."
	}
	if _, err := run("add"); err != nil {
		return err
	}
	_, err = run("commit", "--quiet", "--only", "--message", message)
	return err
}

// authorsSince names those who wrote the versions after the last one with a text.
func authorsSince(history []live.Entry, text string, newest int64) (names []string) {
	for _, entry := range history {
		switch {
		case entry.Version > newest:
		case plain.WithLF(entry.Content) == text:
			names = nil
		case entry.DisplayName != "" && !slices.Contains(names, entry.DisplayName):
			names = append(names, entry.DisplayName)
		}
	}
	return names
}

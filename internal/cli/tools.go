package cli

// This file holds the commands for agents and other editors.

import (
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"werkbaum/internal/calendar"
	"werkbaum/internal/guide"
	"werkbaum/internal/lsp"
	"werkbaum/internal/mcp"
)

func newGuide() *cobra.Command {
	return &cobra.Command{
		Use:     "guide",
		Short:   "Print the notation in one page, written for a language model",
		Example: `  werkbaum guide > docs/werkbaum-notation.md`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), guide.Text)
			return err
		},
	}
}

func newMCP(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve plans to an agent, over the Model Context Protocol",
		Long: `Serve MCP on standard input and output: tools that read and edit the plan files
below the roots and, with --documents, the profile's documents. A window that
has the plan open follows each change. No address that an agent or a plan names
is fetched.`,
		Example: `  werkbaum mcp
  werkbaum mcp --root ~/plans --root ~/src/shop --documents`,
		Args: cobra.NoArgs,
	}
	roots := cmd.Flags().StringArray("root", []string{"."}, "serve the plans below this `DIR`; may be given again")
	documents := cmd.Flags().Bool("documents", false, "serve the profile's documents too")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		options := mcp.Options{Roots: *roots, Version: cmd.Root().Version, Today: func() calendar.Date { return calendar.Of(time.Now()) }}
		if *documents {
			if options.Library, err = g.openLibrary(); err != nil {
				return err
			}
		}
		return mcp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), options)
	}
	return cmd
}

func newLSP() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor, as a language server",
		Long: `Serve the Language Server Protocol on standard input and output: warnings,
colours, completion, hover, ids' definitions, references and renaming, an outline,
folds, days left, and actions for status, size and moves.`,
		Example: `  # In Neovim's init.lua:
  vim.filetype.add({ extension = { werkbaum = 'werkbaum' } })
  vim.lsp.config('werkbaum', { cmd = { 'werkbaum', 'lsp' }, filetypes = { 'werkbaum' } })
  vim.lsp.enable('werkbaum')`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := lsp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), cmd.Root().Version)
			if errors.Is(err, lsp.ErrNoShutdown) {
				return &exitError{code: 1, cause: err} // as the protocol asks
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "for editors that always pass it; there is no other way")
	return cmd
}

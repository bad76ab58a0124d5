package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"path"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"werkbaum/internal/live"
	"werkbaum/internal/live/server"
)

// addDataFlag returns what gives the server's data directory.
func addDataFlag(cmd *cobra.Command) func() string {
	dir := cmd.Flags().String("data", "", "`directory` of the server's documents (default: werkbaum-server in the user's data directory)")
	return func() string { return cmp.Or(*dir, filepath.Join(xdg.DataHome, "werkbaum-server")) }
}

func serverLog(cmd *cobra.Command) *log.Logger {
	return log.New(cmd.ErrOrStderr(), "werkbaum: ", log.LstdFlags)
}

func newBackup() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup OUT",
		Short: "Copy a server's data, also while it runs",
		Long: `Copy a server's data to the file OUT, also while the server runs, and read every
version of the copy back. To go back to it, stop the server and put it in the
place of ` + server.FileName + `. If OUT is a directory, the copy gets that name there.`,
		Example: `  werkbaum backup /var/backups/werkbaum.db --data /var/lib/werkbaum`,
		Args:    cobra.ExactArgs(1),
	}
	dir := addDataFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if args[0] == "-" {
			return errors.New("a backup must be a file, so that it can be read back")
		}
		ctx, stop := interruptible(cmd)
		defer stop()
		found, err := server.Backup(ctx, dir(), args[0])
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Copied and read back. Documents: %d, versions: %d.\n", found.Documents, found.Versions)
		}
		return err
	}
	return cmd
}

func newErase() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "erase LINK",
		Short: "Remove a document from a server's data for good",
		Long: `Remove a shared document and all its versions from a server's data, also while the
server runs. This cannot be undone. LINK is the document's link, address or id.
Backups, and the profiles of those who opened it, keep their copies.`,
		Example: `  werkbaum erase 1e56c785-df4e-48b6-bef5-bb765acd9766 --data /var/lib/werkbaum`,
		Args:    cobra.ExactArgs(1),
	}
	dir := addDataFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		text := args[0]
		if address, err := live.ParseAddress(text); err == nil {
			text = path.Base(string(address))
		}
		id, err := uuid.Parse(text)
		if err != nil {
			return errors.New("not the link, address or id of a shared document")
		}
		return server.Erase(cmd.Context(), dir(), id, serverLog(cmd))
	}
	return cmd
}

package cli

import "github.com/spf13/cobra"

func newImport(_ *globals) *cobra.Command {
	return &cobra.Command{Use: "import"}
}

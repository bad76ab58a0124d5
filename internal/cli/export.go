package cli

import "github.com/spf13/cobra"

func newExport(_ *globals) *cobra.Command {
	return &cobra.Command{Use: "export"}
}

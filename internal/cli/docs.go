package cli

import "github.com/spf13/cobra"

func newDocs(_ *globals) *cobra.Command {
	return &cobra.Command{Use: "docs"}
}

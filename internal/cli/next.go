package cli

import "github.com/spf13/cobra"

func newNext() *cobra.Command {
	return &cobra.Command{Use: "next"}
}

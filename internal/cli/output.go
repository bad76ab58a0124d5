package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// isStdout tells "-" and other names of standard output, such as /dev/stdout.
// Replacing that file would destroy a log to which the shell appends.
func isStdout(path string) bool {
	named, _ := os.Stat(path)
	stdout, _ := os.Stdout.Stat()
	return path == "-" || os.SameFile(named, stdout)
}

// interruptible turns a signal into a cancellation, for work that has to clean up.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
}

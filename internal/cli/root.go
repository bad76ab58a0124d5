// Package cli is the command line. Results go to standard output, messages to
// standard error.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// The exit codes that scripts rely on.
const (
	exitWarnings = 1
	exitFailure  = 2
	exitHeld     = 3
)

// exitError ends the program with a code of its own. Without a cause it prints nothing.
type exitError struct {
	code  int
	cause error
}

func (e *exitError) Error() string { return fmt.Sprint(e.cause) }

// globals are the flags that go with every command.
type globals struct {
	profile string // a name or a directory; empty for the default
	lang    string
}

// Main runs the command line and returns the exit code.
func Main(args []string) int {
	root := newRoot()
	root.SetArgs(args)
	err := root.Execute()
	if err == nil {
		return 0
	}
	code := exitFailure
	if exit, ok := errors.AsType[*exitError](err); ok {
		code, err = exit.code, exit.cause
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "werkbaum:", err)
	}
	return code
}

func newRoot() *cobra.Command {
	g := &globals{}
	root := &cobra.Command{Use: "werkbaum", SilenceErrors: true, SilenceUsage: true}
	root.PersistentFlags().StringVar(&g.profile, "profile", os.Getenv("WERKBAUM_PROFILE"), "profile `name` or directory")
	root.PersistentFlags().StringVar(&g.lang, "lang", "", "language `code`")
	root.AddCommand(newCheck(), newNext(), newExport(g), newDocs(g), newImport(g), newServe())
	return root
}

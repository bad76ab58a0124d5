// Package cli is the command line. Results go to standard output, messages to
// standard error.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum"
	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/wording"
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
	opened  *store.Profile // once a command has needed it
}

// Main runs the command line and returns the exit code.
func Main(args []string, display Display) int {
	g := &globals{}
	root := newRoot(g, display)
	root.InitDefaultCompletionCmd()
	explainUsage(root)
	root.SetArgs(args)
	err := withAdvice(root.Execute())
	g.tellWhatGaveWay(os.Stderr)
	if err == nil {
		return 0
	}
	code := exitFailure
	if exit, ok := errors.AsType[*exitError](err); ok {
		code, err = exit.code, exit.cause
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "werkbaum:", wording.Line(err))
	}
	return code
}

// New returns the program's commands.
func New(display Display) *cobra.Command { return newRoot(&globals{}, display) }

func newRoot(g *globals, display Display) *cobra.Command {
	cobra.MousetrapHelpText = "" // or a double-click on Windows would end the program
	root := &cobra.Command{
		Use:   "werkbaum [FILE | URL]",
		Short: "Edit work-breakdown plans as plain text, beside a live diagram",
		Long: `Werkbaum edits work-breakdown plans as plain text, beside a live diagram.

Without a command it opens a window: on the last active document, or on a file,
an address or a share link. Only a window needs a display.

Exit codes: 0 done, 1 check found warnings or merge conflicts, 2 bad usage or
input that cannot be read or written, 3 a window holds the document.`,
		Example: `  werkbaum
  werkbaum roadmap.werkbaum
  werkbaum --doc Example
  werkbaum --profile work --new`,
		Version:           werkbaum.About().Version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return g.complete() },
	}
	root.SetVersionTemplate("werkbaum {{.Version}}\n")
	flags := root.PersistentFlags()
	flags.StringVar(&g.profile, "profile", "", "profile `name`, or directory if it has a path separator (default: $WERKBAUM_PROFILE, else \"default\")")
	flags.StringVar(&g.lang, "lang", "", "language `code`: "+languageCodes()+" (default: the saved choice, else the system's)")
	addWindow(root, g, display)
	root.AddCommand(newCheck(g), newNext(g), newForecast(g), newReport(g), newExport(g), newDocs(g), newImport(g), newVersion())
	root.AddCommand(newSet(g), newAdd(g), newMove(g), newRemove(g), newPull(g), newGuide(), newMCP(g), newLSP())
	root.AddCommand(newDiff(g), newMerge(), newGitSetup())
	root.AddCommand(newTickets(g), newLogin(g), newLogout(g))
	root.AddCommand(newServe(), newBackup(), newErase())
	return root
}

// complete fills in what the flags leave open, and chooses the language.
func (g *globals) complete() error {
	g.profile = cmp.Or(g.profile, os.Getenv("WERKBAUM_PROFILE"))
	choice := g.lang
	if choice == "" {
		choice = store.SavedLanguage(g.profile)
	} else if _, known := i18n.Match(choice); !known {
		return fmt.Errorf("unknown language %q: use %s", choice, languageCodes())
	}
	i18n.Use(i18n.Choose(choice))
	return nil
}

func languageCodes() string {
	var codes []string
	for _, language := range i18n.Languages {
		codes = append(codes, language.Code)
	}
	return strings.Join(codes, ", ")
}

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the program's version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "werkbaum", cmd.Root().Version)
			return err
		},
	}
}

package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"werkbaum/internal/format"
	"werkbaum/internal/host"
	"werkbaum/internal/store"
	"werkbaum/internal/workspace"
)

// Display shows windows. The build without them has none.
type Display interface {
	// Connect tells whether a window can be had.
	Connect() error
	// Run shows the window until it is closed.
	Run(WindowStart) error
	// ShowError shows an error in a window of its own.
	ShowError(error) error
}

// WindowStart is what a window opens.
type WindowStart struct {
	Profile *store.Profile
	Target  workspace.Target
	// SiblingArgs start another window like this one.
	SiblingArgs []string
	// Import is another program's file to start with the preview of, if any.
	Import  string
	Reading format.ReadOptions
}

var errNoWindows = errors.New("this build has no windows (see 'werkbaum --help' for its commands)")

// windowFlags go with the command that has no name.
type windowFlags struct {
	doc      string
	fresh    bool
	launcher bool
	failure  string
}

// addWindow makes the root command open a window.
func addWindow(root *cobra.Command, g *globals, display Display) {
	var f windowFlags
	flags := root.Flags()
	flags.StringVar(&f.doc, "doc", "", "open the `document` with this id or name")
	flags.BoolVar(&f.fresh, "new", false, "open a new document")
	flags.BoolVar(&f.launcher, "launcher", false, "show errors in a dialog, for a start without a terminal")
	flags.StringVar(&f.failure, "show-error", "", "")
	flags.Lookup("show-error").Hidden = true
	root.MarkFlagsMutuallyExclusive("doc", "new")
	addReadingFlags(root)
	root.Args = cobra.MaximumNArgs(1)
	root.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case display == nil:
			return errNoWindows
		case f.failure != "":
			return display.ShowError(errors.New(f.failure))
		}
		err := f.run(g, display, args, readingOf(cmd).ReadOptions)
		if err != nil && (f.launcher || host.Launched()) {
			_ = display.ShowError(err) // without a display, standard error is all there is
		}
		return err
	}
}

func (f windowFlags) run(g *globals, display Display, args []string, reading format.ReadOptions) error {
	target, err := f.target(args)
	if err != nil {
		return err
	}
	if err := display.Connect(); err != nil {
		return err
	}
	profile, err := g.openProfile()
	if err != nil {
		return err
	}
	start := WindowStart{Profile: profile, Target: target, SiblingArgs: []string{"--launcher", "--profile=" + profile.Dir(), "--lang=" + g.lang}}
	if len(args) > 0 && reading.Converts(args[0]) {
		if _, err := os.Stat(args[0]); err == nil {
			start.Target, start.Import, start.Reading = workspace.New(), args[0], reading
		}
	}
	return display.Run(start)
}

func (f windowFlags) target(args []string) (workspace.Target, error) {
	switch {
	case len(args) > 0 && (f.doc != "" || f.fresh):
		return workspace.Target{}, errors.New("give either a file or address, or --doc, or --new")
	case len(args) > 0:
		return workspace.Location(args[0]), nil
	case f.doc != "":
		return workspace.Document(f.doc), nil
	case f.fresh:
		return workspace.New(), nil
	}
	return workspace.LastActive(), nil
}

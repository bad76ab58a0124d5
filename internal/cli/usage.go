package cli

// This file words bad usage. Left to itself, cobra counts arguments without
// saying which, and answers an unknown subcommand with help and exit code 0.

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// explainUsage makes cmd and all commands below it say what they expect.
func explainUsage(cmd *cobra.Command) {
	for _, below := range cmd.Commands() {
		explainUsage(below)
	}
	if !cmd.Runnable() {
		cmd.RunE = func(*cobra.Command, []string) error {
			return fmt.Errorf("a command is missing; see %q", cmd.CommandPath()+" --help")
		}
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
			if _, isNumber := errors.AsType[*strconv.NumError](err); !isNumber && invalid.GetFlag().Value.Type() != "duration" {
				return fmt.Errorf("--%s cannot be %q: %w", invalid.GetFlag().Name, invalid.GetValue(), invalid.Unwrap())
			}
			return fmt.Errorf("--%s cannot be %q; see %q", invalid.GetFlag().Name, invalid.GetValue(), cmd.CommandPath()+" --help")
		}
		if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() != "" {
			return fmt.Errorf("%w; put -- before an argument that starts with a dash", err)
		}
		return err
	})
	fits := cmd.Args
	cmd.Args = func(_ *cobra.Command, args []string) error {
		misfit := fits != nil && fits(cmd, args) != nil
		if err := unknownCommand(cmd, args, misfit); err != nil {
			return err
		}
		if misfit {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// unknownCommand refuses a first argument that was meant as a subcommand.
func unknownCommand(cmd *cobra.Command, args []string, misfit bool) error {
	if len(args) == 0 || !cmd.HasSubCommands() || !cmd.HasParent() && isLocation(args[0]) {
		return nil
	}
	cmd.SuggestionsMinimumDistance = 2
	if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 && args[0] != "" {
		return fmt.Errorf("unknown command %q; did you mean %s?", args[0], strings.Join(similar, " or "))
	}
	if misfit {
		return fmt.Errorf("unknown command %q; see %q", args[0], cmd.CommandPath()+" --help")
	}
	return nil
}

// isLocation tells a file or an address from a bare word.
func isLocation(arg string) bool {
	_, err := os.Lstat(arg)
	return err == nil || strings.ContainsAny(arg, `./\:`)
}

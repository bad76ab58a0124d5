// Package git runs the user's own git, always with an argument list and never
// through a shell.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// The reasons for which git cannot tell.
var (
	ErrMissing      = errors.New("git is not installed")
	ErrNoRepository = errors.New("not in a git repository")
	ErrNoRevision   = errors.New("no such git revision")
	ErrNotThere     = errors.New("the file is not in that git revision")
)

// Error is a git command that ran and failed.
type Error struct {
	Code    int    // its exit code
	Message string // what it wrote to standard error
}

func (e *Error) Error() string {
	if e.Message == "" {
		return fmt.Sprint("git ended with exit code ", e.Code)
	}
	return "git: " + e.Message
}

// Run runs git in a directory, and returns what it printed. The caller puts
// "--" before paths. It fails with ErrMissing or an *Error.
func Run(ctx context.Context, dir string, args ...string) (string, error) {
	cmd, stderr := command(ctx, dir, args...)
	out, err := cmd.Output()
	return string(out), explain(ctx, err, stderr)
}

func command(ctx context.Context, dir string, args ...string) (cmd *exec.Cmd, stderr *bytes.Buffer) {
	cmd, stderr = exec.CommandContext(ctx, "git", args...), new(bytes.Buffer)
	cmd.Dir, cmd.Stderr = dir, stderr
	// A partial clone would fetch what it lacks, which nobody has asked for.
	cmd.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0")
	return cmd, stderr
}

func explain(ctx context.Context, err error, stderr *bytes.Buffer) error {
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return ErrMissing
	case failed:
		return &Error{exit.ExitCode(), strings.Join(strings.Fields(stderr.String()), " ")}
	}
	return err
}

// Root returns the top of the working tree that holds a directory, or
// ErrNoRepository.
func Root(ctx context.Context, dir string) (string, error) {
	cmd, stderr := command(ctx, dir, "rev-parse", "--show-toplevel")
	cmd.Env = append(cmd.Env, "LC_ALL=C") // only its words tell this failure from others
	out, err := cmd.Output()
	if strings.Contains(stderr.String(), "not a git repository") {
		return "", ErrNoRepository
	}
	return strings.TrimSuffix(string(out), "\n"), explain(ctx, err, stderr)
}

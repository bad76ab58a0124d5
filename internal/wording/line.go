package wording

import (
	"errors"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/i18n"
)

// Advised is an error with what to do about it on the command line. The advice
// names commands and flags, and is English in every language.
type Advised struct {
	Err    error
	Advice string
}

func (a Advised) Error() string { return a.Err.Error() + "; " + a.Advice }
func (a Advised) Unwrap() error { return a.Err }

// Line words an error for the command line. In English that is its own text,
// which scripts may look at, and which names flags and commands.
func Line(err error) string {
	if i18n.Current() == "en" || cause(err) == err.Error() {
		return err.Error()
	}
	if advised, ok := errors.AsType[Advised](err); ok {
		return Error(err) + " (" + advised.Advice + ")"
	}
	if problem, ok := errors.AsType[*foreign.Problem](err); ok && problem.Option() != "" {
		return Error(err) + " (" + problem.Option() + ")"
	}
	return Error(err)
}

package cli

// This file is the one way in which a command gets its PLAN.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// planHelp is for the help of every command that takes a PLAN.
const planHelp = `PLAN is a file, - for standard input, an address, a share link, or --doc DOC.
Another program's file, such as notes.md or tasks.xlsx, is known by its ending
or named with --from, and is never written.`

// planArgument is a command's PLAN: its first argument, or the flag --doc.
type planArgument struct {
	globals *globals
	doc     string
}

func addPlanArgument(cmd *cobra.Command, g *globals) *planArgument {
	p := &planArgument{globals: g}
	cmd.Flags().StringVar(&p.doc, "doc", "", "take the profile's document `DOC`, an id or a unique name, as the plan")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("doc", g.completeDocuments(false)))
	addReadingFlags(cmd)
	return p
}

// take returns the plan, and the arguments that follow it.
func (p *planArgument) take(cmd *cobra.Command, args []string) (where library.Plan, rest []string, err error) {
	if p.doc != "" {
		doc, err := p.globals.findDocument(p.doc)
		if err != nil {
			return nil, nil, err
		}
		return doc.AsPlan(), args, nil
	}
	if len(args) == 0 {
		return nil, nil, fmt.Errorf("usage: %s", cmd.UseLine())
	}
	return planAt(cmd, args[0]), args[1:], nil
}

// only is take for a command without further arguments.
func (p *planArgument) only(cmd *cobra.Command, args []string) (library.Plan, error) {
	if len(args) > 1 || (p.doc == "") == (len(args) == 0) {
		return nil, fmt.Errorf("%s takes one PLAN, or --doc DOC: see %s --help", cmd.Name(), cmd.CommandPath())
	}
	where, _, err := p.take(cmd, args)
	return where, err
}

// planAt returns the plan that one argument names.
func planAt(cmd *cobra.Command, arg string) library.Plan {
	if info, err := os.Stat(arg); arg == "-" || err == nil && !info.Mode().IsRegular() {
		return stream{cmd, arg}
	}
	return readingOf(cmd).At(arg)
}

// readPlan returns a plan's text.
func readPlan(cmd *cobra.Command, where library.Plan) (string, error) {
	text, err := where.Read(cmd.Context())
	return text, namingPlan(where, err)
}

// namingPlan makes the system's error about a file name it as the user did.
func namingPlan(where library.Plan, err error) error {
	if _, unnamed := errors.AsType[*fs.PathError](err); unnamed {
		return fileError(where.Name(), err)
	}
	return err
}

// analyzePlan is readPlan for a command that needs no text.
func analyzePlan(cmd *cobra.Command, where library.Plan) (*plan.Plan, error) {
	text, err := readPlan(cmd, where)
	if err != nil {
		return nil, err
	}
	return plan.Analyze(notation.Parse(text)), nil
}

// stream is standard input or a pipe. It can be read once, and its edited text
// goes to standard output.
type stream struct {
	cmd  *cobra.Command
	path string
}

func (s stream) Name() string { return s.path }
func (s stream) Path() string { return "" }

func (s stream) Read(context.Context) (string, error) {
	reading := readingOf(s.cmd)
	if !reading.Converts(s.path) {
		return readText(s.cmd, s.path)
	}
	return readWith(s.cmd, s.path, func(input io.Reader) (string, error) { return reading.Convert(input, s.path) })
}

func (s stream) Edit(_ context.Context, change library.Change) (edited library.Edited, err error) {
	if readingOf(s.cmd).Converts(s.path) {
		return edited, fileError(s.path, library.ErrOnlyRead)
	}
	file, err := readWith(s.cmd, s.path, source.Read)
	if edited.Before = file.Text; err != nil {
		return edited, err
	}
	if edited.After, err = change(edited.Before); err != nil {
		return edited, err
	}
	if err := file.Encoding.Encode(s.cmd.OutOrStdout(), edited.After); err != nil {
		return edited, fileError("standard output", err)
	}
	return edited, nil
}

// readText reads the text in the file at path, or on standard input for "-".
func readText(cmd *cobra.Command, path string) (string, error) {
	return readWith(cmd, path, plain.Read)
}

func readWith[T any](cmd *cobra.Command, path string, read func(io.Reader) (T, error)) (none T, err error) {
	input, name := cmd.InOrStdin(), "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return none, fileError(path, err)
		}
		defer file.Close()
		input, name = file, path
	}
	text, err := read(input)
	if err != nil {
		return none, fileError(name, err)
	}
	return text, nil
}

// fileError names the file once, followed by the cause.
func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if name == "" {
		return errors.New("the name of the file is empty")
	}
	return &store.FileError{Path: name, Err: err}
}

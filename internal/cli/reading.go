package cli

// This file has the flags that say how another program's file is read.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/format"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/library"
	"werkbaum/internal/wording"
)

// readingFlag is a flag that sets a part of its command's options for reading.
type readingFlag struct {
	options *format.ReadOptions
	set     func(*format.ReadOptions, string) error
}

func (f readingFlag) Set(value string) error { return f.set(f.options, value) }
func (readingFlag) String() string           { return "" }
func (readingFlag) Type() string             { return "string" }

// addReadingFlags is for a command that calls planAt. addPlanArgument includes it.
func addReadingFlags(cmd *cobra.Command) {
	options := &format.ReadOptions{}
	add := func(name, usage string, set func(*format.ReadOptions, string) error, choices ...string) {
		cmd.Flags().Var(readingFlag{options, set}, name, usage)
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
	}
	add("from", "read the plan as this `FORMAT`, whatever its ending", setFrom, format.Readable().Names()...)
	add("encoding", "the `NAME` of the plan's encoding, such as windows-1252", func(o *format.ReadOptions, name string) error {
		o.Encoding = name
		return nil
	}, foreign.Encodings...)
	add("column", "what a table's column holds: `FIELD=LETTER`, such as name=B", setColumns)
	add("dates", "what comes first in a date such as 03/04/2027: `dmy|mdy`", setDates, "dmy", "mdy")
	add("sheet", "the `NAME` of the workbook's sheet to read", func(o *format.ReadOptions, name string) error {
		o.Sheet = name
		return nil
	})
	cmd.Flags().BoolVar(&options.Mentions, "mentions", false, "read @name at the end of another program's label as a person")
}

func setFrom(o *format.ReadOptions, name string) error {
	if o.From = format.Readable().Named(name); o.From == nil {
		return fmt.Errorf("use %s", either(format.Readable().Names()))
	}
	return nil
}

func setDates(o *format.ReadOptions, order string) error {
	if o.Dates = map[string]foreign.DateOrder{"dmy": foreign.DayFirst, "mdy": foreign.MonthFirst}[order]; o.Dates == foreign.AnyOrder {
		return errors.New("use dmy or mdy")
	}
	return nil
}

// setColumns takes "name=B", "name=B,C" for a staircase, and "name=B,days=D".
func setColumns(o *format.ReadOptions, list string) error {
	if o.Columns == nil {
		o.Columns = map[int]foreign.Field{}
	}
	var names []string
	for _, field := range foreign.Choosable() {
		names = append(names, field.String())
	}
	name := ""
	for letter := range foreign.Split(list, ",") {
		if before, after, named := strings.Cut(letter, "="); named {
			name, letter = strings.ToLower(before), after
		}
		field, _ := foreign.FieldOf(name) // any heading that we know will do
		if at := slices.Index(names, name); at >= 0 {
			field = foreign.Choosable()[at]
		} else if field == foreign.Other || field > foreign.Description {
			return fmt.Errorf("write FIELD=LETTER, where FIELD is %s", either(names))
		}
		column, ok := foreign.ColumnOf(letter)
		if !ok {
			return fmt.Errorf("name the column by its letter, as in %s=B", name)
		}
		o.Columns[column] = field
	}
	return nil
}

// readingOf returns how a command reads its plans. Each conversion is told on standard error.
func readingOf(cmd *cobra.Command) library.Reading {
	reading := library.Reading{Converted: func(name string, result *format.Import) {
		fmt.Fprintf(cmd.ErrOrStderr(), "werkbaum: %s (%s): %s\n", name, result.Format.Title, wording.Import(result))
		if result.ResemblesNotation() {
			fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum: if this file is in Werkbaum's own notation, use --from werkbaum")
		}
	}}
	if flag := cmd.Flags().Lookup("from"); flag != nil {
		if from, ok := flag.Value.(readingFlag); ok {
			reading.ReadOptions = *from.options
		}
	}
	return reading
}

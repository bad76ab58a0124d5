package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"werkbaum/internal/export"
	"werkbaum/internal/format"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/library"
	"werkbaum/internal/view"
)

const exportExamples = `  werkbaum export plan.werkbaum -o plan.svg
  werkbaum export plan.werkbaum -o plan.png --scale 2 --layout compact --unfold
  werkbaum export plan.werkbaum -o sheet.pdf --fit --title "Week 12"
  werkbaum export --doc Example -o wall.pdf --paper a4 --path=false
  werkbaum export plan.werkbaum -o ben.pdf --view tasks --only @ben
  werkbaum export plan.werkbaum -o plan.xlsx
  werkbaum export notes.md -o plan.werkbaum
  werkbaum export plan.werkbaum --format json | jq '.nodes[].label'`

var groupings = []string{string(view.ByState), string(view.ByPerson), string(view.ByBranch)}

// exportFlags are the flags of export, as typed.
type exportFlags struct {
	plan                *planArgument
	output, format      string
	view, layout, theme string
	sheet               sheetFlags
	scale               float64
	unfold              bool
	only                *filterFlag
	today               *dateFlag
	depth               int
	group               string

	discarded, path, dependencies, ids, semicolons bool
}

func newExport(g *globals) *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export PLAN [-o OUT]",
		Short: "Write a plan as a picture, a table or another program's file",
		Long: `Write a plan as a picture, a table or another program's file:

` + formatList(format.Written()) + `

The format follows from OUT's ending. Without -o, SVG goes to standard output.
Pictures show the folds that the text marks; the other formats hold every node.
--only and --depth narrow them all.

` + filterHelp + "\n\n" + planHelp,
		Example: exportExamples,
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "-", "write to the file `OUT`")
	f.plan = addPlanArgument(cmd, g)
	choiceFlag(cmd, &f.format, "format", "", format.Written().Names()...)
	choiceFlag(cmd, &f.view, "view", view.Names()[0], view.Names()...)
	choiceFlag(cmd, &f.layout, "layout", "columns", "columns", "horizontal", "vertical", "compact")
	choiceFlag(cmd, &f.theme, "theme", "light", "light", "dark")
	f.sheet.add(cmd)
	flags.BoolVar(&f.semicolons, "semicolons", false, "part the cells of a CSV by semicolons")
	flags.Float64Var(&f.scale, "scale", 1, "enlarge or shrink a picture by this `factor`")
	f.only, f.today = addOnlyFlag(cmd), addTodayFlag(cmd)
	flags.IntVar(&f.depth, "depth", 0, "take only the first `N` levels")
	choiceFlag(cmd, &f.group, "group", "", groupings...)
	flags.Lookup("group").Usage += "; groups the views tasks and timeline"
	flags.BoolVar(&f.unfold, "unfold", false, "show folded nodes too")
	flags.BoolVar(&f.discarded, "discarded", false, "show discarded nodes")
	flags.BoolVar(&f.ids, "ids", false, "show ids above labels")
	flags.BoolVar(&f.path, "path", true, "show the cheapest path; --path=false hides it")
	flags.BoolVar(&f.dependencies, "dependencies", true, "show dependencies; --dependencies=false hides them")
	return cmd
}

// choiceFlag adds a flag whose values the help lists and the shell completes.
func choiceFlag(cmd *cobra.Command, value *string, name, preset string, choices ...string) {
	cmd.Flags().StringVar(value, name, preset, "`"+strings.Join(choices, "|")+"`")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

func (f *exportFlags) run(cmd *cobra.Command, args []string) error {
	putOffFirstCollection()
	options, err := f.options()
	if err != nil {
		return err
	}
	if options.Format.Kind == format.Picture {
		i18n.Prepare() // for the legend, while the fonts are loaded
	}
	shown, err := f.viewOptions()
	if err != nil {
		return err
	}
	text, err := f.read(cmd, args)
	if err != nil {
		return err
	}
	options.Today, options.Keep = shown.Today, shown.Keep
	options.Picture.Options, options.Picture.KeepLayout = shown, cmd.Flags().Changed("layout")
	result, err := f.write(cmd, text, options)
	if err == nil && result.Reduced {
		fmt.Fprintf(cmd.ErrOrStderr(), "werkbaum: the diagram is too large for %s at a scale of %v, so it was written at %v\n",
			options.Format.Title, f.scale, result.Scale)
	}
	if err == nil {
		warnIfTooSmall(cmd, result)
	}
	return err
}

// putOffFirstCollection lets a small export finish without the garbage collector,
// which would take a sixth of its time. A large one goes on as usual.
func putOffFirstCollection() {
	runtime.AddCleanup(new(*byte), func(usual int) { debug.SetGCPercent(usual) }, debug.SetGCPercent(800))
}

// formatList lists formats for the help, one on a line.
func formatList(formats format.List) string {
	var list strings.Builder
	for _, f := range formats {
		fmt.Fprintf(&list, "  %-10s%s\n", f.Name, f.Title)
	}
	return list.String()
}

func (f *exportFlags) options() (o format.Options, err error) {
	o.Scale, o.Semicolons = f.scale, f.semicolons
	switch written := format.Written(); {
	case f.format != "":
		if o.Format = written.Named(f.format); o.Format == nil {
			return o, fmt.Errorf("unknown format: use %s", either(written.Names()))
		}
	case f.output == "-":
		o.Format = written.Named("svg")
	default:
		if o.Format = written.ByEnding(f.output); o.Format == nil {
			return o, fmt.Errorf("%s: the name does not end in %s: add one, or use --format", f.output, either(written.Endings()))
		}
	}
	switch {
	case o.Semicolons && o.Format.Name != "csv":
		return o, errors.New("--semicolons is for CSV only")
	case f.scale == 0:
		return o, export.ErrScale
	}
	return o, f.sheet.apply(&o)
}

// either lists choices as "a, b or c".
func either(choices []string) string {
	last := len(choices) - 1
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

func (f *exportFlags) viewOptions() (view.Options, error) {
	if _, known := view.Named(f.view); !known {
		return view.Options{}, fmt.Errorf("unknown view %q: use %s", f.view, strings.Join(view.Names(), ", "))
	}
	kind, known := layout.ParseKind(f.layout)
	if !known {
		return view.Options{}, fmt.Errorf("unknown layout %q: use columns, horizontal, vertical or compact", f.layout)
	}
	if f.theme != "light" && f.theme != "dark" {
		return view.Options{}, fmt.Errorf("unknown theme %q: use light or dark", f.theme)
	}
	if f.group != "" && !slices.Contains(groupings, f.group) {
		return view.Options{}, fmt.Errorf("unknown grouping %q: use %s", f.group, either(groupings))
	}
	if f.depth < 0 {
		return view.Options{}, errors.New("--depth takes a number of levels, from 1")
	}
	toggles := layout.Toggles{ShowDiscarded: f.discarded, HidePath: !f.path, HideDependencies: !f.dependencies, ShowIDs: f.ids}
	arranged := layout.Options{Kind: kind, Dark: f.theme == "dark", Toggles: toggles, Unfold: f.unfold}
	arranged.Filter, arranged.Depth, arranged.Today = f.only.Filter, f.depth, f.today.Date
	return view.Options{View: f.view, Options: arranged, Grouping: view.Grouping(f.group)}, nil
}

func (f *exportFlags) read(cmd *cobra.Command, args []string) (text string, err error) {
	where, err := f.plan.only(cmd, args)
	if err != nil {
		return "", err
	}
	return readForOutput(cmd, where, f.output)
}

// readForOutput returns a plan's text, unless the output would replace the file it comes from.
func readForOutput(cmd *cobra.Command, where library.Plan, output string) (string, error) {
	source, _ := os.Stat(where.Path()) // nil where there is no such file
	if where.Name() == "-" {
		source, _ = os.Stdin.Stat()
	}
	if target, err := os.Stat(output); output != "-" && err == nil && os.SameFile(source, target) {
		return "", fmt.Errorf("%s: this is the plan itself: choose another name for the export", output)
	}
	return readPlan(cmd, where)
}

func (f *exportFlags) write(cmd *cobra.Command, text string, o format.Options) (export.Result, error) {
	if isStdout(f.output) {
		if o.Format.Binary && term.IsTerminal(int(os.Stdout.Fd())) {
			return export.Result{}, errors.New("a terminal cannot show this format: name a file with -o")
		}
		result, err := format.Write(cmd.Context(), cmd.OutOrStdout(), text, o)
		return result, exportError("standard output", err)
	}
	// Only now are signals caught: there is a temporary file to remove.
	ctx, stop := interruptible(cmd)
	defer stop()
	result, err := format.WriteFile(ctx, f.output, text, o)
	return result, exportError(f.output, err)
}

func exportError(name string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("%s: interrupted, nothing was written", name)
	}
	return fileError(name, err)
}

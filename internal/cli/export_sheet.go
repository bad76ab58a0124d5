package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/export"
	"werkbaum/internal/format"
	"werkbaum/internal/handout"
)

// sheetFlags are the flags of export that say what is around a picture.
type sheetFlags struct {
	paper, title                               string
	fit, heading, legend, numbers, transparent bool
}

func (f *sheetFlags) add(cmd *cobra.Command) {
	var papers []string
	for _, paper := range export.Papers() {
		papers = append(papers, string(paper))
	}
	flags := cmd.Flags()
	choiceFlag(cmd, &f.paper, "paper", "", papers...)
	flags.Lookup("paper").Usage += "; the sheet of --fit, or else the pages that a PDF is tiled over"
	flags.BoolVar(&f.fit, "fit", false, "put the picture on one sheet (A4 by default), in the layout that gives the largest text")
	flags.StringVar(&f.title, "title", "", "head a picture with this `text`, not with the plan's title")
	flags.BoolVar(&f.heading, "heading", true, "show the title and the date; --heading=false hides them")
	flags.BoolVar(&f.legend, "legend", true, "explain the marks; --legend=false does not")
	flags.BoolVar(&f.numbers, "numbers", false, "put outline numbers before the labels")
	flags.BoolVar(&f.transparent, "transparent", false, "leave out a picture's background")
}

func (f *sheetFlags) apply(o *format.Options) error {
	o.Picture = handout.Options{Title: f.title, NoHeading: !f.heading, NoLegend: !f.legend, Numbers: f.numbers, Transparent: f.transparent}
	o.Paper = export.Paper(strings.ToLower(f.paper))
	switch err := o.Validate(); {
	case err != nil:
		return err
	case !f.fit && o.Paper != export.Slide:
		if o.Paper != export.OnePage && !o.Format.Paged {
			return errors.New("--paper is for PDF only, unless you add --fit")
		}
		return nil
	case o.Format.Kind != format.Picture:
		return errors.New("only a picture can be fitted to a sheet")
	case o.Format.Paged && o.Scale != 1:
		return errors.New("a fitted PDF has the size of its paper: leave out --scale")
	}
	o.Picture.FitTo(cmp.Or(o.Paper, export.A4))
	o.Paper = export.OnePage
	return nil
}

func warnIfTooSmall(cmd *cobra.Command, result export.Result) {
	if 0 < result.Points && result.Points < handout.Readable {
		fmt.Fprintf(cmd.ErrOrStderr(), "werkbaum: on one sheet the text is %v pt, which is too small to read: use --depth, --only or a larger --paper\n",
			handout.RoundPoints(result.Points))
	}
}

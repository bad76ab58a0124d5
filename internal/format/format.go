// Package format has the one table of the kinds of file that a plan is read
// from or written as. Commands, menus, help and the manual are all made from
// it, so a new format is one file below this folder and one row in All.
package format

import (
	"path/filepath"
	"slices"
	"strings"

	"werkbaum/internal/forecast"
	"werkbaum/internal/scene"
)

// Format is a row of the table.
type Format struct {
	Name   string // as --format takes it, and the usual ending without its dot
	Title  string // as people call it, in any language
	Kind   Kind
	Binary bool // a terminal cannot show it
	Paged  bool // it takes Options.Paper

	Also  []string // its other endings, without their dots
	Holds Parts    // what comes back whole if a plan is written and read

	read    reader
	write   writer
	choices func() []Choice // its rows in the export dialog, if they are not just its title
	// preview, if set, draws what a format writes that is neither picture nor text.
	preview func(*forecast.Forecast) *scene.Scene
}

// Kind groups formats by what they are for.
type Kind int

// The kinds.
const (
	Picture  Kind = iota // shows what a view shows
	Table                // has every node, with what is computed from it
	Outline              // has every node, for a program that edits trees
	Notation             // is the plan's own text
)

// Parts are what a plan has beside its tree of labels.
type Parts uint

// The parts.
const (
	Descriptions Parts = 1 << iota
	Links
	Ticks // whether a node is finished, open or discarded
	Statuses
	Sizes
	Days
	People
	Keywords
	Dates
	Dependencies
	IDs
	Signs
	Roots // more than one
	Settings

	Everything = Settings<<1 - 1
)

// Ending is the usual ending of a file's name, with its dot.
func (f *Format) Ending() string { return "." + f.Name }

// List is some of the table's rows.
type List []*Format

// Written lists the formats that a plan can be written as.
func Written() List { return All.where(func(f *Format) bool { return f.write != nil }) }

// Readable lists the formats that a plan can be read from.
func Readable() List {
	return All.where(func(f *Format) bool { return f.read != nil || f.Kind == Notation })
}

func (l List) where(wanted func(*Format) bool) List {
	return slices.DeleteFunc(slices.Clone(l), func(f *Format) bool { return !wanted(f) })
}

// Named returns the format of that name, in either case, or nil.
func (l List) Named(name string) *Format {
	for _, f := range l {
		if strings.EqualFold(name, f.Name) || slices.Contains(f.Also, strings.ToLower(name)) {
			return f
		}
	}
	return nil
}

// ByEnding returns the format that a path's ending names, or nil.
func (l List) ByEnding(path string) *Format {
	return l.Named(strings.TrimPrefix(filepath.Ext(path), "."))
}

// Names lists the formats' names.
func (l List) Names() (names []string) {
	for _, f := range l {
		names = append(names, f.Name)
	}
	return names
}

// Endings lists the formats' usual endings.
func (l List) Endings() (endings []string) {
	for _, f := range l {
		endings = append(endings, f.Ending())
	}
	return endings
}

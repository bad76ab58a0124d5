// Package view says what a view is: a function from a plan and options to a
// picture. The window's pane, the exports and the flag --view all take their
// views from the table here, and know no more of one than its Picture.
//
// A new view is one file in this package and one row in that table.
package view

import (
	"reflect"
	"slices"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// View is a way to draw a plan.
type View struct {
	// Name is what the command line and the settings call it.
	Name string
	// Title is what the window calls it, in the language in use.
	Title func() string
	// FillsWidth says that it reads Options.Width, and so is drawn anew when the pane is resized.
	FillsWidth bool

	// draw runs on any goroutine. Build fills in the picture's Plan and Options.
	draw func(*plan.Plan, Options) *Picture
}

// The names of the views.
const (
	Diagram  = "diagram"
	Tasks    = "tasks"
	Timeline = "timeline"
)

// All lists the views, the default first.
func All() []View {
	return []View{
		{Name: Diagram, Title: func() string { return i18n.T("menu.diagram") }, draw: drawDiagram},
		{Name: Tasks, Title: func() string { return i18n.T("tasks.title") }, FillsWidth: true, draw: drawTasks},
		{Name: Timeline, Title: func() string { return i18n.T("timeline.title") }, FillsWidth: true, draw: drawTimeline},
	}
}

// Names lists the names of the views, the default first.
func Names() (names []string) {
	for _, v := range All() {
		names = append(names, v.Name)
	}
	return names
}

// Named finds a view. An unknown name gives the default view and false.
func Named(name string) (View, bool) {
	at := slices.Index(Names(), name)
	return All()[max(at, 0)], at >= 0
}

// Options say which view to draw, and how. The zero value is the default.
type Options struct {
	View string // a name from the table
	layout.Options
	// Width is the room that the pane has. In an export it is that of a sheet, or zero to let the view choose.
	Width float32

	// Since is an earlier text of the plan. What has changed since then is marked.
	Since *notation.Tree

	Grouping   Grouping
	SortBy     Column
	Descending bool
	// End50 and End85 spare Timeline its trials. The window has them from a
	// forecast of its own, which may be a few keys behind.
	End50, End85 calendar.Date
}

// Build lays out a plan.
func Build(p *plan.Plan, options Options) *Picture {
	if options.Since != nil {
		return buildCompared(p, options)
	}
	v, _ := Named(options.View)
	return v.draw(p, options).of(p, options)
}

// Rebuild gives what Build does. If only words have changed since the last
// picture, its dates and its order of rows are kept.
func Rebuild(last *Picture, p *plan.Plan, options Options) *Picture {
	// A filter looks at words, and without a day the clock decides the dates.
	if last.relabel == nil || !p.Relabels(last.Plan) || len(options.Filter) > 0 || options.Today.IsZero() || !reflect.DeepEqual(options, last.Options) {
		return Build(p, options)
	}
	return last.relabel(p).of(p, options)
}

func (p *Picture) of(drawn *plan.Plan, options Options) *Picture {
	p.Plan, p.Options = drawn, options
	p.index()
	return p
}

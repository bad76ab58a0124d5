package format

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/calendar"
	"werkbaum/internal/export"
	"werkbaum/internal/forecast"
	"werkbaum/internal/format/table"
	"werkbaum/internal/format/webpage"
	"werkbaum/internal/handout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// Options say what to write. Each format takes those that mean something to it.
type Options struct {
	Format *Format
	export.Options
	// Picture says what a picture shows. Its title is that of the file too.
	Picture handout.Options
	// Keep, if set, tells which nodes go into a format that is no picture, or
	// nil for all. Pictures are narrowed by their view.
	Keep func(*plan.Plan) ([]bool, error)
	// Today is where a forecast starts; by default the clock's day.
	Today calendar.Date
	// Semicolons part the cells of a CSV, as spreadsheets expect where the comma is decimal.
	Semicolons bool
}

// job is one plan being written.
type job struct {
	Options
	ctx  context.Context
	text string
	plan *plan.Plan

	// Under Keep, plan is an excerpt. Pictures and dates still come from the whole.
	whole *plan.Plan
	kept  []bool
}

type writer func(io.Writer, job) (export.Result, error)

// Write writes the plan that has this text. Once ctx is done, it stops soon
// and returns its error.
func Write(ctx context.Context, w io.Writer, text string, o Options) (export.Result, error) {
	j, err := newJob(ctx, text, o)
	if err != nil {
		return export.Result{}, err
	}
	return o.Format.write(export.Cancellable(ctx, w), j)
}

func newJob(ctx context.Context, text string, o Options) (job, error) {
	p := plan.Analyze(notation.Parse(text))
	o.Title = cmp.Or(o.Picture.Title, p.Tree.Title())
	j := job{Options: o, ctx: ctx, text: text, plan: p, whole: p}
	err := j.narrow()
	if err == nil && o.Format.Kind == Picture {
		err = p.Tree.CheckTree()
	}
	return j, err
}

func (j *job) narrow() (err error) {
	if j.Keep == nil {
		return nil
	}
	if j.kept, err = j.Keep(j.whole); err != nil || j.kept == nil || j.Format.Kind == Picture {
		return err
	}
	j.plan = j.whole.Excerpt(j.kept)
	j.text, err = notation.Print(j.plan.Tree.Items())
	if settings := j.plan.Tree.Settings.Lines(); len(settings) > 0 {
		j.text = strings.Join(settings, "\n") + "\n" + j.text
	}
	return err
}

// WriteFile is Write to a path. If it fails or is cancelled, the path stays as it was.
func WriteFile(ctx context.Context, path, text string, o Options) (result export.Result, err error) {
	err = atomicfile.Write(path, func(w io.Writer) error {
		result, err = Write(ctx, w, text, o)
		return err
	})
	return result, err
}

// picture makes a row's writer of one that starts from a scene.
func picture(write export.Writer) writer {
	return func(w io.Writer, j job) (export.Result, error) {
		h := handout.Draw(j.plan, j.Picture)
		result, err := write(j.ctx, w, h.Scene, j.Options.Options)
		if len(j.Picture.Sheets) > 0 {
			result.Points = h.Points()
		}
		return result, err
	}
}

func webPage(w io.Writer, j job) (export.Result, error) {
	return export.Result{}, webpage.Write(j.ctx, w, j.plan, webpage.Options{Options: j.Picture})
}

// data makes a row's writer of one that needs only the plan.
func data(write func(io.Writer, *plan.Plan) error) writer {
	return func(w io.Writer, j job) (export.Result, error) { return export.Result{}, write(w, j.plan) }
}

// scheduled makes a row's writer of one that needs the forecast's dates.
func scheduled(write func(io.Writer, *forecast.Forecast) error) writer {
	return func(w io.Writer, j job) (export.Result, error) {
		f, err := j.schedule()
		if err == nil {
			err = write(w, f)
		}
		return export.Result{}, err
	}
}

// separated is the writer of a table in text.
func separated(separator rune) writer {
	return func(w io.Writer, j job) (export.Result, error) {
		if j.Semicolons {
			return export.Result{}, table.WriteCSV(w, j.plan, ';')
		}
		return export.Result{}, table.WriteCSV(w, j.plan, separator)
	}
}

func notationText(w io.Writer, j job) (export.Result, error) {
	_, err := io.WriteString(w, j.text)
	return export.Result{}, err
}

// schedule gives the nodes that are written the dates that they have in the whole plan.
func (j job) schedule() (*forecast.Forecast, error) {
	f, err := forecast.Schedule(j.ctx, j.whole, cmp.Or(j.Today, calendar.Of(time.Now())))
	if err == nil && j.plan != j.whole {
		f = f.Excerpt(j.plan, j.kept)
	}
	return f, err
}

// Package export writes a plan as a picture (SVG, PNG, PDF) or as data (JSON,
// CSV). Pictures come from the same scene as the screen, and are never cropped.
package export

import (
	"cmp"
	"context"
	"io"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/format/planjson"
	"werkbaum/internal/format/table"
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
)

// Write exports a plan. A picture shows it as view says; data always holds all
// of it. Once ctx is done, Write stops soon and returns its error.
func Write(ctx context.Context, w io.Writer, p *plan.Plan, view layout.Options, o Options) (Result, error) {
	if err := o.Validate(); err != nil {
		return Result{}, err
	}
	switch o.Format {
	case JSON:
		return Result{}, planjson.Write(cancellable{ctx, w}, p)
	case CSV:
		return Result{}, table.WriteCSV(cancellable{ctx, w}, p)
	}
	o.Title = cmp.Or(o.Title, p.Tree.Title())
	return Picture(ctx, w, layout.Build(p, view).Scene, o)
}

// WriteFile is Write to a path. If it fails or is cancelled, the path stays as it was.
func WriteFile(ctx context.Context, path string, p *plan.Plan, view layout.Options, o Options) (result Result, err error) {
	err = atomicfile.Write(path, func(w io.Writer) error {
		result, err = Write(ctx, w, p, view, o)
		return err
	})
	return result, err
}

// cancellable is a writer that fails once its context is done.
type cancellable struct {
	ctx context.Context
	io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Writer.Write(p)
}

package library

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/format"
	"werkbaum/internal/live"
	"werkbaum/internal/notation"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// ErrOnlyRead refuses to edit another program's file.
var ErrOnlyRead = errors.New("another program's file is only read: convert it with werkbaum export FILE -o plan.werkbaum, " +
	"or use --from werkbaum if it holds the notation")

// Reading says how plans are read that are not in the notation.
type Reading struct {
	format.ReadOptions
	// Converted, if set, is told of each plan that was made of another program's file.
	Converted func(name string, result *format.Import)
}

// At returns the plan at a share link, an address or a path. It needs no profile.
// Another program's file, which is known by its ending, is converted and never written.
func (r Reading) At(location string) Plan {
	if link, err := live.ParseAddress(location); err == nil {
		return shared{link}
	}
	if !source.IsURL(location) {
		return r.AtPath(location)
	}
	plan := address{url: location}
	if parsed, err := url.Parse(location); err == nil && r.Converts(parsed.Path) {
		r.Encoding = "UTF-8" // it has been decoded on its way here
		return converted{plan, func(ctx context.Context) (*format.Import, error) {
			text, err := plan.Read(ctx)
			if err != nil {
				return nil, err
			}
			result, err := format.Read(strings.NewReader(text), parsed.Path, r.ReadOptions)
			return result, about(plan.Name(), err)
		}, r}
	}
	return plan
}

// AtPath is the package's AtPath with these options.
func (r Reading) AtPath(path string) Plan {
	if !r.Converts(path) {
		return file{path: path}
	}
	return converted{file{path: path}, func(context.Context) (*format.Import, error) { return r.File(path) }, r}
}

// File reads another program's file. The result is never nil.
func (r Reading) File(path string) (*format.Import, error) {
	input, err := atomicfile.Open(path)
	if err != nil {
		return &format.Import{}, err
	}
	defer input.Close()
	result, err := format.Read(input, path, r.ReadOptions)
	return result, about(path, err)
}

// Convert reads a stream, such as standard input.
func (r Reading) Convert(input io.Reader, name string) (string, error) {
	result, err := format.Read(input, name, r.ReadOptions)
	return r.told(name, result, err)
}

func (r Reading) told(name string, result *format.Import, err error) (string, error) {
	if err != nil {
		return "", err
	}
	if r.Converted != nil && result.Format.Kind != format.Notation {
		r.Converted(name, result)
	}
	return result.Text, nil
}

func about(name string, err error) error {
	if err == nil {
		return nil
	}
	return &store.FileError{Path: name, Err: err}
}

// converted is the plan that another program's file gives.
type converted struct {
	Plan
	convert func(context.Context) (*format.Import, error)
	reading Reading
}

func (c converted) Read(ctx context.Context) (string, error) {
	result, err := c.convert(ctx)
	return c.reading.told(c.Name(), result, err)
}

func (c converted) Edit(context.Context, Change) (Edited, error) {
	return Edited{}, about(c.Name(), ErrOnlyRead)
}

// NameForImport names the document that is made of a file: after the plan's
// root, or after the file if there are several roots.
func NameForImport(path, text string) string {
	tree := notation.Parse(text)
	if len(tree.Roots) == 1 || path == "-" || source.IsURL(path) {
		return cmp.Or(store.CleanName(tree.Title()), "Plan")
	}
	return cmp.Or(store.CleanName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), "Plan")
}

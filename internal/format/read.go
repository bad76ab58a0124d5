package format

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/format/pasted"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

type reader func(foreign.Source) (*foreign.Outline, error)

// ReadOptions say how to read a file.
type ReadOptions struct {
	From *Format // by default the one that its ending names
	foreign.Options
}

// Import is another program's file as a plan.
type Import struct {
	Format *Format // nil for pasted text
	Text   string
	Nodes  int
	Notes  []foreign.Note // what the plan has no place for
	// HasMentions tells that Options.Mentions makes a difference.
	HasMentions bool

	// Of a table. They are given even if it cannot be read.
	Columns []foreign.Column
	Sheets  []string
	Sheet   string
}

// Of returns the format in which a file of this name is read. Any ending that
// is not another program's is the notation.
func Of(name string) *Format { return cmp.Or(Readable().ByEnding(name), All.Named("werkbaum")) }

// IsForeign reports whether a file's ending is another program's, be it one that we read or not.
func IsForeign(name string) bool { return Of(name).Kind != Notation || unsupported(name) != nil }

// Converts reports whether the file of this name is read in another way than as our own.
func (o ReadOptions) Converts(name string) bool {
	return o.Encoding != "" || o.From == nil && IsForeign(name) || o.From != nil && o.From.Kind != Notation
}

func unsupported(name string) error {
	ending := strings.ToLower(filepath.Ext(name))
	if wayOut, known := waysOut[ending]; known {
		return &foreign.Problem{Cause: foreign.Unsupported, Subject: ending, WayOut: wayOut}
	}
	return nil
}

// Format returns the format in which the file of this name is read, or says that there is none.
func (o ReadOptions) Format(name string) (*Format, error) {
	if o.From != nil {
		return o.From, nil
	}
	return Of(name), unsupported(name)
}

// Read turns a file into a plan. The result is never nil.
func Read(r io.Reader, name string, o ReadOptions) (*Import, error) {
	from, err := o.Format(name)
	result := &Import{Format: from}
	if err != nil {
		return result, err
	}
	data, err := io.ReadAll(io.LimitReader(r, plain.MaxBytes+1))
	if err != nil {
		return result, err
	} else if len(data) > plain.MaxBytes {
		return result, plain.ErrTooLarge
	}
	source := foreign.Source{Data: data, Options: o.Options}
	if result.Format.Kind != Notation {
		return result, result.convert(result.Format.read, source)
	}
	result.Text, err = source.Text()
	result.Nodes = len(notation.Parse(result.Text).Nodes)
	return result, cmp.Or(err, plain.CheckLimits(result.Text))
}

// ReadPasted turns the clipboard's text into a plan. The result is never nil.
func ReadPasted(text string, o foreign.Options) (*Import, error) {
	result := &Import{}
	return result, result.convert(pasted.Read, foreign.Source{Data: []byte(text), Options: o})
}

func (i *Import) convert(read reader, source foreign.Source) error {
	o, err := read(source)
	if o != nil {
		i.Columns, i.Sheets, i.Sheet = o.Columns, o.Sheets, o.Sheet
	}
	if err != nil {
		return err
	} else if len(o.Roots) == 0 {
		return &foreign.Problem{Cause: foreign.NoNodes}
	}
	if i.HasMentions = foreign.HasMentions(o.Roots); source.Mentions {
		foreign.AssignMentions(o.Roots)
	}
	text, err := notation.Print(o.Roots)
	if len(o.Settings) > 0 {
		text = strings.Join(o.Settings, "\n") + "\n" + text
	}
	if err = cmp.Or(err, plain.CheckLimits(text)); err == nil {
		i.Text, i.Nodes, i.Notes = text, count(o.Roots), o.Notes
	}
	return err
}

func count(items []*notation.Item) int {
	nodes := len(items)
	for _, item := range items {
		nodes += count(item.Children)
	}
	return nodes
}

var quotedToken = foreign.Pattern(`"(\((X?S|M|X?X?L)\)|:#[^" ]+)"`)

// ResemblesNotation reports whether a Markdown file had what would be sizes or
// dependencies in the notation, which some people keep in such files.
func (i *Import) ResemblesNotation() bool {
	return i.Format != nil && i.Format.Name == "md" && quotedToken().MatchString(i.Text[:min(len(i.Text), 1<<16)])
}

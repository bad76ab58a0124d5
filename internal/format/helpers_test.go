package format_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"werkbaum/internal/calendar"
	"werkbaum/internal/format"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
	"werkbaum/internal/wording"
)

// example is a file, and the plan or the error that it gives.
type example struct {
	name, file string
	options    foreign.Options
	want       string
	notes      string // a part of what the import says; empty if it has no notes
	err        string
}

func readAs(ending, file string, o foreign.Options) (*format.Import, error) {
	if ending == "txt" {
		return format.ReadPasted(file, o)
	}
	return format.Read(strings.NewReader(file), "file."+ending, format.ReadOptions{Options: o})
}

func run(t *testing.T, ending string, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			got, err := readAs(ending, e.file, e.options)
			if e.err != "" {
				if err == nil || !strings.Contains(err.Error(), e.err) || got.Text != "" {
					t.Fatalf("got %v and %q, want an error with %q", err, got.Text, e.err)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(strings.TrimPrefix(e.want, "\n")+"\n", got.Text); diff != "" {
				t.Error(diff)
			}
			if said := wording.Import(got); !strings.Contains(said, e.notes) || e.notes == "" && got.Notes != nil {
				t.Errorf("it says %q, want %q", said, e.notes)
			}
			if tree := notation.Parse(got.Text); len(tree.Nodes) != got.Nodes || tree.Warnings != nil {
				t.Errorf("%d nodes were counted and %d made, with the warnings %v", got.Nodes, len(tree.Nodes), tree.Warnings)
			}
		})
	}
}

var monday = calendar.On(2027, 3, 1)

func written(t testing.TB, f *format.Format, text string) string {
	t.Helper()
	var file bytes.Buffer
	if _, err := format.Write(t.Context(), &file, text, format.Options{Format: f, Today: monday}); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// bothWays lists the formats that are written and read, but for the notation itself.
func bothWays() (formats format.List) {
	for _, f := range format.Readable() {
		if format.Written().Named(f.Name) != nil && f.Kind != format.Notation {
			formats = append(formats, f)
		}
	}
	return formats
}

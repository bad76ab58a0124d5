package webstore

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/store"
)

// Exported is the outcome of an export.
type Exported struct {
	// Documents counts those that were exported.
	Documents int
	// Paths are the plain files, in list order.
	Paths []string
	// Problems name the documents that could not be read.
	Problems []*Problem
}

// eachDocument calls fn for every document in the list that can be read, and
// returns that list.
func (e *Exported) eachDocument(ctx context.Context, profile *store.Profile, fn func(store.Document) error) ([]store.Entry, error) {
	listing, err := profile.List()
	if err != nil {
		return nil, err
	}
	for _, entry := range listing.Documents {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		doc, err := store.Document{}, entry.Problem
		if err == nil {
			doc, err = profile.Load(entry.ID)
		}
		if err != nil {
			e.Problems = append(e.Problems, &Problem{entry.Name, err})
			continue
		}
		if err := fn(doc); err != nil {
			return nil, err
		}
		e.Documents++
	}
	return listing.Documents, nil
}

// ExportWeb writes every document with its versions as the third generation of
// the web editor's storage. All of them are in the index, even those that cannot
// be read, since an older editor deletes what its index lacks.
func ExportWeb(ctx context.Context, profile *store.Profile, w io.Writer) (Exported, error) {
	var result Exported
	out := objectWriter{out: bufio.NewWriter(w), separator: "{\n"}
	active, _ := profile.Settings.LastActive() // Without it, the web editor starts on its first document.
	entries, err := result.eachDocument(ctx, profile, func(doc store.Document) error {
		snaps, err := snapsOf(profile, doc.ID)
		if err != nil {
			result.Problems = append(result.Problems, &Problem{doc.Name, err})
		}
		out.text(textPrefix+doc.ID, doc.Text)
		out.value(metaPrefix+doc.ID, meta{doc.Name, webSource(doc.Entry), float64(doc.Created.UnixMilli())})
		if len(snaps) > 0 {
			out.value(snapsPrefix+doc.ID, snaps)
		}
		if doc.ID == active {
			out.text(activeKey, doc.ID)
			out.text(mirrorKey, doc.Text)
		}
		return out.err
	})
	if err != nil {
		return result, err
	}
	index := make([]indexEntry, len(entries))
	for i, entry := range entries {
		index[i] = indexEntry{ID: entry.ID, Name: entry.Name, Source: webSource(entry)}
	}
	out.value(indexKey, index)
	return result, out.close()
}

// ErrIncomplete keeps an earlier export, which may be the last copy of what cannot be read now.
var ErrIncomplete = errors.New("not replaced, since some documents cannot be read: export the rest under another name")

// ExportWebFile is ExportWeb into a file that only the user can read, since ids
// hold keys and passwords. One that exists is replaced only by a whole export.
func ExportWebFile(ctx context.Context, profile *store.Profile, path string) (result Exported, err error) {
	err = atomicfile.WritePrivate(path, func(w io.Writer) (err error) {
		result, err = ExportWeb(ctx, profile, w)
		return err
	}, func() error {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 && len(result.Problems) > 0 {
			return &fs.PathError{Op: "write", Path: path, Err: ErrIncomplete}
		}
		return nil
	})
	return result, err
}

// webSource leaves out a file's path, which means nothing in a browser.
func webSource(entry store.Entry) string {
	if entry.Kind == store.File {
		return ""
	}
	return entry.Source
}

// snapsOf returns the versions that can be read, oldest first.
func snapsOf(profile *store.Profile, id string) (snaps []snap, failure error) {
	versions, failure := profile.Versions(id)
	for _, version := range slices.Backward(versions) {
		switch text, err := profile.VersionText(id, version.ID); {
		case err == nil:
			snaps = append(snaps, snap{float64(version.Time.UnixMilli()), text})
		case errors.Is(err, store.ErrBusy):
			return snaps, err
		case !errors.Is(err, store.ErrNoVersion): // That one was thinned out meanwhile.
			failure = err
		}
	}
	return snaps, failure
}

// objectWriter writes a JSON object of strings member by member, so that only
// one document is in memory at a time. It keeps its first error.
type objectWriter struct {
	out       *bufio.Writer
	separator string
	err       error
}

func (o *objectWriter) text(key, text string) {
	o.write(o.separator, o.marshal(key), ": ", o.marshal(text))
	o.separator = ",\n"
}

// value stores JSON as a string, as the web editor does.
func (o *objectWriter) value(key string, value any) { o.text(key, o.marshal(value)) }

func (o *objectWriter) marshal(value any) string {
	data, err := json.Marshal(value)
	o.err = errors.Join(o.err, err)
	return string(data)
}

func (o *objectWriter) write(parts ...string) {
	for _, part := range parts {
		if o.err == nil {
			_, o.err = o.out.WriteString(part)
		}
	}
}

func (o *objectWriter) close() error {
	if o.write("\n}\n"); o.err != nil {
		return o.err
	}
	return o.out.Flush()
}

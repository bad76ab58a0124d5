package webstore

import (
	"errors"
	"io"
	"slices"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/store"
)

// Imported is what became of one of the web editor's documents.
type Imported struct {
	store.Entry
	// Added is false if the profile had it already.
	Added bool
}

// Report is the outcome of an import.
type Report struct {
	Documents []Imported
	// Problems name what could not be imported.
	Problems []*Problem
}

// Added counts the documents that are new in the list.
func (r Report) Added() (n int) {
	for _, doc := range r.Documents {
		if doc.Added {
			n++
		}
	}
	return n
}

// Import reads the web editor's storage, of any generation, into a profile. It
// never changes a text that is there. Importing again, or in two processes at
// once, equals importing once, so after an error just repeat it.
func Import(profile *store.Profile, storage io.Reader) (Report, error) {
	d, err := readDump(storage)
	if err != nil {
		return Report{}, err
	}
	docs := d.documents()
	if len(docs) > MaxDocuments {
		return Report{}, ErrTooMany
	}
	report, active := Report{Problems: d.problems}, ""
	for _, doc := range docs {
		entry, added, err := profile.Import(doc.Incoming)
		if errors.Is(err, store.ErrFull) {
			return report, err
		} else if err != nil {
			report.Problems = append(report.Problems, &Problem{doc.Name, err})
			continue
		}
		report.Documents = append(report.Documents, Imported{entry, added})
		if doc.webID == d.active && !entry.Deleted() {
			active = entry.ID
		}
	}
	if report.Added() == 0 {
		return report, nil
	}
	return report, arrange(profile, report.Documents, active)
}

// arrange puts the imported documents last, in their order. In a profile that
// has shown no document yet, the first start continues where the browser was.
func arrange(profile *store.Profile, imported []Imported, active string) error {
	if err := failpoint.At("import.arrange"); err != nil {
		return err
	}
	listing, err := profile.List()
	if err != nil {
		return err
	}
	places := map[string]int{}
	for i, doc := range imported {
		places[doc.ID] = i + 1
	}
	var order []string
	for _, entry := range listing.Documents {
		order = append(order, entry.ID)
	}
	slices.SortStableFunc(order, func(a, b string) int { return places[a] - places[b] })
	if err := profile.Settings.SetOrder(order); err != nil {
		return err
	}
	if last, err := profile.Settings.LastActive(); err != nil || last != "" {
		return err
	}
	return profile.Settings.SetLastActive(active)
}

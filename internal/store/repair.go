package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/plain"
)

// RepairOptions are what a repair needs from its program.
type RepairOptions struct {
	// Name names the new document, given the damaged one's name.
	Name func(damaged string) string
	// Unsent returns the text in a ClientRecord's data that its server lacks, or "".
	Unsent func(data []byte) string
}

// Repaired is the outcome of a repair.
type Repaired struct {
	Entry     // the new document
	Certainty Certainty
	Gaps      []int // the lines, from 1, in which U+FFFD stands for what is missing
	// Versions counts those that were found. Doubtful ones among them have the reason Salvaged.
	Versions, Doubtful int
	// MayLackVersions is set if pages that could have held versions are unreadable.
	MayLackVersions bool
}

// Repair makes a new local document of the newest text and all versions that are
// left in a damaged file, and leaves that file as it is. Repairing the same file
// again gives the same document. It fails with ErrNotDamaged or ErrNothingFound.
func (p *Profile) Repair(id string, options RepairOptions) (Repaired, error) {
	path, err := p.damagedFile(id)
	if err != nil {
		return Repaired{}, err
	}
	data, err := readAtMost(path, -1)
	if err != nil {
		return Repaired{}, inFile(path, err)
	}
	s, found := newSalvage(data)
	if !found {
		return Repaired{}, inFile(path, ErrNothingFound)
	}
	if s.certainty != Exact {
		for _, text := range s.clean {
			s.keep(string(text), Salvaged, p.now())
		}
	}
	for _, data := range s.clientRecords() {
		s.keep(options.Unsent(data), Unsent, p.now())
	}
	meta := Meta{Name: options.Name(cmp.Or(s.name(), preview(s.text), id)), Named: true}
	entry, err := p.storeRepaired(Draft{ID: "repaired-" + shortHash(string(data)), Meta: meta, Text: s.text}, s.versions)
	if err != nil {
		return Repaired{}, err
	}
	repaired := Repaired{Entry: entry, Certainty: s.certainty, Gaps: s.gaps, Versions: len(s.versions), MayLackVersions: !s.whole()}
	for _, version := range s.versions {
		if version.Reason == Salvaged {
			repaired.Doubtful++
		}
	}
	return repaired, nil
}

// storeRepaired returns the document of an earlier repair if that is still in the list and unchanged.
func (p *Profile) storeRepaired(draft Draft, versions []salvagedVersion) (Entry, error) {
	for ; ; draft.ID = "repaired-" + shortHash(draft.ID) {
		doc, err := p.create(draft, func(r *record) error {
			for _, version := range versions {
				if _, err := r.addVersion(readOnlyBytes(version.text), version.Version); err != nil {
					return err
				}
			}
			return nil
		})
		if !errors.Is(err, ErrExists) {
			return doc.Entry, err
		}
		if doc, err := p.Load(draft.ID); err == nil && !doc.Deleted() && doc.Text == draft.Text {
			return doc.Entry, nil
		}
	}
}

// PutAway moves a damaged file out of the list, unchanged, and returns its new
// path. Its id is then free again. It fails with ErrNotDamaged.
func (p *Profile) PutAway(id string) (string, error) {
	if p.readOnly != nil {
		return "", p.readOnly
	}
	path, err := p.damagedFile(id)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(p.dir, damagedDir)
	away := filepath.Join(dir, strings.TrimSuffix(filepath.Base(path), ".db")+p.now().Format("-2006-01-02-")+rand.Text()[:8]+".db")
	if err := atomicfile.MakeDirs(dir); err != nil {
		return "", inFile(dir, err)
	}
	if err := os.Rename(path, away); err != nil {
		return "", inFile(path, err)
	}
	return away, cmp.Or(atomicfile.SyncDir(dir), atomicfile.SyncDir(p.DocsDir()))
}

// damagedFile returns the path of a document's file if anything in it is damaged.
func (p *Profile) damagedFile(id string) (string, error) {
	misnamed := filepath.Join(p.DocsDir(), id+".db")
	if _, err := os.Lstat(misnamed); err == nil && Key(id) != id && filepath.Base(misnamed) == id+".db" {
		return misnamed, nil
	}
	path := p.Path(id)
	err := p.open(id, reading, MaxWait, func(r *record, tx txn) error {
		if err := r.check(tx); err != nil {
			return err
		}
		versions, err := r.versions()
		for _, version := range versions {
			_, textErr := r.versionText(version)
			err = cmp.Or(err, textErr)
		}
		return err
	})
	switch {
	case err == nil:
		return "", inFile(path, ErrNotDamaged)
	case errors.Is(err, ErrNotFound), errors.Is(err, ErrBusy), errors.Is(err, ErrNewer), errors.Is(err, ErrNoLocks):
		return "", err
	}
	return path, nil
}

// readAtMost reads a file as far as the disk can: a bad block becomes zeros. A negative limit is none.
func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := openFile(path, reading)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fs.ErrInvalid
	}
	if limit < 0 || limit > info.Size() {
		limit = info.Size()
	}
	data := make([]byte, limit)
	for at := 0; at < len(data); {
		n, err := file.ReadAt(data[at:], int64(at))
		if err == nil || errors.Is(err, io.EOF) {
			break
		}
		at = (at + n + pageSize) / pageSize * pageSize
	}
	return data, nil
}

// nameInDamaged lets the list call a damaged file by its name, if that is found quickly.
func nameInDamaged(path string) string {
	data, _ := readAtMost(path, plain.MaxBytes/4) // Then it has no name.
	return newRemains(data).name()
}

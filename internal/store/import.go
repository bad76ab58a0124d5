package store

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"werkbaum/internal/plain"
)

// Incoming is a document from another program. Its ID is only a wish.
type Incoming struct {
	Draft
	Versions []IncomingVersion
}

// IncomingVersion is an earlier version from another program.
type IncomingVersion struct {
	Time time.Time // zero if it is not known
	Text string
}

// Import stores a document with its versions, in one transaction, and reports
// whether that added one to the list. Where its id is taken by another text, it
// becomes a document of its own. A document remembers what was imported into
// it, so importing that again adds nothing, even after an edit or a deletion.
func (p *Profile) Import(in Incoming) (entry Entry, added bool, err error) {
	for _, version := range append(slices.Clip(in.Versions), IncomingVersion{Text: in.Text}) {
		if err := plain.CheckLimits(version.Text); err != nil {
			return Entry{}, false, err
		}
	}
	own := in.apart()
	if !p.exists(own.ID) {
		entry, added, err = p.importAs(in)
		if !errors.Is(err, ErrExists) && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrNewer) {
			return entry, added, err
		}
	}
	return p.importAs(own)
}

// apart returns the document under an id that every process derives alike. It
// is local, since one source has one document.
func (in Incoming) apart() Incoming {
	in.ID = "web-" + shortHash(Hash(in.ID)+Hash(in.Text))
	in.Kind, in.Source, in.Origin = Local, "", Origin{}
	return in
}

// importAs fails with ErrExists if the id is not to be had for this text.
func (p *Profile) importAs(in Incoming) (entry Entry, added bool, err error) {
	if in.mayHaveID() {
		doc, err := p.create(in.Draft, func(r *record) error { return r.absorb(in) })
		if !errors.Is(err, ErrExists) {
			return doc.Entry, err == nil, err
		}
	}
	entry, err = p.update("import", in.ID, func(r *record) error {
		if !slices.Contains(r.imports, Hash(in.Text)) {
			if r.erased() || string(r.tx.Bucket(textBucket).Get(textKey)) != in.Text {
				return ErrExists
			}
			added, r.gone = r.gone != nil, nil
		}
		return r.absorb(in)
	})
	if errors.Is(err, ErrNotFound) {
		err = ErrExists
	}
	return entry, added && err == nil, err
}

var fileID = regexp.MustCompile("^" + filePrefix + "[0-9a-f]{32}$")

// mayHaveID refuses the ids that stand for something else here, and those that
// could not be printed or typed.
func (in Incoming) mayHaveID() bool {
	const maxLength = 8192
	switch id := in.ID; {
	case id == "", len(id) > maxLength, strings.ContainsFunc(id, unicode.IsControl), hashedKey.MatchString(id), fileID.MatchString(id):
		return false
	case strings.HasPrefix(id, livePrefix):
		return in.Kind == Live
	case strings.HasPrefix(id, urlPrefix):
		return in.Kind == URL
	}
	return true
}

// absorb notes the import and adds the versions that the document lacks.
func (r *record) absorb(in Incoming) error {
	if hash := Hash(in.Text); !slices.Contains(r.imports, hash) {
		r.imports = append(r.imports, hash)
	}
	present, err := r.versionSet()
	if err != nil || r.erased() {
		return err
	}
	for _, version := range in.Versions {
		hash := Hash(version.Text)
		if present[datedText{version.Time.UnixMilli(), hash}] {
			continue
		}
		present.add(version.Time, hash)
		if version.Time.IsZero() {
			version.Time = r.now
		}
		if _, err := r.addVersion(readOnlyBytes(version.Text), Version{Reason: Imported, Time: version.Time.UTC()}); err != nil {
			return err
		}
	}
	return nil
}

// datedText identifies a version as precisely as the web editor does.
type datedText struct {
	milliseconds int64
	hash         string
}

type versionSet map[datedText]bool

// add makes the text present at its time, and for a version that has no time.
func (s versionSet) add(at time.Time, hash string) {
	s[datedText{at.UnixMilli(), hash}] = true
	s[datedText{time.Time{}.UnixMilli(), hash}] = true
}

func (r *record) versionSet() (versionSet, error) {
	set := versionSet{}
	infos, err := r.versions()
	for _, info := range infos {
		if text, err := r.versionText(info); err == nil {
			set.add(info.Time, Hash(string(text)))
		}
	}
	return set, err
}

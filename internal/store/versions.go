package store

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"werkbaum/internal/plain"
)

// Reason says why an earlier version was kept.
type Reason string

// The reasons. Only Automatic versions thin out or give way on a full disk, and
// of the Overwritten ones only each run's newest is kept. A version with a name always stays.
const (
	Automatic      Reason = "automatic"   // the timer
	OnDemand       Reason = "manual"      // the user asked
	Overwritten    Reason = "overwritten" // by a writer who had not seen it
	BeforePut      Reason = "put"         // replaced from the command line
	BeforeReload   Reason = "reload"      // replaced by the file's or the URL's text
	BeforeRestore  Reason = "restore"     // replaced by a version or the original
	BeforeDeletion Reason = "deletion"    // one edit removed much of it
	Conflict       Reason = "conflict"    // the losing side against a file or a server
	Unsent         Reason = "unsent"      // a live document's text that never reached its server
	Imported       Reason = "imported"    // from the web editor
	Rescued        Reason = "rescued"     // it could not be stored when its window ended
	Salvaged       Reason = "salvaged"    // found by a repair, with no sign of when it was the text
)

// VersionID identifies a version within its document. It is never zero.
type VersionID uint64

// Version describes an earlier version.
type Version struct {
	ID     VersionID `json:"-"`
	Time   time.Time `json:"time"`
	Reason Reason    `json:"reason"`
	Size   int       `json:"size"`           // in bytes
	Run    Run       `json:"run,omitempty"`  // that wrote an Overwritten text
	Name   string    `json:"name,omitempty"` // given by the user, such as "Week 12"
}

func (v Version) expendable() bool { return v.Reason == Automatic && v.Name == "" }

// versionInfo is a version as it is stored.
type versionInfo struct {
	Version
	Checksum uint32 `json:"crc"`
}

// AddVersion keeps a text as an earlier version, behind a tombstone too. An
// Automatic one is skipped, with a zero id, if the newest version has that text,
// and one BeforeDeletion if any version has it that stays for good.
func (p *Profile) AddVersion(id, text string, reason Reason) (VersionID, error) {
	return p.keep(id, text, Version{Reason: reason})
}

// AddNamedVersion keeps a text on demand, under a name unless that is blank.
func (p *Profile) AddNamedVersion(id, text, name string) (VersionID, error) {
	return p.keep(id, text, Version{Reason: OnDemand, Name: CleanName(name)})
}

func (p *Profile) keep(id, text string, version Version) (kept VersionID, err error) {
	if err := plain.CheckLimits(text); err != nil {
		return 0, err
	}
	add := func() error {
		_, err := p.update("version", id, func(r *record) (err error) {
			version.Time = r.now
			switch data := readOnlyBytes(text); {
			case version.Reason == Automatic:
				kept, err = r.addAutomatic(data)
			case version.Reason != BeforeDeletion || r.keptForGood(data) == 0:
				kept, err = r.addVersion(data, version)
			}
			return err
		})
		return err
	}
	if version.Reason == Automatic {
		err = add() // No other version gives way to it.
	} else {
		err = p.withRoom(id, len(text), add)
	}
	if err != nil {
		return 0, err
	}
	return kept, nil
}

// NameVersion gives a version a name, and so keeps it for good. A blank name takes that away.
func (p *Profile) NameVersion(id string, version VersionID, name string) error {
	_, err := p.update("version", id, func(r *record) error {
		info, err := r.version(version)
		if err != nil {
			return err
		}
		info.Name = CleanName(name)
		data, err := json.Marshal(info)
		r.versionStamp++
		return cmp.Or(err, r.put(r.tx.Bucket(versionsBucket).Bucket(version.key()), infoKey, data))
	})
	return err
}

// Versions lists a document's earlier versions, newest first. That is the order
// in which they were kept, whatever the clock said; imported ones follow by time.
func (p *Profile) Versions(id string) (versions []Version, err error) {
	err = p.view(id, MaxWait, func(r *record) error {
		infos, err := r.versions()
		for _, info := range slices.Backward(infos) {
			versions = append(versions, info.Version)
		}
		return err
	})
	return versions, err
}

// VersionText returns the text of an earlier version, or fails with ErrNoVersion.
func (p *Profile) VersionText(id string, version VersionID) (text string, err error) {
	err = p.view(id, MaxWait, func(r *record) error {
		info, err := r.version(version)
		if err != nil {
			return err
		}
		data, err := r.versionText(info)
		text = string(data)
		return err
	})
	return text, err
}

package store

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"werkbaum/internal/plain"
)

// Reason says why an earlier version was kept.
type Reason string

// The reasons. Only Automatic versions thin out, and of the Overwritten ones
// only each run's newest is kept.
const (
	Automatic     Reason = "automatic"   // the timer
	OnDemand      Reason = "manual"      // the user asked
	Overwritten   Reason = "overwritten" // by a writer who had not seen it
	BeforePut     Reason = "put"         // replaced from the command line
	BeforeReload  Reason = "reload"      // replaced by the file's or the URL's text
	BeforeRestore Reason = "restore"     // replaced by a version or the original
	Conflict      Reason = "conflict"    // the losing side against a file or a server
	Unsent        Reason = "unsent"      // a live document's text that never reached its server
	Imported      Reason = "imported"    // from the web editor
)

// VersionID identifies a version within its document. It is never zero.
type VersionID uint64

// Version describes an earlier version.
type Version struct {
	ID     VersionID `json:"-"`
	Time   time.Time `json:"time"`
	Reason Reason    `json:"reason"`
	Size   int       `json:"size"`          // in bytes
	Run    Run       `json:"run,omitempty"` // that wrote an Overwritten text
}

// versionInfo is a version as it is stored.
type versionInfo struct {
	Version
	Checksum uint32 `json:"crc"`
}

// AddVersion keeps a text as an earlier version, behind a tombstone too. An
// Automatic one is skipped, with a zero id, if the newest version has that text.
func (p *Profile) AddVersion(id, text string, reason Reason) (version VersionID, err error) {
	if err := plain.CheckLimits(text); err != nil {
		return 0, err
	}
	add := func() error {
		_, err := p.update("version", id, func(r *record) (err error) {
			if reason == Automatic {
				version, err = r.addAutomatic(readOnlyBytes(text))
			} else {
				version, err = r.addVersion(readOnlyBytes(text), Version{Reason: reason, Time: r.now})
			}
			return err
		})
		return err
	}
	if reason == Automatic {
		err = add() // No other version gives way to it.
	} else {
		err = p.withRoom(id, len(text), add)
	}
	if err != nil {
		return 0, err
	}
	return version, nil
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

func (id VersionID) key() []byte { return binary.BigEndian.AppendUint64(nil, uint64(id)) }

// versions returns all versions, oldest first.
func (r *record) versions() (infos []versionInfo, err error) {
	bucket := r.tx.Bucket(versionsBucket)
	if bucket == nil {
		return nil, nil
	}
	err = bucket.ForEachBucket(func(key []byte) error {
		info, err := r.version(VersionID(binary.BigEndian.Uint64(key)))
		if errors.Is(err, ErrNoVersion) {
			return damaged("its versions are out of order")
		}
		infos = append(infos, info)
		return err
	})
	slices.SortStableFunc(infos, func(a, b versionInfo) int {
		if a.Reason == Imported && b.Reason == Imported {
			return a.Time.Compare(b.Time)
		}
		return trueFirst(a.Reason == Imported, b.Reason == Imported)
	})
	return infos, err
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (r *record) version(id VersionID) (versionInfo, error) {
	info := versionInfo{Version: Version{ID: id}}
	versions := r.tx.Bucket(versionsBucket)
	if versions == nil || versions.Bucket(id.key()) == nil {
		return info, ErrNoVersion
	}
	if json.Unmarshal(versions.Bucket(id.key()).Get(infoKey), &info) != nil {
		return info, damaged("a version cannot be read")
	}
	return info, nil
}

func (r *record) versionText(info versionInfo) ([]byte, error) {
	return checkedText(r.tx.Bucket(versionsBucket).Bucket(info.ID.key()), info.Checksum)
}

// holds reports whether a version has this text.
func (r *record) holds(info versionInfo, text []byte) bool {
	if info.Size != len(text) {
		return false
	}
	stored, err := r.versionText(info)
	return err == nil && string(stored) == string(text)
}

func (r *record) addVersion(text []byte, version Version) (VersionID, error) {
	versions, err := r.tx.CreateBucketIfNotExists(versionsBucket)
	if err != nil {
		return 0, err
	}
	r.versionStamp++
	version.ID, version.Size = VersionID(r.versionStamp), len(text)
	bucket, err := versions.CreateBucket(version.ID.key())
	if err != nil {
		return 0, err
	}
	if r.gone != nil {
		r.gone.Erased = false
	}
	info, err := json.Marshal(versionInfo{version, checksum(text)})
	// The text may lie in the file's mapping: bbolt copies pending values before it moves that.
	return version.ID, cmp.Or(err, r.put(bucket, infoKey, info), r.put(bucket, textKey, text))
}

func (r *record) removeVersions(ids []VersionID) error {
	var failures []error
	for _, id := range ids {
		if versions := r.tx.Bucket(versionsBucket); versions != nil && versions.Bucket(id.key()) != nil {
			r.dirty = true
			failures = append(failures, versions.DeleteBucket(id.key()))
		}
	}
	return errors.Join(failures...)
}

// keepOverwritten keeps the stored text in place of its run's earlier one,
// which it continues. So two people typing in turn leave two versions.
func (r *record) keepOverwritten(stored []byte) (VersionID, error) {
	infos, err := r.versions()
	if err != nil {
		return 0, err
	}
	var superseded []VersionID
	for _, info := range infos {
		if info.Reason == Overwritten && info.Run != "" && info.Run == r.head.Run {
			superseded = append(superseded, info.ID)
		}
	}
	id, err := r.addVersion(stored, Version{Reason: Overwritten, Time: r.now, Run: r.head.Run})
	return id, cmp.Or(err, r.removeVersions(superseded))
}

func (r *record) addAutomatic(text []byte) (VersionID, error) {
	infos, err := r.versions()
	if err != nil || r.erased() || len(infos) > 0 && r.holds(infos[len(infos)-1], text) {
		return 0, err
	}
	id, err := r.addVersion(text, Version{Reason: Automatic, Time: r.now})
	return id, cmp.Or(err, r.removeVersions(thin(infos, r.now)))
}

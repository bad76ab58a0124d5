package store

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
)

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
		if info.Reason == Overwritten && info.Name == "" && info.Run != "" && info.Run == r.head.Run {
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

// keptForGood returns a version with this text that nothing will remove, or zero.
func (r *record) keptForGood(text []byte) VersionID {
	infos, _ := r.versions() // What cannot be read keeps nothing.
	for _, info := range slices.Backward(infos) {
		lasts := info.Name != "" || info.Reason != Automatic && info.Reason != Overwritten
		if lasts && r.holds(info, text) {
			return info.ID
		}
	}
	return 0
}

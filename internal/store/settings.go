package store

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
)

var (
	listBucket     = []byte("list")
	settingsBucket = []byte("settings")
	seenBucket     = []byte("seen")
	viewBucket     = []byte("view")
)

const (
	orderKey  = "order"
	activeKey = "active"
)

// Settings is profile.db, which holds what is convenient to remember. The last
// writer of a key wins, and losing the file loses no document.
type Settings struct{ folder *folder }

// All returns all settings.
func (s *Settings) All() (map[string]string, error) {
	settings := map[string]string{}
	err := s.view(settingsBucket, MaxWait, func(bucket *bolt.Bucket) error {
		return bucket.ForEach(func(key, value []byte) error {
			settings[string(key)] = string(value)
			return nil
		})
	})
	return settings, err
}

// Set stores these settings and leaves the others alone. An empty value removes one.
func (s *Settings) Set(values map[string]string) error { return s.put(settingsBucket, values) }

// LastActive returns the id of the document that last came to the front, or "".
func (s *Settings) LastActive() (string, error) { return s.get(listBucket, activeKey, MaxWait) }

// SetLastActive records that a document came to the front.
func (s *Settings) SetLastActive(id string) error {
	return s.put(listBucket, map[string]string{activeKey: id})
}

// Seen returns what was stored when a document was last marked as seen, or "".
func (s *Settings) Seen(id string) (string, error) { return s.get(seenBucket, Key(id), MaxWait) }

// SetSeen marks a document as seen. The store does not interpret the mark.
func (s *Settings) SetSeen(id, mark string) error {
	return s.put(seenBucket, map[string]string{Key(id): mark})
}

// View returns what SetView stored for a document, or "".
func (s *Settings) View(id string) (string, error) { return s.get(viewBucket, Key(id), MaxWait) }

// SetView remembers how a document was last shown, such as its folds. The store
// does not interpret the record, and forgets it with the document.
func (s *Settings) SetView(id, record string) error {
	return s.put(viewBucket, map[string]string{Key(id): record})
}

// forget removes what is remembered beside a document that is gone for good.
// A failure leaves a record that nothing reads.
func (s *Settings) forget(id string) { _, _ = s.SetView(id, ""), s.SetSeen(id, "") }

// Order returns the order hint, for Sort.
func (s *Settings) Order() ([]string, error) { return s.order(MaxWait) }

func (s *Settings) order(wait time.Duration) ([]string, error) {
	value, err := s.get(listBucket, orderKey, wait)
	var ids []string
	if err != nil || json.Unmarshal([]byte(value), &ids) != nil {
		return nil, err
	}
	return ids, nil
}

// SetOrder stores the order hint. It only sorts: leaving an id out deletes
// nothing. The ids of the stored hint that it lacks keep their places, so a
// deleted document comes back where it was.
func (s *Settings) SetOrder(ids []string) error {
	stored, err := s.Order()
	if err != nil {
		return err
	}
	value, err := json.Marshal(mergeOrder(ids, stored, s.folder.exists))
	if err != nil {
		return err
	}
	return s.put(listBucket, map[string]string{orderKey: string(value)})
}

// mergeOrder puts each stored id that ids lacks after its nearest predecessor.
func mergeOrder(ids, stored []string, exists func(id string) bool) []string {
	given := make(map[string]bool, len(ids))
	for _, id := range ids {
		given[id] = true
	}
	followers, anchor := map[string][]string{}, ""
	for _, id := range stored {
		if given[id] {
			anchor = id
		} else if exists(id) {
			followers[anchor] = append(followers[anchor], id)
		}
	}
	merged := followers[""]
	for _, id := range ids {
		merged = append(append(merged, id), followers[id]...)
	}
	return merged
}

func (s *Settings) get(bucket []byte, key string, wait time.Duration) (value string, err error) {
	err = s.view(bucket, wait, func(bucket *bolt.Bucket) error {
		value = string(bucket.Get([]byte(key)))
		return nil
	})
	return value, err
}

func (s *Settings) view(name []byte, wait time.Duration, fn func(*bolt.Bucket) error) error {
	return s.open(reading, wait, func(tx txn) error { return tx.inBucket(name, fn) })
}

// inBucket calls fn if there is such a bucket.
func (tx txn) inBucket(name []byte, fn func(*bolt.Bucket) error) error {
	if _, err := tx.survey(); err != nil {
		return err
	}
	if bucket := tx.Bucket(name); bucket != nil {
		return fn(bucket)
	}
	return nil
}

func (s *Settings) put(name []byte, values map[string]string) error {
	return s.open(writing, MaxWait, func(tx txn) error {
		bucket, err := tx.CreateBucketIfNotExists(name)
		if err != nil {
			return err
		}
		anyChanged := false
		for key, value := range values {
			changed, err := putChanged(bucket, []byte(key), []byte(value))
			if err != nil {
				return err
			}
			anyChanged = anyChanged || changed
		}
		if !anyChanged {
			return nil
		}
		return step("settings.commit", tx.Commit)
	})
}

// open runs fn on profile.db, which it makes anew if it is missing or damaged.
func (s *Settings) open(mode access, wait time.Duration, fn func(txn) error) error {
	path := s.folder.settingsPath()
	if mode == writing && s.folder.readOnly != nil {
		return s.folder.readOnly
	}
	before, _ := os.Stat(path) // nil if it is missing
	err := transact(path, mode, wait, fn)
	if s.folder.readOnly != nil && (errors.Is(err, ErrDamaged) || errors.Is(err, fs.ErrNotExist)) {
		return nil
	}
	if errors.Is(err, ErrDamaged) {
		err = cmp.Or(moveAside(path, before), fs.ErrNotExist)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return inFile(path, err)
	}
	err = s.folder.publish(path, func(*bolt.Tx) error { return nil })
	switch {
	case errors.Is(err, ErrFull) && mode == reading:
		return nil
	case err != nil && !errors.Is(err, ErrExists):
		return err
	}
	return transact(path, mode, wait, fn)
}

// moveAside renames a damaged file, unless another process has replaced it already.
func moveAside(path string, damaged fs.FileInfo) error {
	if now, err := os.Stat(path); err != nil || !os.SameFile(now, damaged) {
		return err
	}
	return os.Rename(path, path+".damaged-"+rand.Text()[:8])
}

// refuseUnfit looks once. If the file is busy, each later use checks all the same.
func (s *Settings) refuseUnfit() error {
	err := transact(s.folder.settingsPath(), reading, 0, func(txn) error { return nil })
	if errors.Is(err, ErrNewer) || errors.Is(err, ErrNoLocks) {
		return err
	}
	return nil
}

func (s *Settings) ensure() error {
	if err := s.open(reading, 0, func(txn) error { return nil }); !errors.Is(err, ErrBusy) {
		return err
	}
	return nil
}

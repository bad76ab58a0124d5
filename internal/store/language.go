package store

import (
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// LanguageSetting is the key of the language that the user has chosen.
const LanguageSetting = "language"

// SavedLanguage returns that choice, or "" if there is none to be had. Unlike
// Open it creates nothing, since commands that only read a file ask too.
func SavedLanguage(profile string) string {
	dir, err := Locate(profile)
	if err != nil {
		return ""
	}
	var language string
	// Whatever is wrong with the file is for a command that needs the profile to say.
	_ = transact(filepath.Join(dir, SettingsFile), reading, MaxWait/10, func(tx txn) error {
		return tx.inBucket(settingsBucket, func(bucket *bolt.Bucket) error {
			language = string(bucket.Get([]byte(LanguageSetting)))
			return nil
		})
	})
	return language
}

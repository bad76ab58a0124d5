package store

import (
	"os"

	"werkbaum/internal/failpoint"
)

// eachFreePage calls fn, under the file's lock, for the pages that hold nothing
// but the first skip. What a failed commit left at the end is among them.
func (p *Profile) eachFreePage(id string, skip uint64, fn func(file *os.File, offset, length int64) error) error {
	return p.open(id, writing, MaxWait, func(_ *record, tx txn) error {
		used, err := tx.survey()
		if err != nil {
			return err
		}
		info, err := tx.file.Stat()
		if err != nil {
			return err
		}
		size, free := int64(tx.header.PageSize), uint64(0)
		for page := range info.Size() / size {
			if page < int64(len(used)) && used[page] {
				continue
			}
			if free++; free <= skip {
				continue
			}
			if err := fn(tx.file, page*size, size); err != nil {
				return err
			}
		}
		return tx.file.Sync()
	})
}

// wipeFreePages makes erased text unreadable in the file too.
func (p *Profile) wipeFreePages(id string) error {
	return p.eachFreePage(id, 0, func(file *os.File, offset, length int64) error {
		if punchHole(file, offset, length) == nil {
			return nil
		}
		_, err := file.WriteAt(make([]byte, length), offset)
		return err
	})
}

// canPunchHoles asks the file system, far beyond the end of a file that is there anyway.
func (f *folder) canPunchHoles() bool {
	file, err := openFile(f.settingsPath(), writing)
	if err != nil {
		return false
	}
	defer file.Close()
	return failpoint.At("giveway.punch") == nil && punchHole(file, 1<<30, pageSize) == nil
}

package store

import (
	"os"

	"werkbaum/internal/failpoint"
)

// eachFreeRange calls fn, under the file's lock, for its free pages but the first skip.
func (p *Profile) eachFreeRange(id string, skip int, fn func(file *os.File, offset, length int64) error) error {
	return p.open(id, writing, MaxWait, func(_ *record, tx txn) error {
		size := int64(tx.DB().Info().PageSize)
		for page := 2; int64(page)*size < tx.Size(); page++ {
			info, err := tx.Page(page)
			if err != nil {
				return err
			}
			if info.Type != "free" {
				page += info.OverflowCount
			} else if skip--; skip < 0 {
				if err := fn(tx.file, int64(page)*size, size); err != nil {
					return err
				}
			}
		}
		return tx.file.Sync()
	})
}

// wipeFreePages makes erased text unreadable in the file too.
func (p *Profile) wipeFreePages(id string) error {
	return p.eachFreeRange(id, 0, func(file *os.File, offset, length int64) error {
		if punchHole(file, offset, length) == nil {
			return nil
		}
		_, err := file.WriteAt(make([]byte, length), offset)
		return err
	})
}

// canPunchHoles asks the file system, far beyond the end of a file that is there anyway.
func (p *Profile) canPunchHoles() bool {
	file, err := openFile(p.settingsPath(), writing)
	if err != nil {
		return false
	}
	defer file.Close()
	return failpoint.At("giveway.punch") == nil && punchHole(file, 1<<30, pageSize) == nil
}

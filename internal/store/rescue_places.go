package store

import (
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/adrg/xdg"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/plain"
)

const (
	reserveFile = "reserve"
	minReserve  = 256 << 10
)

// rescueDirs are the places for text that could not be stored.
type rescueDirs struct {
	folder *folder
	others []string // outside the profile, in the order in which they are tried
}

// defaultRescueDirs ends with one that a reboot may empty, which is still better than none.
func defaultRescueDirs() []string {
	dirs := []string{
		filepath.Join(xdg.StateHome, "werkbaum", rescueDir),
		sharedRescueDir(),
		filepath.Join(os.TempDir(), "werkbaum-"+strconv.Itoa(os.Getuid())),
	}
	return slices.Compact(slices.DeleteFunc(dirs, func(dir string) bool { return dir == "" }))
}

func (r *rescueDirs) ownDir() string { return filepath.Join(r.folder.dir, rescueDir) }

func (r *rescueDirs) all() []string { return append([]string{r.ownDir()}, r.others...) }

// prefix tells this profile's files from those of others, by whichever link it is reached.
func (r *rescueDirs) prefix() string {
	dir, err := atomicfile.Resolve(r.folder.dir)
	if err != nil {
		dir = r.folder.dir
	}
	return shortHash(dir)[:12] + "-"
}

// trusts refuses a directory that another user has made under our name.
func (r *rescueDirs) trusts(dir string) bool {
	info, err := os.Lstat(dir)
	return err == nil && (dir == r.ownDir() || isPrivate(info))
}

// reserve sets aside room for the largest text, since a home, /var/tmp and
// the profile are often on one disk. If that is full already, the next start tries again.
func (r *rescueDirs) reserve(entries []Entry) {
	size := int64(minReserve)
	for _, entry := range entries {
		if info, err := os.Stat(entry.Path); err == nil {
			size = max(size, min(info.Size(), plain.MaxBytes+minReserve))
		}
	}
	if atomicfile.MakeDirs(r.ownDir()) != nil {
		return
	}
	// Through tmp, since a Rescue may claim the reserve at any moment.
	path, temporary := filepath.Join(r.ownDir(), reserveFile), r.folder.temporaryName()
	if info, err := os.Stat(path); err == nil && info.Size() >= size {
		return
	}
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return
	}
	_, err = io.CopyN(file, rand.Reader, size) // A file system that compresses would keep no room for zeros.
	if closeErr := file.Close(); err != nil || closeErr != nil || os.Rename(temporary, path) != nil {
		_ = os.Remove(temporary)
	}
}

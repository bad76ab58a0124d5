package lock

import (
	"errors"
	"fmt"
	"io/fs"
)

// Group is a set of processes that say something about themselves, such as "I
// have this document in front", for as long as they live. Its value is the
// start of a path. Each member locks the first free one of numbered files,
// because with one shared lock a member could not tell whether it is alone.
type Group string

func (g Group) path(n int) string { return fmt.Sprintf("%s.%d.lock", string(g), n) }

// Join makes this process a member until the lock is released. It never waits,
// and fails only with ErrUnavailable.
func (g Group) Join() (*Lock, error) {
	for n := 0; ; n++ {
		if held, err := take(g.path(n)); held != nil || err != nil {
			return held, err
		}
	}
}

// HasOthers reports whether the group has a member besides own, which may be nil.
func (g Group) HasOthers(own *Lock) (bool, error) {
	for n := 0; ; n++ {
		if own != nil && own.file.Locked() && own.file.Path() == g.path(n) {
			continue
		}
		held, err := probe(g.path(n))
		if errors.Is(err, fs.ErrNotExist) {
			return false, nil
		}
		if held || err != nil {
			return held, unavailable(err)
		}
	}
}

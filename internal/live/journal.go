package live

import (
	"sync"
	"sync/atomic"
)

// journal lets any goroutine store a session's newest state, and never an older
// one after it.
type journal struct {
	save   func(Save) error
	newest atomic.Pointer[entry]

	mutex  sync.Mutex // held while writing
	stored entry
}

type entry struct {
	Save
	rescuedEver int // the rescues up to this state, including those that Save no longer has
}

func (j *journal) sync() error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	next := *j.newest.Load()
	next.Rescues = next.Rescues[len(next.Rescues)-(next.rescuedEver-j.stored.rescuedEver):]
	if next.State == j.stored.State && len(next.Rescues) == 0 {
		return nil
	}
	if err := j.save(next.Save); err != nil {
		return err
	}
	j.stored = next
	return nil
}

package bench

import (
	"encoding/binary"
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// The store opens a file for one transaction, and closes it after the sync.
const (
	written = unix.IN_CLOSE_WRITE
	read    = unix.IN_CLOSE_NOWRITE
)

// watchFile delivers the time of each event of that kind on a file.
func watchFile(b *testing.B, path string, kind uint32) <-chan time.Time {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	must(b, err)
	events := os.NewFile(uintptr(fd), "inotify")
	b.Cleanup(func() { must(b, events.Close()) })
	_, err = unix.InotifyAddWatch(fd, path, kind)
	must(b, err)
	times := make(chan time.Time, 1000)
	go func() {
		for event := new(unix.InotifyEvent); binary.Read(events, binary.NativeEndian, event) == nil; {
			times <- time.Now()
		}
	}()
	return times
}

func next(b *testing.B, times <-chan time.Time) time.Time {
	b.Helper()
	select {
	case at := <-times:
		return at
	case <-time.After(patience):
		b.Fatal("waited in vain for the document's file")
		return time.Time{}
	}
}

// last empties the channel, and returns the latest time that was in it.
func last(times <-chan time.Time) (at time.Time) {
	for len(times) > 0 {
		at = <-times
	}
	return at
}

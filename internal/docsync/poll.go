package docsync

import (
	"os"
	"path/filepath"
	"time"

	"werkbaum/internal/store"
)

const (
	pollInterval = 400 * time.Millisecond
	// coarsestTime is the step of the coarsest file system's modification times.
	// A second write within it may change neither a file's time nor its size.
	coarsestTime = 2 * time.Second
)

type stamp struct {
	size     int64
	modified int64
}

// poller finds changes by comparing the sizes and times of files.
type poller struct {
	profile *store.Profile
	ticker  *time.Ticker
	stamps  map[string]stamp
	// unsettled holds the files to report once more, and since when.
	unsettled map[string]time.Time
}

func newPoller(profile *store.Profile) *poller {
	p := &poller{profile: profile, ticker: time.NewTicker(pollInterval), unsettled: map[string]time.Time{}}
	p.stamps = p.scan()
	for path, s := range p.stamps {
		if time.Since(time.Unix(0, s.modified)) < coarsestTime {
			p.unsettled[path] = time.Now()
		}
	}
	return p
}

// ticks is never ready on a nil poller.
func (p *poller) ticks() <-chan time.Time {
	if p == nil {
		return nil
	}
	return p.ticker.C
}

func (p *poller) changed() (paths []string) {
	stamps := p.scan()
	for path, s := range stamps {
		if before, known := p.stamps[path]; !known || before != s {
			paths, p.unsettled[path] = append(paths, path), time.Now()
		}
	}
	for path := range p.stamps {
		if _, present := stamps[path]; !present {
			paths = append(paths, path)
		}
	}
	for path, since := range p.unsettled {
		if time.Since(since) > coarsestTime {
			paths = append(paths, path)
			delete(p.unsettled, path)
		}
	}
	p.stamps = stamps
	return paths
}

// scan takes what cannot be read as absent, which raises a notice like any change.
func (p *poller) scan() map[string]stamp {
	paths := []string{filepath.Join(p.profile.Dir(), store.SettingsFile)}
	files, _ := os.ReadDir(p.profile.DocsDir())
	for _, file := range files {
		paths = append(paths, filepath.Join(p.profile.DocsDir(), file.Name()))
	}
	stamps := make(map[string]stamp, len(paths))
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			stamps[path] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps
}

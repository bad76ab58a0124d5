package store

import (
	"slices"
	"time"
)

const (
	day = 24 * time.Hour

	// Both limits count versions, not time, so a wrong clock cannot empty the history.
	newestAlwaysKept = 12
	maxThinnedAtOnce = 2
)

// thin picks the automatic versions that make way for a new one: those with a
// newer one in the same hour, after a day in the same day, and after 30 days in
// the same week. One that is followed by a much shorter one stays, since many small
// deletions lose as much as a large one. The versions come oldest first.
func thin(versions []versionInfo, now time.Time) []VersionID {
	automatic := slices.DeleteFunc(slices.Clone(versions), func(v versionInfo) bool { return !v.expendable() })
	var surplus []VersionID
	for i := 0; i < len(automatic)-newestAlwaysKept && len(surplus) < maxThinnedAtOnce; i++ {
		this, next := automatic[i].Time, automatic[i+1].Time
		period := spacing(now.Sub(this))
		shrank := 4*automatic[i+1].Size <= 3*automatic[i].Size
		if !shrank && !this.After(now) && this.Truncate(period).Equal(next.Truncate(period)) {
			surplus = append(surplus, automatic[i].ID)
		}
	}
	return surplus
}

func spacing(age time.Duration) time.Duration {
	switch {
	case age < day:
		return time.Hour
	case age < 30*day:
		return day
	}
	return 7 * day
}

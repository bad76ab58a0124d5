// Package calendar has dates without a time or a zone, and working weeks.
package calendar

import (
	"errors"
	"strings"
	"time"
)

// Date is a day. Dates compare with < and ==, and their difference is a number
// of days. The zero value is no date.
type Date int32

const (
	secondsPerDay = 24 * 60 * 60
	unixEpoch     = Date(719163) // 1970-01-01, with 0001-01-01 as day 1

	// A year outside these is taken for a slip of the finger.
	firstYear, lastYear = 1900, 2999
)

// The reasons for which Parse refuses a text.
var (
	ErrSpelling  = errors.New("write a date as 2027-03-31 or 31.3.2027")
	ErrNoSuchDay = errors.New("there is no such day")
)

// On is the date with these parts.
func On(year int, month time.Month, day int) Date {
	return unixEpoch + Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay)
}

// Of is the date of a moment in its own zone. Today is Of(time.Now()).
func Of(moment time.Time) Date { return On(moment.Date()) }

// Parse reads "2027-03-01" and "1.3.2027".
func Parse(text string) (Date, error) {
	layout := "2006-1-2"
	if strings.Contains(text, ".") {
		layout = "2.1.2006"
	}
	moment, err := time.Parse(layout, text)
	switch {
	case err != nil && !strings.HasSuffix(err.Error(), "out of range"):
		return 0, ErrSpelling
	case err != nil || moment.Year() < firstYear || moment.Year() > lastYear:
		return 0, ErrNoSuchDay
	}
	return Of(moment), nil
}

// IsZero reports whether d is no date.
func (d Date) IsZero() bool { return d == 0 }

// Add is the date so many days later.
func (d Date) Add(days int) Date { return d + Date(days) }

// Time is the start of the day in UTC.
func (d Date) Time() time.Time { return time.Unix(int64(d-unixEpoch)*secondsPerDay, 0).UTC() }

// Weekday is the day of the week.
func (d Date) Weekday() time.Weekday { return time.Weekday(d % 7) }

// String is "2027-03-01"; empty for no date.
func (d Date) String() string {
	if d.IsZero() {
		return ""
	}
	return d.Time().Format(time.DateOnly)
}

// MarshalText writes what String gives.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what Parse reads, and an empty text as no date.
func (d *Date) UnmarshalText(text []byte) (err error) {
	if *d = 0; len(text) > 0 {
		*d, err = Parse(string(text))
	}
	return err
}

// Earlier is the earlier of two dates, either of which may be no date.
func Earlier(a, b Date) Date {
	if a.IsZero() || !b.IsZero() && b < a {
		return b
	}
	return a
}

// Period is a run of days, with both ends.
type Period struct{ First, Last Date }

// String is "2027-03-01..2027-03-12", or one date.
func (p Period) String() string {
	if p.First == p.Last {
		return p.First.String()
	}
	return p.First.String() + ".." + p.Last.String()
}

// Week is the set of weekdays on which people work.
type Week uint8

// MondayToFriday is the week of a plan that names none.
const MondayToFriday Week = 0b0111110

// Has reports whether people work on this weekday.
func (w Week) Has(day time.Weekday) bool { return w&(1<<day) != 0 }

// With adds a weekday.
func (w Week) With(day time.Weekday) Week { return w | 1<<day }

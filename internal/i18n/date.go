package i18n

import (
	"strings"
	"time"
)

// When words a moment in the zone of now: today's and yesterday's by those
// words, others by their date.
func When(moment, now time.Time) string {
	moment = moment.In(now.Location())
	clock := moment.Format("15:04")
	switch {
	case sameDay(moment, now):
		return T("date.today", "Time", clock)
	case sameDay(moment, now.AddDate(0, 0, -1)):
		return T("date.yesterday", "Time", clock)
	}
	month := strings.Fields(T("date.months"))[moment.Month()-1]
	return T("date.full", "Day", moment.Day(), "Month", month, "Year", moment.Year(), "Time", clock)
}

func sameDay(a, b time.Time) bool {
	return a.Year() == b.Year() && a.YearDay() == b.YearDay()
}

package calendar

import (
	"cmp"
	"slices"
	"sort"
	"time"
)

// lastDate is as far as Workdays counts.
var lastDate = On(9999, time.December, 31)

// Workdays numbers the working days from a first day on, which is 0 if it is one.
type Workdays struct {
	first    Date
	perWeek  [8]int // how many of the first n weekdays are worked, from Sunday on
	holidays []Period
	lost     []int // the working days that the holidays before each one take
	base     int
}

// NewWorkdays takes a week with at least one day, and holidays in any order.
func NewWorkdays(first Date, week Week, holidays []Period) *Workdays {
	w := &Workdays{first: first, holidays: Merge(holidays), lost: []int{0}}
	for day := time.Sunday; day <= time.Saturday; day++ {
		if w.perWeek[day+1] = w.perWeek[day]; week.Has(day) {
			w.perWeek[day+1]++
		}
	}
	for i, holiday := range w.holidays {
		w.lost = append(w.lost, w.lost[i]+w.weekdaysBefore(holiday.Last+1)-w.weekdaysBefore(holiday.First))
	}
	w.base = w.Number(first)
	return w
}

// Merge sorts periods, and joins those that overlap or touch.
func Merge(periods []Period) (merged []Period) {
	for _, period := range slices.SortedFunc(slices.Values(periods), func(a, b Period) int { return cmp.Compare(a.First, b.First) }) {
		if last := len(merged) - 1; last >= 0 && period.First <= merged[last].Last+1 {
			merged[last].Last = max(merged[last].Last, period.Last)
		} else {
			merged = append(merged, period)
		}
	}
	return merged
}

func (w *Workdays) weekdaysBefore(d Date) int { return int(d/7)*w.perWeek[7] + w.perWeek[d%7] }

// Number is that of the first working day on or after a date; negative before the first day.
func (w *Workdays) Number(d Date) int {
	over := sort.Search(len(w.holidays), func(i int) bool { return w.holidays[i].Last >= d })
	if over < len(w.holidays) {
		d = min(d, w.holidays[over].First)
	}
	return w.weekdaysBefore(d) - w.lost[over] - w.base
}

// Date is the working day with a number from 0 on.
func (w *Workdays) Date(number int) Date {
	return w.first.Add(sort.Search(int(lastDate-w.first), func(days int) bool { return w.Number(w.first.Add(days+1)) > number }))
}

// Has reports whether a date is a working day.
func (w *Workdays) Has(d Date) bool { return w.Number(d+1) > w.Number(d) }

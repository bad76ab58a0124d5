package calendar

import (
	"errors"
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"2027-03-01": "2027-03-01", "1.3.2027": "2027-03-01", "01.03.2027": "2027-03-01",
		"2027-3-1": "2027-03-01", "29.2.2028": "2028-02-29", "1969-12-31": "1969-12-31",
	} {
		if got, err := Parse(text); err != nil || got.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]error{
		"": ErrSpelling, "soon": ErrSpelling, "1.3.27": ErrSpelling, "2027-03": ErrSpelling, "2027-03-01x": ErrSpelling,
		"2027-02-29": ErrNoSuchDay, "1.13.2027": ErrNoSuchDay, "0027-03-01": ErrNoSuchDay,
	} {
		if _, err := Parse(text); !errors.Is(err, want) {
			t.Errorf("Parse(%q) gives %v, want %v", text, err, want)
		}
	}
}

func TestDatesAgreeWithTheTimePackage(t *testing.T) {
	lateInAuckland := time.Date(1965, 1, 1, 23, 30, 0, 0, time.FixedZone("", 13*60*60))
	first := Of(lateInAuckland)
	for days := 0; days < 40000; days += 97 {
		moment, date := lateInAuckland.AddDate(0, 0, days), first.Add(days)
		if date.String() != moment.Format(time.DateOnly) || date.Weekday() != moment.Weekday() {
			t.Fatalf("%v is %v, a %v", moment, date, date.Weekday())
		}
	}
}

func TestWorkdaysAgreeWithCountingDayByDay(t *testing.T) {
	saturday := On(2027, time.January, 2)
	holidays := []Period{{saturday + 20, saturday + 25}, {saturday - 3, saturday + 2}, {saturday + 22, saturday + 23}, {saturday + 26, saturday + 26}}
	for week := Week(1); week < 1<<7; week++ {
		days, number := NewWorkdays(saturday, week, holidays), 0
		for date := saturday; date < saturday+60; date++ {
			works := week.Has(date.Weekday()) && date > saturday+2 && (date < saturday+20 || date > saturday+26)
			if days.Number(date) != number || days.Has(date) != works || works && days.Date(number) != date {
				t.Fatalf("week %07b: %v is day %d, want %d", week, date, days.Number(date), number)
			}
			if works {
				number++
			}
		}
	}
}

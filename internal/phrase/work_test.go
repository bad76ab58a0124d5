package phrase

import (
	"testing"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
)

func TestADateWithoutAYearLiesAheadOrJustBehind(t *testing.T) {
	today := calendar.On(2027, 11, 20)
	for typed, want := range map[string]string{
		"2027-03-31": "2027-03-31", " 1.3.2026 ": "2026-03-01",
		"24.12.": "2027-12-24", "15.1": "2028-01-15", "01.11.": "2027-11-01", "29.2.": "2028-02-29",
		"5 jan": "2028-01-05", "5 Jan 2030": "2030-01-05", "30 Oct": "2027-10-30",
		"": "", "soon": "", "31.2.": "", "3/4": "", "12": "",
	} {
		if got, ok := ReadDate(typed, today); got.String() != want || ok != (want != "") {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

func TestEveryLanguageReadsTheDatesThatItWrites(t *testing.T) {
	t.Cleanup(func() { i18n.Use("en") })
	today := calendar.On(2027, 1, 1)
	for _, language := range i18n.Languages {
		i18n.Use(language.Code)
		for date := today; date < today.Add(300); date += 29 {
			if got, _ := ReadDate(Date(date, today), today); got != date {
				t.Errorf("%s reads %q as %s", language.Code, Date(date, today), got)
			}
		}
	}
}

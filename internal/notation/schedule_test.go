package notation

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/calendar"
	"werkbaum/internal/plain"
)

func TestWhatCannotBeReadIsNamedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"A &days.2.5 &start.1.3.2027 &due.2027-03-31 &due &days": "",
		"A &due.soon":                        "1 badDate &due.soon date",
		"A &start.2027-02-30":                "1 badDate &start.2027-02-30 noSuchDay",
		"A &days.1e3":                        "1 badDate &days.1e3 days",
		"A &days.2,5":                        "1 badDate &days.2,5 days",
		"A &days.2 &days.3":                  "1 badDate &days.3 twice",
		"A &start.2.3.2027 &due.1.3.2027":    "1 badDate &due.2027-03-01 backwards",
		"A %%! team: none\n%%!!! mind this":  "",
		"\ufeffA\r\n  %%! teem: 3":           "2 badSetting teem: 3 name",
		"%%! days: S 1, Q 2\n%%! week: Mo-X": "1 badSetting Q 2 size; 2 badSetting Mo-X week",
		"%%! capacity: @a 0%\n%%! team: 0":   "1 badSetting @a 0% capacity; 2 badSetting 0 team",
		"%%! away: 2.1.2027..1.1.2027":       "1 badSetting 2.1.2027..1.1.2027 backwards",
	} {
		var got []string
		for _, w := range Parse(text).Warnings {
			got = append(got, fmt.Sprintf("%d %s %s %s", w.Line, w.Code, w.Subject, w.Cause))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

var everySetting = []string{
	"%%! days: XS 0.5, S 1, M 3", "%%! week: Mon-Thu, Sun", "%%! capacity: @anna 50%, @ben 80%",
	"%%! away: @anna 2027-03-01..2027-03-12, 2027-04-02", "%%! team: 3",
}

func TestSettingsAreWrittenAsTheyAreRead(t *testing.T) {
	s := Parse(strings.Join(everySetting, "\n")).Settings
	if got := s.Lines(); !slices.Equal(got, everySetting) {
		t.Errorf("got %q", got)
	}
	if s.DaysOf(SizeXS) != 0.5 || s.DaysOf(SizeXL) != 16 || s.CapacityOf("ben") != 80 || s.Away[1].Person != "" {
		t.Errorf("read as %+v", s)
	}
}

func TestSetSettingsKeepsWhatItDoesNotChange(t *testing.T) {
	const text = "%%! week: mo-fr\r\n%%! days: S 1, Q 2 %% agreed\r\nA\r\n%%! away: 1.1.2027 %% new year\r\n"
	want := Settings{Week: calendar.MondayToFriday, Team: 2}
	want.Days[SizeM] = 3
	got := plain.Apply(text, SetSettings(text, want))
	if got != "%%! team: 2\r\n%%! week: mo-fr\r\n%%! days: M 3, Q 2 %% agreed\r\nA\r\n%% new year\r\n" {
		t.Errorf("got %q", got)
	}
}

func TestSetSchedule(t *testing.T) {
	due := Schedule{Due: calendar.On(2027, 3, 31)}
	for _, c := range []struct {
		text     string
		schedule Schedule
		want     string
	}{
		{"  - A (S) %% note", Schedule{HasDays: true, Days: 2.5}, "  - A (S) &days.2.5 %% note"},
		{"  - A &due.31.3.2027 &x", due, "  - A &due.31.3.2027 &x"},
		{"  - A &due.soon @ann", due, "  - A &due.2027-03-31 @ann"},
		{"  - A &days.1 &start.1.1.2027 &start.2.1.2027", Schedule{}, "  - A"},
	} {
		text := "Root\n" + c.text + "\n"
		line := LineAt(text, len("Root\n"))
		edits, err := line.SetSchedule(c.schedule)
		if got := plain.Apply(text, edits); err != nil || got != "Root\n"+c.want+"\n" {
			t.Errorf("%q becomes %q, %v", c.text, got, err)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(strings.Join(everySetting, "\n"), "%%! team: 2, x\nA &days.1")
	f.Fuzz(func(t *testing.T, source, text string) {
		want := Parse(source).Settings
		edited := Parse(plain.Apply(text, SetSettings(text, want)))
		if !reflect.DeepEqual(edited.Settings.Lines(), want.Lines()) || len(edited.Nodes) != len(Parse(text).Nodes) {
			t.Errorf("got %q, want %q", edited.Settings.Lines(), want.Lines())
		}
	})
}

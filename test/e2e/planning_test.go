package e2e

import (
	"strings"
	"testing"
)

const meeting = `Move
  - [ ] Rack (S) @ben :#lease
  - [ ] Printers (XS) @ben
  - [~] #lease: Lease (S) @ann
`

func TestBensNextTaskIsFoundAndTickedByKeyboard(t *testing.T) {
	w := openOn(start(t), "Move", meeting)
	w.Press("ctrl+6", "ctrl+l")
	w.Type("ben\n")
	w.Press("F6", "Home", "ctrl+k", "F6")
	w.WaitText(strings.Replace(meeting, "[ ] Printers", "[x] Printers", 1))
}

func TestTheTimelineFollowsThePlansSettings(t *testing.T) {
	d := start(t)
	w := openOn(d, "Move", meeting)
	w.Press("ctrl+7")
	w.Command("Plan Settings")
	w.Type("3\n")
	d.WaitStored("Move", "%%! days: XS 3\n"+meeting)
	if out := d.Run("", "forecast", "--doc", "Move", "--today", "2027-03-01"); !strings.Contains(out, "7 days of work left\nEnds 5 Mar") {
		t.Errorf("the forecast is\n%s", out)
	}
}

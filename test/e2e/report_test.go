package e2e

import (
	"strings"
	"testing"
)

func TestTheWeeksChangesAreComparedAndReported(t *testing.T) {
	d := start(t)
	w := openOn(d, "Move", meeting)
	d.Run("", "docs", "snapshot", "Move", "--name", "Week 12")
	w.Press("ctrl+Home", "Down", "Down", "ctrl+k")
	d.WaitStored("Move", strings.Replace(meeting, "[ ] Printers", "[x] Printers", 1))
	w.Command("Compare With")
	w.Type("week 12\n")
	d.Wait("the report on the clipboard", func() bool { // again, if the comparison had not begun
		w.Command("Status Report")
		w.Press("shift+Tab", "shift+Tab", "Return")
		return strings.Contains(d.Clipboard("UTF8_STRING"), "Since “Week 12”")
	})
	if report := d.Clipboard("UTF8_STRING"); !strings.Contains(report, "## Finished\n\n- Printers\n") {
		t.Errorf("the report is\n%s", report)
	}
}

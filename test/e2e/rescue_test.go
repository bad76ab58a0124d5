package e2e

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"werkbaum/internal/store/storetest"
	"werkbaum/test/desktop"
)

func TestUnsavedTextIsRescuedOnEveryWayOutAndOffered(t *testing.T) {
	for name, end := range map[string]func(*desktop.Desktop, *desktop.Window){
		"SIGTERM":      func(_ *desktop.Desktop, w *desktop.Window) { w.Signal(syscall.SIGTERM) },
		"SIGHUP":       func(_ *desktop.Desktop, w *desktop.Window) { w.Signal(syscall.SIGHUP) },
		"lost display": func(d *desktop.Desktop, _ *desktop.Window) { d.RestartDisplay() },
	} {
		t.Run(name, func(t *testing.T) {
			d := start(t)
			id := d.NewDocument("Plan", "Roof")
			w := d.OpenWith(d.Command("sh", "-c", `exec "$0" --doc Plan 2>/dev/null`, d.Program)) // it may say why it ends
			w.WaitTitle("Plan")
			release := storetest.Hold(t, filepath.Join(d.Profile, "docs", id+".db"))
			w.Press("ctrl+End")
			w.Type(" tiles")
			w.WaitTitle("Plan (not saved)")
			end(d, w)
			w.WaitEnd()
			release()

			w = d.Open()
			d.Wait("the offer to be taken", func() bool {
				w.Press("F9", "Return")
				return w.Title() == "Recovered — Werkbaum"
			})
			// A Return too many may have reached the text.
			if text := d.Run("", "docs", "cat", "Recovered"); strings.TrimSpace(text) != "Roof tiles" {
				t.Errorf("got %q", text)
			}
		})
	}
}

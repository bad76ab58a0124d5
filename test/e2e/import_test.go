package e2e

import (
	"path/filepath"
	"testing"
)

func TestAnotherProgramsFileBecomesADocumentAndStaysAsItIs(t *testing.T) {
	const notes, plan = "# Garden\n* [x] Fence\n", "Garden\n  - [x] Fence\n"
	d := start(t)
	path := writeFile(t, d, "notes.md", notes)
	w := d.Open(path)
	w.Press("Return")
	w.WaitTitle("Garden")
	w.Press("ctrl+s")
	w.Type("copy\n")
	d.Wait("the copy", func() bool { return w.Title() != "Garden — Werkbaum" })
	if got := d.Run("", "export", filepath.Join(d.Home, "copy.werkbaum"), "--format", "md"); got != "# Garden\n\n- [x] Fence\n" {
		t.Errorf("%q was saved as %q", plan, got)
	}
	waitFile(d, path, notes)
}

func TestAPlainPasteOffersAnOutline(t *testing.T) {
	d := start(t)
	w := openOn(d, "Plan", "Move")
	d.SetClipboard("•\tPaint\no\tBuy paint")
	w.Press("ctrl+End", "ctrl+v")
	d.WaitStored("Plan", "Move•\tPaint\no\tBuy paint")
	w.Press("F9", "Return", "Return")
	d.WaitStored("Plan", "Move\n  - Paint\n    - Buy paint")
	w.Press("ctrl+z")
	w.WaitText("Move")
}

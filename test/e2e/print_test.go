package e2e

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/godbus/dbus/v5"

	"werkbaum/test/expect"
)

// printer stands in for a desktop's print dialog.
type printer struct {
	bus     *dbus.Conn
	printed chan []byte
}

func (p *printer) Print(_, _ string, fd dbus.UnixFD, _ map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
	const handle = portalPath + "/request/1"
	file := os.NewFile(uintptr(fd), "pdf")
	defer file.Close()
	pdf, _ := io.ReadAll(file) // the test sees what is missing
	p.printed <- pdf
	if err := p.bus.Emit(handle, "org.freedesktop.portal.Request.Response", uint32(0), map[string]any{}); err != nil {
		return "", dbus.MakeFailedError(err)
	}
	return handle, nil
}

func TestPrintGoesToTheDesktopsDialog(t *testing.T) {
	d := start(t)
	d.Env = append(d.Env, "TMPDIR="+d.Home)
	p := &printer{bus: startPortal(t, d).bus, printed: make(chan []byte, 1)}
	expect.NoError(t, p.bus.Export(p, portalPath, "org.freedesktop.portal.Print"))
	openOn(d, "Plan", "Roof").Command("Print")
	d.Wait("the print job", func() bool { return len(p.printed) > 0 })
	if pdf := <-p.printed; !bytes.HasPrefix(pdf, []byte("%PDF")) {
		t.Errorf("it got %.20q", pdf)
	}
	d.Wait("the file to go", func() bool {
		left, _ := filepath.Glob(filepath.Join(d.Home, "werkbaum-print-*"))
		return len(left) == 0
	})
}

func TestWithoutADialogPrintGoesToTheViewer(t *testing.T) {
	d := start(t)
	expect.NoError(t, os.Chmod(writeFile(t, d, "xdg-open", "#!/bin/sh\nhead -c 4 \"${1#file://}\" >\"$HOME/opened\"\n"), 0o700))
	d.Env = append(d.Env, "PATH="+d.Home+":"+os.Getenv("PATH"), "TMPDIR="+d.Home)
	openOn(d, "Plan", "Roof").Command("Print")
	waitFile(d, filepath.Join(d.Home, "opened"), "%PDF")
}

package e2e

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/store/storetest"
	"werkbaum/test/desktop"
)

func TestAFileIsSavedAsItWasAndFollowsOutsideChanges(t *testing.T) {
	d := start(t)
	path := writeFile(t, d, "roof.werkbaum", "\ufeffRoof\r\n  - Tiles")
	w := d.Open(path)
	w.Press("ctrl+End")
	w.Type("\nGutter")
	w.Press("ctrl+s")
	waitFile(d, path, "\ufeffRoof\r\n  - Tiles\r\n  - Gutter")

	writeFile(t, d, "roof.werkbaum", "Pulled")
	w.WaitText("Pulled")
}

func TestAnOutsideChangeOverUnsavedEditsIsTheUsersChoice(t *testing.T) {
	d := start(t)
	path := writeFile(t, d, "roof.werkbaum", "Roof")
	w := d.Open(path)
	w.Press("ctrl+End")
	w.Type(" of slate")
	const name = "roof.werkbaum"
	w.WaitTitle(name + " (modified)")
	d.WaitStored(name, "Roof of slate")
	w.Quit()

	writeFile(t, d, "roof.werkbaum", "Roof of straw")
	w = d.Open()
	w.Press("ctrl+s")
	w.WaitText("Roof of slate")
	waitFile(d, path, "Roof of straw")
	w.Press("F9", "Return", "Tab", "Tab", "Return") // Compare and Choose, Keep Mine
	waitVersion(t, d, name, "Roof of straw")
	w.Press("ctrl+s")
	waitFile(d, path, "Roof of slate")
}

func TestTheFileDialogsOpenAndSave(t *testing.T) {
	d := start(t)
	other := writeFile(t, d, "other.werkbaum", "Precious")
	w := openOn(d, "Plan", "Roof")
	w.Press("ctrl+shift+s")
	w.Type("copy\n")
	waitFile(d, filepath.Join(d.Home, "copy.werkbaum"), "Roof")
	d.Wait("the file to be in front", func() bool { return strings.HasPrefix(w.Title(), "copy") })

	w.Press("ctrl+o")
	w.Type(other + "\n")
	d.Wait("the file to be in front", func() bool { return strings.HasPrefix(w.Title(), "other") })
	w.WaitText("Precious")
}

func TestAnAddressOpensFromTheMenu(t *testing.T) {
	d := start(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "roof.txt", time.Time{}, strings.NewReader("Published roof"))
	}))
	defer server.Close()
	w := d.Open()
	w.Press("ctrl+shift+o")
	w.Type(server.URL + "/roof.werkbaum\n")
	d.Wait("the address to be in front", func() bool { return strings.HasPrefix(w.Title(), "roof") })
	w.WaitText("Published roof")
}

func TestExportsAndTheClipboard(t *testing.T) {
	d := start(t)
	w := openOn(d, "Plan", "Roof\n  - Tiles")
	w.Command("Export")
	w.Press("Return", "Return")
	d.Wait("the picture", func() bool {
		svg, _ := os.ReadFile(filepath.Join(d.Home, "Plan.svg")) // it may be yet to come
		return bytes.Contains(svg, []byte(">Tiles<"))
	})
	w.Press("ctrl+shift+c")
	d.Wait("a PNG on the clipboard", func() bool { return strings.HasPrefix(d.Clipboard("image/png"), "\x89PNG") })
}

func TestAFullDiskWarnsUntilThereIsRoom(t *testing.T) {
	storetest.OnSmallDisk(t, 8<<20, func(disk storetest.Disk) {
		d := desktop.Start(t, program)
		d.Env = append(d.Env, "WERKBAUM_PROFILE="+filepath.Join(disk.Dir, "profile"))
		d.NewDocument("Other", "Garden")
		w := openOn(d, "Plan", "Roof\n")
		disk.Fill()
		more := strings.Repeat("%% more than the file has room for\n", 8000)
		d.SetClipboard(more)
		w.Press("ctrl+v")
		w.WaitTitle("Plan (not saved)")
		d.WaitStored("Plan", "Roof\n")
		disk.Free()
		w.WaitTitle("Plan")
		d.WaitStored("Plan", "Roof\n"+more)
		d.WaitStored("Other", "Garden")
	})
}

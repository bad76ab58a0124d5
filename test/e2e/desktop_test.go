package e2e

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"werkbaum/test/expect"
)

const portalChooser = "org.freedesktop.portal.FileChooser"

// chooser stands in for a desktop's file chooser, and answers with one path.
type chooser struct {
	bus   *dbus.Conn
	path  string
	asked chan map[string]dbus.Variant
}

func (c *chooser) SaveFile(_, _ string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
	const handle = portalPath + "/request/1"
	c.asked <- options
	address := url.URL{Scheme: "file", Path: c.path}
	if err := c.bus.Emit(handle, "org.freedesktop.portal.Request.Response", uint32(0), map[string]any{"uris": []string{address.String()}}); err != nil {
		return "", dbus.MakeFailedError(err)
	}
	return handle, nil
}

// Get answers for the chooser's one property, its version.
func (*chooser) Get(_, _ string) (dbus.Variant, *dbus.Error) { return dbus.MakeVariant(uint32(3)), nil }

func TestTheDesktopsFileChooserIsUsed(t *testing.T) {
	d := start(t)
	c := &chooser{bus: startPortal(t, d).bus, path: filepath.Join(d.Home, "my röof"), asked: make(chan map[string]dbus.Variant, 1)}
	expect.NoError(t, c.bus.Export(c, portalPath, portalChooser))
	expect.NoError(t, c.bus.Export(c, portalPath, "org.freedesktop.DBus.Properties"))
	w := openOn(d, "Plan", "Roof")
	w.Press("ctrl+shift+s")
	waitFile(d, c.path+".werkbaum", "Roof")
	if options := <-c.asked; options["current_name"].Value() != "Plan.werkbaum" || !strings.Contains(options["filters"].String(), `"*.werkbaum"`) {
		t.Errorf("it was asked with %v", options)
	}
}

func TestOurOwnChooserMakesAFolder(t *testing.T) {
	d := start(t)
	w := openOn(d, "Plan", "Roof")
	w.Press("ctrl+shift+s", "ctrl+shift+n")
	w.Type("Plans\n")
	d.Wait("the file in the new folder", func() bool {
		_, err := os.Stat(filepath.Join(d.Home, "Plans", "Plan.werkbaum"))
		if err != nil {
			w.Press("Return")
		}
		return err == nil
	})
}

func TestTheDesktopsScaleIsFollowed(t *testing.T) {
	d := start(t)
	d.Env = slices.DeleteFunc(d.Env, func(setting string) bool { return strings.HasPrefix(setting, "FYNE_SCALE=") })
	writeFile(t, d, ".Xdefaults", "Xft.dpi: 144\n") // read where the desktop has put nothing on the X server
	w := d.Open()
	d.WaitFor("the width", "1860", func() string { return fmt.Sprint(w.Screenshot().Bounds().Dx()) })
}

func TestHelpLeadsToTheManualOnTheDisk(t *testing.T) {
	d := start(t)
	expect.NoError(t, os.Chmod(writeFile(t, d, "xdg-open", "#!/bin/sh\ngrep -o '<title>.*</title>' \"${1#file://}\" >\"$HOME/opened\"\n"), 0o700))
	d.Env = append(d.Env, "PATH="+d.Home+":"+os.Getenv("PATH"))
	openOn(d, "Plan", "Roof").Command("Manual")
	d.Wait("a page in the browser", func() bool {
		title, _ := os.ReadFile(filepath.Join(d.Home, "opened")) // it is not there at first
		return strings.Contains(string(title), "— Werkbaum")
	})
}

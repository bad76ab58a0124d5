package e2e

import (
	"fmt"
	"image/color"
	"sync/atomic"
	"testing"

	"github.com/godbus/dbus/v5"

	"werkbaum/test/desktop"
	"werkbaum/test/expect"
)

const (
	portalPath     = "/org/freedesktop/portal/desktop"
	portalSettings = "org.freedesktop.portal.Settings"
)

// portal stands in for a desktop's settings, on a real bus.
type portal struct {
	bus    *dbus.Conn
	scheme atomic.Uint32 // 0 for no preference, 1 for dark, 2 for light
}

func startPortal(t *testing.T, d *desktop.Desktop) *portal {
	t.Helper()
	config := writeFile(t, d, "bus.conf", `<busconfig><listen>unix:tmpdir=/tmp</listen>
		<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`)
	_, address := d.SpawnServer(d.Command("dbus-daemon", "--nofork", "--print-address", "--config-file", config))
	d.Env = append(d.Env, "DBUS_SESSION_BUS_ADDRESS="+address)
	bus, err := dbus.Connect(address)
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, bus.Close()) })
	p := &portal{bus: bus}
	expect.NoError(t, bus.Export(p, portalPath, portalSettings))
	_, err = bus.RequestName("org.freedesktop.portal.Desktop", 0)
	expect.NoError(t, err)
	return p
}

// Read wraps its answer twice, as the real one does.
func (p *portal) Read(_, _ string) (dbus.Variant, *dbus.Error) {
	return dbus.MakeVariant(dbus.MakeVariant(p.scheme.Load())), nil
}

func (p *portal) set(scheme uint32) error {
	p.scheme.Store(scheme)
	return p.bus.Emit(portalPath, portalSettings+".SettingChanged", "org.freedesktop.appearance", "color-scheme", dbus.MakeVariant(scheme))
}

// waitLook waits until the corner of the menu bar is "light" or "dark".
func waitLook(d *desktop.Desktop, w *desktop.Window, want string) {
	d.WaitFor("the look", want, func() string {
		switch grey := color.GrayModel.Convert(w.Screenshot().At(1, 1)).(color.Gray).Y; {
		case grey > 0xE0:
			return "light"
		case grey > 0x10 && grey < 0x40: // black is a window that is not painted yet
			return "dark"
		default:
			return fmt.Sprint("grey ", grey)
		}
	})
}

func TestLightAndDarkFollowTheSystemUnlessChosen(t *testing.T) {
	d := start(t)
	settings := startPortal(t, d)
	expect.NoError(t, settings.set(1))
	w := openOn(d, "Plan", "Roof")
	waitLook(d, w, "dark")
	expect.NoError(t, settings.set(0))
	waitLook(d, w, "light")

	w.Command("Appearance: Dark")
	waitLook(d, w, "dark")
	w.Command("Appearance: Follow the System")
	waitLook(d, w, "light")
}

func TestWithoutAPreferenceTheWindowIsLight(t *testing.T) {
	d := start(t)
	waitLook(d, d.Open(), "light")
}

//go:build cgo

package native

import (
	"context"
	"errors"
	"os"
	"runtime"

	"github.com/godbus/dbus/v5"
)

// print is a ui.Printer. Given no token of an earlier dialog, the portal shows one.
// Any answer, also Cancel, ends the matter.
func (c *chooser) print(title string, pdf *os.File) error {
	if runtime.GOOS != "linux" {
		return errors.ErrUnsupported
	}
	_, err := c.ask(context.Background(), "org.freedesktop.portal.Print.Print", title, dbus.UnixFD(pdf.Fd()), map[string]any{})
	return err
}

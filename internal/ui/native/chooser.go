//go:build cgo

package native

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"runtime"
	"strings"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"github.com/godbus/dbus/v5"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/filedialog"
)

const portalChooser = "org.freedesktop.portal.FileChooser"

// chooser is the desktop's own file chooser and print dialog, through the portal.
type chooser struct {
	available atomic.Bool
	parent    atomic.Uintptr // the X11 window that it stands above
}

// findChooser asks in the background, since a desktop may first have to start its portal.
func findChooser() *chooser {
	c := &chooser{}
	if runtime.GOOS != "linux" {
		return c
	}
	go func() {
		const withFolders = 3 // the first version that can choose one
		bus, err := connectBus()
		if err != nil {
			return
		}
		defer bus.Close()
		var version uint32
		err = portalOn(bus).StoreProperty(portalChooser+".version", &version)
		c.available.Store(err == nil && version >= withFolders)
	}()
	return c
}

// standAbove names the window that the chooser belongs to.
func (c *chooser) standAbove(window fyne.Window) {
	if native, ok := window.(driver.NativeWindow); ok {
		native.RunNative(func(context any) {
			if x11, ok := context.(driver.X11WindowContext); ok {
				c.parent.Store(x11.WindowHandle)
			}
		})
	}
}

// Available implements filedialog.System.
func (c *chooser) Available() bool { return c.available.Load() }

// Choose implements filedialog.System.
func (c *chooser) Choose(ctx context.Context, request filedialog.Request) (path string, err error) {
	method, options := portalCall(request)
	answer, err := c.ask(ctx, portalChooser+"."+method, request.Title, options)
	if answer == nil {
		return "", err
	}
	return chosenPath(answer)
}

// ask opens a dialog of the portal above the window. The answer is nil if ctx ends first.
func (c *chooser) ask(ctx context.Context, method string, args ...any) (answer *dbus.Signal, err error) {
	const portalRequest = "org.freedesktop.portal.Request"
	bus, err := connectBus()
	if err != nil {
		return nil, err
	}
	// Leaving the bus also takes away a chooser that is still open.
	defer bus.Close()
	// The answer may come before the call returns, so the listening starts first.
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	if err := bus.AddMatchSignal(dbus.WithMatchInterface(portalRequest), dbus.WithMatchMember("Response")); err != nil {
		return nil, err
	}
	parent := ""
	if window := c.parent.Load(); window != 0 {
		parent = fmt.Sprintf("x11:%x", window)
	}
	var handle dbus.ObjectPath
	if err := portalOn(bus).CallWithContext(ctx, method, 0, append([]any{parent}, args...)...).Store(&handle); err != nil {
		return nil, err
	}
	for {
		select {
		case <-ctx.Done():
			return nil, nil
		case signal, connected := <-signals:
			if !connected {
				return nil, dbus.ErrClosed
			}
			if signal.Path == handle {
				return signal, nil
			}
		}
	}
}

func portalCall(request filedialog.Request) (method string, options map[string]any) {
	type pattern struct {
		IsMIME uint32
		Glob   string
	}
	type filter struct {
		Name     string
		Patterns []pattern
	}
	options = map[string]any{"accept_label": request.Accept, "current_folder": []byte(request.Dir + "\x00")}
	if len(request.Endings) > 0 {
		fitting := filter{Name: request.FilterName()}
		for _, ending := range request.Endings {
			fitting.Patterns = append(fitting.Patterns, pattern{Glob: "*" + ending}, pattern{Glob: "*" + strings.ToUpper(ending)})
		}
		options["filters"] = []filter{fitting, {i18n.T("file.allFiles"), []pattern{{Glob: "*"}}}}
	}
	if request.Purpose == filedialog.Write || request.Purpose == filedialog.Export {
		options["current_name"] = request.Name
		return "SaveFile", options
	}
	options["directory"] = request.Purpose == filedialog.Folder
	return "OpenFile", options
}

// chosenPath reads the portal's answer. Any code but 0 says that the chooser was closed.
func chosenPath(answer *dbus.Signal) (string, error) {
	var code uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(answer.Body, &code, &results); err != nil || code != 0 {
		return "", err
	}
	if uris, _ := results["uris"].Value().([]string); len(uris) > 0 {
		if address, err := url.Parse(uris[0]); err == nil && address.Scheme == "file" {
			return address.Path, nil
		}
	}
	return "", errors.New("the file chooser gave no local file")
}

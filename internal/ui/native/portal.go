//go:build cgo

package native

import (
	"errors"
	"time"

	"github.com/godbus/dbus/v5"

	"werkbaum/internal/ui/kit"
)

const (
	portalSettings   = "org.freedesktop.portal.Settings"
	appearanceSpace  = "org.freedesktop.appearance"
	colorSchemeKey   = "color-scheme"
	prefersDark      = 1
	firstAnswerLimit = 200 * time.Millisecond
)

// watchPortal asks a Linux desktop whether it is dark, and calls changed from
// another goroutine when that changes. Fyne would draw a dark frame before it
// has the answer, and stay dark where there is none.
func watchPortal(changed func(kit.Appearance)) (now kit.Appearance) {
	answers := make(chan kit.Appearance)
	go func() {
		defer close(answers)
		_ = readPortal(answers) // a desktop without a portal has no preference
	}()
	now = kit.AlwaysLight
	select {
	case first, answered := <-answers:
		if answered {
			now = first
		}
	case <-time.After(firstAnswerLimit):
	}
	go func(last kit.Appearance) {
		for answer := range answers {
			if answer != last {
				last = answer
				changed(answer)
			}
		}
	}(now)
	return now
}

func readPortal(answers chan<- kit.Appearance) error {
	bus, err := connectBus()
	if err != nil {
		return err
	}
	defer bus.Close()
	changes := make(chan *dbus.Signal, 1)
	bus.Signal(changes)
	err = bus.AddMatchSignal(dbus.WithMatchInterface(portalSettings), dbus.WithMatchArg(0, appearanceSpace), dbus.WithMatchArg(1, colorSchemeKey))
	if err != nil {
		return err
	}
	portal := portalOn(bus)
	for connected := true; connected; _, connected = <-changes {
		var scheme uint32
		if err := portal.Call(portalSettings+".Read", 0, appearanceSpace, colorSchemeKey).Store(&scheme); err != nil {
			return err
		}
		if scheme == prefersDark {
			answers <- kit.AlwaysDark
		} else {
			answers <- kit.AlwaysLight
		}
	}
	return nil
}

// connectBus differs from the usual way, which would start a bus where there is none and leave it running.
func connectBus() (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return nil, err
	}
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err != nil {
		return nil, errors.Join(err, bus.Close())
	}
	return bus, nil
}

func portalOn(bus *dbus.Conn) dbus.BusObject {
	return bus.Object("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop")
}

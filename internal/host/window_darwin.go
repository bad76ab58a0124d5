package host

import "errors"

// Window is another process's window.
type Window uintptr

// WindowOf finds none: macOS lets a program raise another only through AppKit.
func WindowOf(int) (_ Window, found bool) { return 0, false }

// Raise is never called, since no window is found.
func (Window) Raise() error { return errors.ErrUnsupported }

//go:build cgo && linux && !wayland

package native

/*
#cgo LDFLAGS: -lX11
#include <X11/Xlib.h>

extern int werkbaumDisplayLost(Display *);
*/
import "C"

import "golang.org/x/sys/unix"

// catchLostDisplay takes the place of Xlib's own handler, which ends the
// process at once when the X server goes away.
func catchLostDisplay() { C.XSetIOErrorHandler(C.XIOErrorHandler(C.werkbaumDisplayLost)) }

// werkbaumDisplayLost must not return. The panic leaves Xlib and Fyne, and Run catches it.
//
//export werkbaumDisplayLost
func werkbaumDisplayLost(*C.Display) C.int {
	displayLost.Store(true)
	if unix.Gettid() != unix.Getpid() {
		select {} // The UI thread comes here too, with its next frame.
	}
	panic(errDisplayLost)
}

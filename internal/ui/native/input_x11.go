//go:build cgo && linux && !wayland

package native

/*
#include <X11/Xlib.h>

static int connection(void *display) { return ConnectionNumber((Display *)display); }
*/
import "C"

import (
	"errors"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/sys/unix"
)

// hastenInput has input handled as it arrives. Fyne looks for it only just
// before it draws, 60 times a second. A key would thus wait up to 17 ms to be
// stored, and its diagram would always miss the frame that shows the character.
func hastenInput(post func(func())) {
	socket := []unix.PollFd{{Fd: int32(C.connection(unsafe.Pointer(glfw.GetX11Display()))), Events: unix.POLLIN}}
	handled := make(chan struct{}, 1)
	handle := func() {
		// While Fyne shuts down, it runs this on the caller's thread, and GLFW is gone.
		if unix.Gettid() == unix.Getpid() {
			glfw.PollEvents()
			handled <- struct{}{}
		}
	}
	go func() {
		for {
			_, err := unix.Poll(socket, -1)
			if errors.Is(err, unix.EINTR) {
				continue
			}
			if err != nil || socket[0].Revents != unix.POLLIN {
				return // the display is closed
			}
			post(handle)
			<-handled
		}
	}()
}

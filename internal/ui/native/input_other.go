//go:build cgo && (!linux || wayland)

package native

// hastenInput leaves input to Fyne's tick, since only X11 has a socket to wait on.
func hastenInput(func(func())) {}

func catchLostDisplay() {}

//go:build cgo && (!linux || wayland)

package native

// joinDesktop has nothing to do where Fyne follows the scale, and there is no primary selection.
func joinDesktop() {}

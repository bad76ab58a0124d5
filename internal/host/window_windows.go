package host

import (
	"errors"

	"golang.org/x/sys/windows"
)

// Window is another process's window.
type Window uintptr

var user32 = windows.NewLazySystemDLL("user32.dll")

// WindowOf finds the window of one of this program's processes.
func WindowOf(pid int) (_ Window, found bool) {
	findNext := user32.NewProc("FindWindowExW")
	for window := uintptr(0); ; {
		if window, _, _ = findNext.Call(0, window, 0, 0); window == 0 {
			return 0, false
		}
		var owner uint32
		_, err := windows.GetWindowThreadProcessId(windows.HWND(window), &owner)
		if err == nil && int(owner) == pid && windows.IsWindowVisible(windows.HWND(window)) {
			return Window(window), true
		}
	}
}

// Raise brings the window to the front, which the process that is there may do.
func (w Window) Raise() error {
	if minimised, _, _ := user32.NewProc("IsIconic").Call(uintptr(w)); minimised != 0 {
		_, _, _ = user32.NewProc("ShowWindowAsync").Call(uintptr(w), windows.SW_RESTORE) // Raising tells of a failure.
	}
	if raised, _, _ := user32.NewProc("SetForegroundWindow").Call(uintptr(w)); raised == 0 {
		return errors.New("the system did not bring that window to the front")
	}
	return nil
}

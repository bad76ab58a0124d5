//go:build !windows && !darwin

package host

import (
	"io"
	"os"
	"strings"
	"sync"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// Window is another process's window.
type Window uintptr

// WindowOf finds the window of one of this program's processes on this display.
// It finds none without a window manager that can raise it.
func WindowOf(pid int) (_ Window, found bool) {
	x, err := connect()
	if err != nil {
		return 0, false
	}
	defer x.Close()
	windows := property(x, rootWindow(x), "_NET_CLIENT_LIST")
	for ; len(windows) >= 4; windows = windows[4:] {
		window := xproto.Window(xgb.Get32(windows))
		owner := property(x, window, "_NET_WM_PID")
		// In sandboxes, two processes can have one number.
		if len(owner) == 4 && int(xgb.Get32(owner)) == pid && pid != os.Getpid() && strings.HasPrefix(string(property(x, window, "WM_CLASS")), "werkbaum\x00") {
			return Window(window), true
		}
	}
	return 0, false
}

// Raise brings the window to the front, and gives it the keyboard.
func (w Window) Raise() error {
	x, err := connect()
	if err != nil {
		return err
	}
	defer x.Close()
	const askedByUser = 2 // as from a task bar, which no window manager takes for stealing the focus
	request := xproto.ClientMessageEvent{
		Format: 32, Window: xproto.Window(w), Type: atom(x, "_NET_ACTIVE_WINDOW"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{askedByUser, xproto.TimeCurrentTime, 0, 0, 0}),
	}
	const toManager = xproto.EventMaskSubstructureRedirect | xproto.EventMaskSubstructureNotify
	return xproto.SendEventChecked(x, false, rootWindow(x), toManager, string(request.Bytes())).Check()
}

func rootWindow(x *xgb.Conn) xproto.Window { return xproto.Setup(x).DefaultScreen(x).Root }

func atom(x *xgb.Conn, name string) xproto.Atom {
	reply, err := xproto.InternAtom(x, true, uint16(len(name)), name).Reply()
	if err != nil {
		return xproto.AtomNone
	}
	return reply.Atom
}

// property is empty for a window that has gone meanwhile.
func property(x *xgb.Conn, window xproto.Window, name string) []byte {
	const mostWords = 1 << 14
	reply, err := xproto.GetProperty(x, false, window, atom(x, name), xproto.GetPropertyTypeAny, 0, mostWords).Reply()
	if err != nil {
		return nil
	}
	return reply.Value
}

// silence keeps the library from logging that a display needs no password.
var silence = sync.OnceFunc(func() { xgb.Logger.SetOutput(io.Discard) })

func connect() (*xgb.Conn, error) {
	silence()
	return xgb.NewConn()
}

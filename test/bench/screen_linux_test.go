package bench

import (
	"hash/maphash"
	"image"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/shm"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
	"golang.org/x/sys/unix"
)

const (
	width, height = 1240, 780 // of a new window
	patience      = 20 * time.Second
)

// The inner parts of the two panes, without bars, scroll bars and the minimap.
var (
	textPane    = image.Rect(0, 72, 440, 730)
	diagramPane = image.Rect(490, 130, 1150, 730)
)

type keysym = xproto.Keysym

const backspace keysym = 0xFF08

// screen is a client of the X server that presses keys and looks at one window.
type screen struct {
	b        *testing.B
	x        *xgb.Conn
	root     xproto.Window
	keycodes map[keysym]byte
	segment  shm.Seg
	pixels   []byte
	seed     maphash.Seed

	window  xproto.Window
	damage  damage.Damage
	drawn   chan struct{} // the window has had a frame
	changed chan struct{} // a property of it or of the root window has changed
}

func connect(b *testing.B, display string) *screen {
	xgb.Logger.SetOutput(io.Discard) // it misses an authority file, which Xvfb does not ask for
	x, err := xgb.NewConnDisplay(display)
	must(b, err)
	b.Cleanup(x.Close)
	s := &screen{b: b, x: x, root: xproto.Setup(x).DefaultScreen(x).Root, seed: maphash.MakeSeed()}
	s.drawn, s.changed = make(chan struct{}, 1), make(chan struct{}, 1)
	for _, initialise := range []func(*xgb.Conn) error{xtest.Init, shm.Init, damage.Init} {
		must(b, initialise(x))
	}
	_, err = damage.QueryVersion(x, 1, 1).Reply()
	must(b, err)
	s.readKeyboard()
	s.sharePixels()
	s.watchProperties(s.root)
	go s.listen()
	return s
}

func (s *screen) readKeyboard() {
	setup := xproto.Setup(s.x)
	keys, err := xproto.GetKeyboardMapping(s.x, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode)).Reply()
	must(s.b, err)
	s.keycodes = map[keysym]byte{}
	for i, symbols := range slices.Collect(slices.Chunk(keys.Keysyms, int(keys.KeysymsPerKeycode))) {
		s.keycodes[symbols[0]] = byte(setup.MinKeycode) + byte(i)
	}
}

// sharePixels lets a look take a fraction of a millisecond.
func (s *screen) sharePixels() {
	id, err := unix.SysvShmGet(unix.IPC_PRIVATE, 4*width*height, unix.IPC_CREAT|0o600)
	must(s.b, err)
	s.pixels, err = unix.SysvShmAttach(id, 0, 0)
	must(s.b, err)
	_, err = unix.SysvShmCtl(id, unix.IPC_RMID, nil) // Linux keeps it until its last user has gone
	must(s.b, err)
	s.segment, err = shm.NewSegId(s.x)
	must(s.b, err)
	must(s.b, shm.AttachChecked(s.x, s.segment, uint32(id), false).Check())
}

func (s *screen) listen() {
	for {
		event, err := s.x.WaitForEvent()
		var signal chan struct{}
		switch event.(type) {
		case damage.NotifyEvent:
			signal = s.drawn
		case xproto.PropertyNotifyEvent:
			signal = s.changed
		case nil:
			if err == nil {
				return
			}
		}
		select {
		case signal <- struct{}{}:
		default:
		}
	}
}

func (s *screen) watchProperties(window xproto.Window) {
	must(s.b, xproto.ChangeWindowAttributesChecked(s.x, window, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange}).Check())
}

func (s *screen) watch(window xproto.Window) {
	damage.Destroy(s.x, s.damage) // an error means that its window has gone
	id, err := damage.NewDamageId(s.x)
	must(s.b, err)
	s.window, s.damage = window, id
	must(s.b, damage.CreateChecked(s.x, id, xproto.Drawable(window), damage.ReportLevelRawRectangles).Check())
	s.watchProperties(window)
}

func (s *screen) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(s.x, false, uint16(len(name)), name).Reply()
	must(s.b, err)
	return reply.Atom
}

func (s *screen) property(window xproto.Window, name string) []byte {
	property, err := xproto.GetProperty(s.x, false, window, s.atom(name), xproto.GetPropertyTypeAny, 0, 256).Reply()
	must(s.b, err)
	return property.Value
}

func (s *screen) title() string { return string(s.property(s.window, "_NET_WM_NAME")) }

// active returns the window that has the keyboard, or 0.
func (s *screen) active() xproto.Window {
	return xproto.Window(xgb.Get32(append(s.property(s.root, "_NET_ACTIVE_WINDOW"), 0, 0, 0, 0)))
}

// forgetActive makes up for openbox, which goes on naming its last window after that has gone.
func (s *screen) forgetActive() {
	s.awaitProperty("an empty desktop", func() bool { return len(s.property(s.root, "_NET_CLIENT_LIST")) == 0 })
	must(s.b, xproto.DeletePropertyChecked(s.x, s.root, s.atom("_NET_ACTIVE_WINDOW")).Check())
}

// press returns the time just before the key went down.
func (s *screen) press(key keysym) time.Time {
	now := time.Now()
	xtest.FakeInput(s.x, xproto.KeyPress, s.keycodes[key], 0, s.root, 0, 0, 0)
	xtest.FakeInput(s.x, xproto.KeyRelease, s.keycodes[key], 0, s.root, 0, 0, 0)
	return now
}

// view is what the window showed at some time.
type view struct {
	at            time.Time
	text, diagram uint64 // hashes of the panes
	painted       bool   // the light theme has replaced the black of a new window
}

func (s *screen) look() view {
	_, err := shm.GetImage(s.x, xproto.Drawable(s.window), 0, 0, width, height, ^uint32(0), xproto.ImageFormatZPixmap, s.segment, 0).Reply()
	must(s.b, err)
	return view{time.Now(), s.hash(textPane), s.hash(diagramPane), s.pixels[len(s.pixels)-4] > 0xE8}
}

func (s *screen) hash(area image.Rectangle) (sum uint64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		sum = 31*sum + maphash.Bytes(s.seed, s.pixels[4*(y*width+area.Min.X):4*(y*width+area.Max.X)])
	}
	return sum
}

func (s *screen) nextFrame() view {
	s.b.Helper()
	s.await("a frame", s.drawn)
	return s.look()
}

// awaitProperty returns the time at which a condition on properties was seen to hold.
func (s *screen) awaitProperty(what string, holds func() bool) time.Time {
	s.b.Helper()
	for !holds() {
		s.await(what, s.changed)
	}
	return time.Now()
}

func (s *screen) await(what string, signal <-chan struct{}) {
	s.b.Helper()
	select {
	case <-signal:
	case <-time.After(patience):
		s.b.Fatal("waited in vain for ", what)
	}
}

// settle waits for a second in which the diagram's pane stays as it is.
func (s *screen) settle() {
	before := s.look()
	for range 120 {
		time.Sleep(time.Second)
		now := s.look()
		if now.painted && now.diagram == before.diagram {
			return
		}
		before = now
	}
	s.b.Fatal("the window does not come to rest")
}

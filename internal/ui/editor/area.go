package editor

import (
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/buffer"
	"werkbaum/internal/paint"
	"werkbaum/internal/ui/kit"
)

// The sizes of the text, in Fyne's units.
const (
	DefaultFontSize = 13
	MinFontSize     = 8
	MaxFontSize     = 40
)

// The caret blinks for a few seconds after the last key, and then stays on.
const (
	blinkPhase  = 530 * time.Millisecond
	blinkPhases = 10
)

// host is what gives an area its purpose: the editor, or a viewer.
type host interface {
	typed(r rune)
	pressed(chord kit.Chord)
	// pointed runs what the mouse asks for, which may move the caret.
	pointed(action func())
	// followLink is for Ctrl+click, once the caret is there.
	followLink()
	showMenu(at fyne.Position)
	zoom(step int)
	// viewChanged follows scrolling by hand and the loss of the keyboard.
	viewChanged()
	// toggleFold folds or unfolds a line, and tells whether it is one that folds.
	toggleFold(line int) bool
	foldsChanged()
	// paste is for the middle button, once the caret is there.
	paste(text string)
	// dress says how a line is shown beyond its text.
	dress(line int, r *row)
}

// area shows a buffer, and scrolls and selects in it. It paints the lines in
// view and nothing else, so the size of the text does not matter.
type area struct {
	widget.BaseWidget
	host        host
	buffer      *buffer.Buffer
	unobserve   func()
	fontSize    float32
	locked      bool          // it looks read-only
	reading     bool          // it has no caret, and Tab leaves it
	unwrapped   bool          // long lines run out of view
	digits      int           // room for line numbers beyond what the buffer's own need
	placeholder func() string // shown while the text is empty
	query       buffer.Query  // its matches are marked

	view    viewport
	wrapper wrapper
	folds   folds
	states  states
	pointer pointer

	focused, caretOn bool
	blink            *fyne.Animation

	raster   *canvas.Raster
	painter  *paint.Painter
	pixels   []uint8
	measured metrics
}

func newArea(h host) *area {
	a := &area{host: h, fontSize: DefaultFontSize, painter: paint.New(), unobserve: func() {}}
	a.raster = canvas.NewRaster(a.frame)
	a.raster.ScaleMode = canvas.ImageScalePixels
	a.ExtendBaseWidget(a)
	a.show(buffer.New("", nil), viewport{})
	return a
}

func (a *area) show(b *buffer.Buffer, view viewport) {
	a.unobserve()
	a.buffer, a.unobserve = b, b.Observe(a.textChanged)
	a.view, a.states, a.folds = view, states{}, folds{}
	a.letGo()
	a.raster.Refresh()
}

func (a *area) text() *buffer.Snapshot { return a.buffer.Snapshot() }

func (a *area) caret() int { return a.buffer.Selection().Caret }

func (a *area) textChanged(change buffer.Change) {
	// An edit at the very start of a line may join the line end before it.
	a.states.forget(change.Before.LineAt(change.Edits[0].Start - 1))
	if change.Outside {
		a.view.keepNodes(change)
	} else {
		a.view.keepTopLine(change)
	}
	a.folds.follow(change)
	a.pointer.origin = change.Before.KeepPlace(a.pointer.origin, change.Edits)
	a.raster.Refresh()
}

func (a *area) setFontSize(size float32) {
	if size = min(max(size, MinFontSize), MaxFontSize); size != a.fontSize {
		a.keepingCaret(func() { a.fontSize = size })
	}
}

func (a *area) metrics() metrics {
	if scale := pixelScale(a); a.measured.scale != scale || a.measured.font.Size != a.fontSize*scale {
		a.measured = newMetrics(a.fontSize, scale)
	}
	return a.measured
}

// pixelScale counts in the screen's own scale, which Canvas.Scale leaves out on macOS.
func pixelScale(object fyne.CanvasObject) float32 {
	const span = 1000
	if c := kit.CanvasOf(object); c != nil {
		pixels, _ := c.PixelCoordinateForPosition(fyne.NewPos(span, 0))
		return float32(pixels) / span
	}
	return 1
}

// frame paints the area for the raster, on the pixels of the frame before.
func (a *area) frame(width, height int) image.Image {
	width, height = max(width, 1), max(height, 1)
	if size := 4 * width * height; cap(a.pixels) < size {
		a.pixels = make([]uint8, size, size+size/4)
	}
	dst := &image.RGBA{Pix: a.pixels[:4*width*height], Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	a.paint(dst)
	return dst
}

// wakeCaret shows the caret at once, and lets it blink for a while.
func (a *area) wakeCaret() {
	if a.blink != nil {
		a.blink.Stop()
	}
	a.caretOn, a.blink = a.focused && !a.reading, nil
	a.raster.Refresh()
	if !a.caretOn {
		return
	}
	a.blink = &fyne.Animation{Duration: blinkPhases * blinkPhase, Curve: fyne.AnimationLinear, Tick: a.blinkTo}
	a.blink.Start()
}

func (a *area) blinkTo(done float32) {
	if on := a.focused && int(done*blinkPhases)%2 == 0; on != a.caretOn {
		a.caretOn = on
		a.raster.Refresh()
	}
}

// FocusGained implements fyne.Focusable.
func (a *area) FocusGained() {
	a.focused = true
	a.wakeCaret()
}

// FocusLost implements fyne.Focusable.
func (a *area) FocusLost() {
	a.focused = false
	a.wakeCaret()
	a.host.viewChanged()
}

// TypedRune implements fyne.Focusable. Signs typed with AltGr or a dead key
// arrive here, composed, after a key event that means nothing.
func (a *area) TypedRune(r rune) { a.host.typed(r) }

// TypedKey implements fyne.Focusable.
func (a *area) TypedKey(event *fyne.KeyEvent) { a.host.pressed(kit.KeyChord(event)) }

// TypedShortcut implements fyne.Shortcutable.
func (a *area) TypedShortcut(shortcut fyne.Shortcut) { a.host.pressed(kit.ShortcutChord(shortcut)) }

// AcceptsTab implements fyne.Tabbable.
func (a *area) AcceptsTab() bool { return !a.reading }

// Resize implements fyne.CanvasObject.
func (a *area) Resize(size fyne.Size) {
	if size != a.Size() {
		a.keepingCaret(func() { a.BaseWidget.Resize(size) })
	}
}

// CreateRenderer implements fyne.Widget.
func (a *area) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewRenderer(func() fyne.Size { return fyne.NewSize(160, 60) }, func() []fyne.CanvasObject {
		return []fyne.CanvasObject{kit.Place(a.raster, fyne.Position{}, a.Size())}
	})
}

package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

const gripWidth = 7

// Split shows two panes with a hairline between them that can be dragged. A
// hidden pane leaves all the room to the other.
type Split struct {
	*fyne.Container
	Share   float32 // of the pane that is left or on top
	Bare    bool    // the panes have edges of their own, and need no line
	OnMoved func()  // when a drag has ended

	first, second fyne.CanvasObject
	stacked       bool
	grip          *grip
}

// NewSplit puts two panes side by side.
func NewSplit(first, second fyne.CanvasObject) *Split {
	s := &Split{Share: 0.5, first: first, second: second}
	s.grip = &grip{split: s}
	s.grip.ExtendBaseWidget(s.grip)
	s.Container = &fyne.Container{Layout: splitLayout{s}, Objects: []fyne.CanvasObject{first, second, s.grip}}
	return s
}

// Stack puts the right pane on top of the left one, or back beside it.
func (s *Split) Stack(stacked bool) {
	if s.stacked != stacked {
		s.stacked, s.first, s.second = stacked, s.second, s.first
	}
}

// Stacked tells whether one pane is on top of the other.
func (s *Split) Stacked() bool { return s.stacked }

// along turns a size so that its width runs from the first pane to the second, and back.
func (s *Split) along(size fyne.Size) fyne.Size {
	if s.stacked {
		return fyne.NewSize(size.Height, size.Width)
	}
	return size
}

func (s *Split) place(object fyne.CanvasObject, from, length float32) {
	at := s.along(fyne.NewSize(from, 0))
	Place(object, fyne.NewPos(at.Width, at.Height), s.along(fyne.NewSize(length, s.along(s.Size()).Height)))
}

type splitLayout struct{ *Split }

func (s splitLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	length := s.along(size).Width
	if !s.first.Visible() || !s.second.Visible() {
		s.place(s.first, 0, length)
		s.place(s.second, 0, length)
		s.place(s.grip, -gripWidth, 0)
		return
	}
	at := min(s.Share*length, length-1-s.along(s.second.MinSize()).Width)
	at = float32(int(max(at, s.along(s.first.MinSize()).Width)))
	s.place(s.first, 0, at)
	s.place(s.second, at+1, length-at-1)
	s.place(s.grip, at, gripWidth)
}

func (s splitLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	first, second := s.along(s.first.MinSize()), s.along(s.second.MinSize())
	return s.along(fyne.NewSize(first.Width+1+second.Width, max(first.Height, second.Height)))
}

// grip is the hairline and a strip of the second pane, since the first ends in a scroll bar.
type grip struct {
	widget.BaseWidget
	split *Split
}

func (g *grip) Cursor() desktop.Cursor {
	if g.split.stacked {
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

func (g *grip) Dragged(event *fyne.DragEvent) {
	s := g.split
	at := g.Position().Add(event.Position)
	s.Share = max(0.1, min(s.along(fyne.NewSize(at.X, at.Y)).Width/s.along(s.Size()).Width, 0.9))
	s.Layout.Layout(nil, s.Size())
}

func (g *grip) DragEnd() {
	if g.split.OnMoved != nil {
		g.split.OnMoved()
	}
}

func (g *grip) CreateRenderer() fyne.WidgetRenderer {
	line := &canvas.Rectangle{}
	return NewRenderer(func() fyne.Size { return fyne.Size{} }, func() []fyne.CanvasObject {
		line.FillColor, line.Hidden = Colors().Border, g.split.Bare
		size := g.split.along(fyne.NewSize(1, g.split.along(g.Size()).Height))
		return []fyne.CanvasObject{Place(line, fyne.Position{}, size)}
	})
}

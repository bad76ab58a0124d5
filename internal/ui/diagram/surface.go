package diagram

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"werkbaum/internal/layout"
	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

// layer is something that a gesture draws over the picture.
type layer interface {
	// drawInScene draws in the scene's units, and drawOnPane in the pane's.
	drawInScene(*scene.Builder)
	drawOnPane(*scene.Builder)
}

// surface is the raster that shows the scene. It is painted only when refreshed.
type surface struct {
	*canvas.Raster
	viewport  *viewport
	selection *selection
	layers    []layer
	focused   bool // the pane has the keyboard, and so a frame

	painter *paint.Painter
	pixels  *image.RGBA
}

func newSurface(v *viewport, selected *selection, layers ...layer) *surface {
	s := &surface{viewport: v, selection: selected, layers: layers, painter: paint.New(), pixels: &image.RGBA{}}
	s.Raster = canvas.NewRaster(s.paint)
	s.ScaleMode = canvas.ImageScalePixels
	return s
}

func (s *surface) paint(width, height int) image.Image {
	if frame := image.Rect(0, 0, width, height); s.pixels.Rect != frame {
		s.pixels = image.NewRGBA(frame)
	}
	v, scale := s.viewport, float64(width)/float64(max(1, s.Size().Width))
	// What stays put cuts the pane into four parts, of which mostly only the last has any area.
	var corner image.Point
	scrolling := v.scrollingRoom(v.camera)
	if v.shown.Side > 0 {
		corner.X = min(width, int(math.Round(float64(scrolling.Min.X)*scale)))
	}
	if v.shown.Header > 0 {
		corner.Y = min(height, int(math.Round(float64(scrolling.Min.Y)*scale)))
	}
	for number, part := range []image.Rectangle{
		{Max: corner}, image.Rect(corner.X, 0, width, corner.Y), image.Rect(0, corner.Y, corner.X, height), {corner, s.pixels.Rect.Max},
	} {
		if middle := part.Min.Add(part.Max).Div(2); !part.Empty() {
			s.paintPart(number, part, v.cameraAt(fyne.NewPos(float32(float64(middle.X)/scale), float32(float64(middle.Y)/scale))), scale)
		}
	}
	var b scene.Builder
	for _, l := range s.layers {
		l.drawOnPane(&b)
	}
	if s.focused {
		b.Box(scene.XYWH(0, 0, s.Size().Width, s.Size().Height), 0, scene.Style{Stroke: scene.Fade(kit.Colors().Accent, 0x90), Width: 1})
	}
	s.overlay(s.pixels, &b, paint.View{Scale: scale})
	return s.pixels
}

func (s *surface) paintPart(number int, part image.Rectangle, c camera, scale float64) {
	pixels, _ := s.pixels.SubImage(part).(*image.RGBA)
	paint.Fill(pixels, part, layout.Colors(kit.Dark()).Background)
	at := paint.View{X: c.x * scale, Y: c.y * scale, Scale: c.zoom * scale}
	shown, visible := s.viewport.shown, c.unproject(s.viewport.room())
	var b scene.Builder
	shown.DrawBehind(&b, s.selection.Highlights, visible)
	s.overlay(pixels, &b, at)
	s.painter.Overlay(pixels, s.selection.shown.scenes.scene(shown, number, visible), at)
	shown.DrawInFront(&b, s.selection.Highlights, visible)
	for _, l := range s.layers {
		l.drawInScene(&b)
	}
	s.overlay(pixels, &b, at)
}

// overlay paints what a builder holds, and empties it.
func (s *surface) overlay(pixels *image.RGBA, b *scene.Builder, at paint.View) {
	s.painter.Overlay(pixels, b.Scene(scene.Rect{}, scene.Color{}), at)
}

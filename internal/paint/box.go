package paint

import (
	"image"
	"math"

	"werkbaum/internal/scene"
)

const (
	smallestBox   = 4   // pixels; below it a box has neither corners nor a border of its own
	largestCorner = 128 // pixels; above it a corner's mask is not worth keeping
)

func (p *Painter) box(dst *image.RGBA, shape *scene.Shape, view View) {
	style, rect := shape.Style(), shape.Rect()
	from, to := view.pixel(rect.Min), view.pixel(rect.Max)
	if to.y-from.y < smallestBox || to.x-from.x < smallestBox {
		p.speck(dst, from, to, shape, view.Scale)
		return
	}
	var width float64
	if style.Stroked() {
		width = float64(style.Width) * view.Scale
	}
	radius := float64(shape.Radius()) * view.Scale
	dashed := width > 0 && float64(style.Dash.Off)*view.Scale >= 1
	if max(radius, width) > largestCorner {
		p.steps = scene.AppendRounded(p.steps[:0], rect, shape.Radius())
		p.fill(dst, p.steps, rect, style.Fill, view)
		p.border(dst, rect, shape, view)
		return
	}
	r := snapBox(from, to, math.Abs(float64(rect.Width()-rect.Height())) < 0.1)
	radius = min(radius, float64(min(r.Dx(), r.Dy()))/2)
	if dashed {
		p.corner(radius, 0).paint(dst, r, inkOf(style.Fill), ink{})
		p.border(dst, rect, shape, view)
		return
	}
	p.corner(radius, width).paint(dst, r, inkOf(style.Fill), inkOf(style.Stroke))
}

// border strokes a box's edge as a path.
func (p *Painter) border(dst *image.RGBA, rect scene.Rect, shape *scene.Shape, view View) {
	if style := shape.Style(); style.Stroked() {
		p.steps = scene.AppendRounded(p.steps[:0], rect.Grow(-style.Width/2), shape.Radius()-style.Width/2)
		p.stroke(dst, p.steps, style, view)
	}
}

// snapBox puts the edges on whole pixels, and keeps a circle round.
func snapBox(from, to point, square bool) image.Rectangle {
	if square {
		side := round(to.x - from.x)
		from = point{round((from.x + to.x - side) / 2), round((from.y + to.y - side) / 2)}
		to = point{from.x + side, from.y + side}
	}
	return image.Rect(int(round(from.x)), int(round(from.y)), int(round(to.x)), int(round(to.y)))
}

// speck paints a very small or thin box in one colour. The border gets more
// than its share of it, or pale nodes would vanish from an overview.
func (p *Painter) speck(dst *image.RGBA, from, to point, shape *scene.Shape, scale float64) {
	style := shape.Style()
	k := inkOf(style.Fill)
	switch stroke := inkOf(style.Stroke); {
	case style.Stroked() && k.alpha == 0:
		k = stroke.faded(0.5)
	case style.Stroked():
		k.pixel = stroke.faded(0.6).over(k.pixel)
	case shape.Rect().Width() < 2.1*shape.Radius() && shape.Rect().Height() < 2.1*shape.Radius():
		p.stamp(float64(shape.Radius())*scale).paint(dst, from.midway(to), k)
		return
	case scale >= 1 && to.x-from.x >= 1 && to.y-from.y >= 1:
		k.rect(dst, snapBox(from, to, false)) // a bar, not something far away
		return
	}
	k.softRect(dst, from, to)
}

// cornerKey is a radius and a border's width, in quarter pixels.
type cornerKey struct{ radius, width uint16 }

// corner is the coverage of a box's top left corner. Its last row and column
// stand for everything beyond the corner.
type corner struct {
	size  int // rows and columns, without the last
	cells []cornerCell
}

type cornerCell struct{ fill, stroke uint8 }

func (p *Painter) corner(radius, width float64) *corner {
	key := cornerKey{uint16(round(radius * 4)), uint16(math.Ceil(width * 4))}
	c := p.corners.entries[key]
	if c == nil {
		c = newCorner(float64(key.radius)/4, float64(key.width)/4)
		p.corners.put(key, c, 2*len(c.cells))
	}
	return c
}

func newCorner(radius, width float64) *corner {
	c := &corner{size: ceil(max(radius, width))}
	for y := range c.size + 1 {
		for x := range c.size + 1 {
			cx, cy := float64(x)+0.5, float64(y)+0.5
			depth := min(cx, cy) // how far the pixel's centre is inside the edge
			if cx < radius && cy < radius {
				depth = radius - math.Hypot(radius-cx, radius-cy)
			}
			outer, inner := clamp(depth+0.5, 0, 1), clamp(depth-width+0.5, 0, 1)
			cell := cornerCell{fill: level(inner), stroke: level(outer - inner)}
			if outer == 1 {
				cell.fill = 0xFF // under the border too, or the background would show in the seam
			}
			c.cells = append(c.cells, cell)
		}
	}
	return c
}

// level takes 0 to 1 to a byte.
func level(share float64) uint8 { return uint8(int32(share*255 + 0.5)) }

func (c *corner) paint(dst *image.RGBA, box image.Rectangle, fill, stroke ink) {
	visible := box.Intersect(dst.Rect)
	left := min(box.Min.X+c.size, box.Min.X+(box.Dx()+1)/2) // where the left corner ends
	right := max(box.Max.X-c.size, left)                    // where the right one begins
	left, right = min(max(left, visible.Min.X), visible.Max.X), min(max(right, visible.Min.X), visible.Max.X)
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		cells := c.cells[min(y-box.Min.Y, box.Max.Y-1-y, c.size)*(c.size+1):][:c.size+1]
		pix := row(dst, visible.Min.X, visible.Max.X, y)
		for x := visible.Min.X; x < left; x++ {
			cells[x-box.Min.X].paint(pix[(x-visible.Min.X)*4:], fill, stroke)
		}
		middle := pix[(left-visible.Min.X)*4 : (right-visible.Min.X)*4]
		fill.covering(cells[c.size].fill).span(middle)
		stroke.covering(cells[c.size].stroke).span(middle)
		for x := right; x < visible.Max.X; x++ {
			cells[box.Max.X-1-x].paint(pix[(x-visible.Min.X)*4:], fill, stroke)
		}
	}
}

func (c cornerCell) paint(pix []uint8, fill, stroke ink) {
	if c.fill != 0 {
		fill.covering(c.fill).blend(pix)
	}
	if c.stroke != 0 {
		stroke.covering(c.stroke).blend(pix)
	}
}

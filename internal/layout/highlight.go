package layout

import "werkbaum/internal/scene"

// Glow is a set of reasons for a node to stand out on the screen.
type Glow uint8

// The reasons.
const (
	GlowFocus Glow = 1 << iota // marked "!!!"
	GlowFresh                  // new in production
	GlowFound                  // by a search or a lens
)

// Highlights are what the screen adds to a diagram. They change without a new
// layout, and no export has them.
type Highlights struct {
	Glows    []Glow // by shown node
	Selected int    // a shown node, or None
	Pointed  int    // the shown node under the pointer, or None
}

// DrawBehind draws the part of the highlights that goes behind the scene, as
// far as it shows in area.
func (d *Diagram) DrawBehind(b *scene.Builder, h Highlights, area scene.Rect) {
	c := d.canvas(b)
	area = area.Grow(glowReach)
	for i, glow := range h.Glows {
		if glow != 0 && d.Nodes[i].Box.Overlaps(area) {
			c.glows(d.Nodes[i].Box, glow)
		}
	}
	if h.Pointed != None {
		c.Box(d.Nodes[h.Pointed].Box.Grow(3), cornerRadius+3, scene.Style{Fill: translucent(c.colors.Selected, 0x38)})
	}
	if h.Selected == None {
		return
	}
	style := scene.Style{Stroke: c.colors.Selected, Width: lineWidth}
	for _, link := range d.Links {
		if link.From == h.Selected || link.To == h.Selected {
			c.link(link, scene.Style{Stroke: style.Stroke, Width: 2.5})
			other := d.Nodes[link.From+link.To-h.Selected].Box
			c.Box(other.Grow(2), cornerRadius+2, scene.Style{Fill: translucent(style.Stroke, 0xA0)})
		}
	}
	c.Box(d.Nodes[h.Selected].Box.Grow(4), cornerRadius+4, style)
}

// DrawInFront draws the part of the highlights that covers the scene.
func (d *Diagram) DrawInFront(b *scene.Builder, h Highlights) {
	c := d.canvas(b)
	if h.Selected != None && d.Nodes[h.Selected].dimmed {
		undimmed := d.Nodes[h.Selected]
		undimmed.dimmed = false
		c.node(&undimmed)
	}
	if h.Pointed != None && d.IsOpen(h.Pointed) {
		at := d.Nodes[h.Pointed].FoldHandle().Center()
		c.Circle(at, pillHeight/2, scene.Style{Fill: c.colors.Background, Stroke: c.colors.AllOf, Width: 1.5})
		pen{b, at, 1}.minus(c.colors.Text)
	}
}

const glowReach = 12

func (c *canvas) glows(box scene.Rect, glow Glow) {
	if glow&GlowFresh != 0 {
		c.glow(box, c.colors.Fresh, 0x3C)
	}
	if glow&GlowFocus != 0 {
		c.glow(box, c.colors.Focus, 0x22)
	}
	if glow&GlowFound != 0 {
		c.Box(box.Grow(6), cornerRadius+6, scene.Style{Fill: translucent(c.colors.Found, 0x30)})
		c.Box(box.Grow(2), cornerRadius+2, scene.Style{Fill: c.colors.Found})
	}
}

// glow piles up translucent boxes, which fade outwards like a blur.
func (c *canvas) glow(box scene.Rect, color scene.Color, alpha uint8) {
	for reach := float32(glowReach); reach > 0; reach -= 2 {
		layer := translucent(color, uint8(float32(alpha)*(1.4-reach/glowReach)))
		c.Box(box.Grow(reach), cornerRadius+reach, scene.Style{Fill: layer})
	}
}

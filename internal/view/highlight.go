package view

import (
	"werkbaum/internal/layout"
	"werkbaum/internal/scene"
)

// Glow is a set of reasons for a node to stand out on the screen.
type Glow uint8

// The reasons.
const (
	GlowFocus   Glow = 1 << iota // marked "!!!"
	GlowFresh                    // new in production
	GlowFound                    // by a search
	GlowArrived                  // just changed from outside
	GlowTicket                   // differs from its ticket
)

// Highlights are what the screen adds to a picture. They change without a new
// layout, and no export has them.
type Highlights struct {
	Glows    []Glow // by shown node
	Selected int    // the shown node with the caret, or None
	Marked   []int  // all selected shown nodes, if there are several
	Pointed  int    // the shown node under the pointer, or None
}

// emphasis is what a view adds to the highlights that all views have.
type emphasis interface {
	behind(*scene.Builder, Highlights)
	inFront(*scene.Builder, Highlights)
}

const (
	nodeRadius = 8
	glowReach  = 12
)

// DrawBehind draws the highlights that go behind the scene, as far as they show in area.
func (p *Picture) DrawBehind(b *scene.Builder, h Highlights, area scene.Rect) {
	if !p.Page {
		p.drawHalos(b, h, area.Grow(glowReach))
	}
	if p.emphasis != nil {
		p.emphasis.behind(b, h)
	}
}

// DrawInFront draws the highlights that cover the scene, as far as they show in area.
func (p *Picture) DrawInFront(b *scene.Builder, h Highlights, area scene.Rect) {
	if p.Page {
		p.drawTints(b, h, area)
	}
	if p.emphasis != nil {
		p.emphasis.inFront(b, h)
	}
	p.drawTicketBadges(b, h, area)
}

// drawHalos highlights boxes that have room around them.
func (p *Picture) drawHalos(b *scene.Builder, h Highlights, area scene.Rect) {
	colors := layout.Colors(p.Options.Dark)
	halo := func(shown int, reach float32, style scene.Style) {
		if shown != None && p.Nodes[shown].Box.Overlaps(area) {
			b.Box(p.Nodes[shown].Box.Grow(reach), nodeRadius+reach, style)
		}
	}
	// Translucent boxes, piled up, fade outwards like a blur.
	blur := func(shown int, color scene.Color, alpha float32) {
		for reach := float32(glowReach); reach > 0; reach -= 2 {
			halo(shown, reach, tint(color, uint8(alpha*(1.4-reach/glowReach))))
		}
	}
	for shown, glow := range h.Glows {
		if glow&GlowFresh != 0 {
			blur(shown, colors.Fresh, 0x3C)
		}
		if glow&GlowArrived != 0 {
			blur(shown, colors.Arrived, 0x28)
		}
		if glow&GlowFocus != 0 {
			blur(shown, colors.Focus, 0x22)
		}
		if glow&GlowFound != 0 {
			halo(shown, 6, tint(colors.Found, 0x30))
			halo(shown, 2, scene.Style{Fill: colors.Found})
		}
	}
	halo(h.Pointed, 3, tint(colors.Selected, 0x38))
	for _, shown := range h.Marked {
		marked := tint(colors.Selected, 0x70)
		marked.Stroke, marked.Width = colors.Selected, 1.5
		halo(shown, 5, marked)
	}
	halo(h.Selected, 4, scene.Style{Stroke: colors.Selected, Width: 2})
}

// drawTints highlights rows, which touch each other and may be opaque.
func (p *Picture) drawTints(b *scene.Builder, h Highlights, area scene.Rect) {
	colors := layout.Colors(p.Options.Dark)
	cover := func(shown int, style scene.Style) {
		if shown != None && p.Nodes[shown].Box.Overlaps(area) {
			b.Box(p.Nodes[shown].Box, 4, style)
		}
	}
	for shown, glow := range h.Glows {
		switch {
		case glow&GlowFound != 0:
			cover(shown, tint(colors.Found, 0x20))
		case glow&GlowArrived != 0:
			cover(shown, tint(colors.Arrived, 0x30))
		case glow&GlowFocus != 0:
			cover(shown, tint(colors.Focus, 0x28))
		case glow&GlowFresh != 0:
			cover(shown, tint(colors.Fresh, 0x30))
		}
	}
	cover(h.Pointed, tint(colors.Selected, 0x10))
	for _, shown := range h.Marked {
		cover(shown, tint(colors.Selected, 0x24))
	}
	selected := tint(colors.Selected, 0x14)
	selected.Stroke, selected.Width = colors.Selected, 1.5
	cover(h.Selected, selected)
}

func tint(color scene.Color, alpha uint8) scene.Style {
	return scene.Style{Fill: scene.Fade(color, alpha)}
}

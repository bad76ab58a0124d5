package diagram

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
)

const (
	peopleBarHeight = 40
	// mostShares bounds the people that the bar and its menu name.
	mostShares = 40
)

// peopleBar shows each person's share of the open work. A click on one is a lens.
type peopleBar struct {
	sheet
	view   *View
	shares []share // empty while nobody has any work
	lens   layout.Lens
}

type share struct {
	person     string // empty for the unassigned rest
	fraction   float32
	percent    int
	overloaded bool
}

func (s share) lens() layout.Lens { return layout.Lens{Kind: layout.PersonLens, Text: s.person} }

func (s share) label() string {
	name := ellipsis(s.person, 110, smallFont)
	if s.person == "" {
		name = i18n.T("diagram.unassigned")
	}
	return i18n.T("diagram.share", "Name", name, "Percent", s.percent)
}

func newPeopleBar(v *View) *peopleBar {
	b := &peopleBar{view: v}
	b.setUp(b)
	b.Hide()
	return b
}

func (b *peopleBar) height() float32 {
	if len(b.shares) == 0 {
		return 0
	}
	return peopleBarHeight
}

// update follows the plan, and repaints only on a change.
func (b *peopleBar) update() {
	load, lens := b.view.shown.Plan.Load, b.view.shown.Options().Lens
	var shares []share
	for i, s := range load.Shares {
		if s.Person == "" && i > 0 || s.Person != "" && i < mostShares {
			shares = append(shares, share{s.Person, float32(s.Fraction), s.Percent(), s.Person != "" && s.Person == load.Overloaded})
		}
	}
	if !slices.Equal(shares, b.shares) || lens != b.lens || b.page.width != b.view.Size().Width {
		b.shares, b.lens = shares, lens
		b.write()
	}
}

func (b *peopleBar) write() {
	p, colors := &page{width: b.view.Size().Width, y: peopleBarHeight}, kit.Colors()
	p.box(scene.XYWH(0, 0, p.width, p.y), 0, colors.Surface)
	p.box(scene.XYWH(0, p.y-1, p.width, 1), 0, colors.Border)
	b.writeNames(p)
	x, width := float32(inset), p.width-2*inset
	for _, s := range b.shares {
		ink := b.colorOf(s)
		if b.lens.Kind == layout.PersonLens && b.lens != s.lens() {
			ink.A = 0x50
		}
		part := scene.XYWH(x, 29, max(1, width*s.fraction-2), 5)
		p.box(part, 2, ink)
		p.targets = append(p.targets, target{part.Grow(2), 4, func() { b.view.toggleLens(s.lens()) }})
		x += width * s.fraction
	}
	b.set(p)
	b.Resize(fyne.NewSize(p.width, p.y))
	kit.SetVisible(b, len(b.shares) > 0)
}

// writeNames writes those that fit, and a menu for the rest.
func (b *peopleBar) writeNames(p *page) {
	const dotRoom, padding, moreRoom = 19, 8, 40
	colors, x := kit.Colors(), float32(inset-6)
	for i, s := range b.shares {
		label, font, ink := s.label(), smallFont, colors.Text
		if s.overloaded {
			font.Face, ink = scene.Bold, colors.Warning
		}
		area := scene.XYWH(x, 4, dotRoom+typeset.Width(label, font)+padding, chipHeight)
		if area.Max.X > p.width || area.Max.X > p.width-moreRoom && i < len(b.shares)-1 {
			b.writeMore(p, x, b.shares[i:])
			return
		}
		if b.lens == s.lens() {
			p.box(area, chipHeight/2, colors.Selection)
		}
		p.box(scene.XYWH(x+6, area.Center().Y-4, 8, 8), 4, b.colorOf(s))
		p.text(label, font, ink, scene.XYWH(x+dotRoom, area.Min.Y, 0, chipHeight))
		p.targets = append(p.targets, target{area, chipHeight / 2, func() { b.view.toggleLens(s.lens()) }})
		x = area.Max.X
	}
}

func (b *peopleBar) writeMore(p *page, x float32, rest []share) {
	area := scene.XYWH(x, 4, 36, chipHeight)
	p.text(i18n.T("diagram.others", "Count", len(rest)), smallFont, kit.Colors().Accent, scene.XYWH(x+7, 4, 0, chipHeight))
	p.targets = append(p.targets, target{area, chipHeight / 2, func() {
		var items []kit.MenuItem
		for _, s := range rest {
			items = append(items, b.view.lensItem(s.label(), s.lens()))
		}
		kit.ShowMenu(kit.CanvasOf(b), b.view.onCanvas(area.Min).AddXY(0, chipHeight), items)
	}})
}

// peopleColors show on light and on dark, and none is the colour of a warning.
var peopleColors = [...]uint32{0x2A9D8F, 0x5B8DEF, 0x9B72CF, 0x6BAA4A, 0xD46A9B, 0x3AA6C9, 0x7C83B8}

// colorOf goes by the order of the names, which stays when the shares change.
func (b *peopleBar) colorOf(s share) color.NRGBA {
	switch {
	case s.overloaded:
		return layout.Colors(kit.Dark()).Warning
	case s.person == "":
		return kit.Fade(kit.Colors().Muted, 0x70)
	}
	position := 0
	for _, other := range b.shares {
		if other.person != "" && other.person < s.person {
			position++
		}
	}
	return kit.RGB(peopleColors[position%len(peopleColors)])
}

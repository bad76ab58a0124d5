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
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/view"
)

const (
	peopleBarHeight = 40
	// mostInMenu bounds the people that the bar's menu names at once.
	mostInMenu = 20
)

// peopleBar shows each person's share of the open work. A click on one is a lens.
type peopleBar struct {
	*sheet.Sheet
	toggle func(layout.Lens)
	width  float32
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
	name := sheet.Ellipsis(s.person, 110, sheet.SmallFont)
	if s.person == "" {
		name = i18n.T("diagram.unassigned")
	}
	return i18n.T("diagram.share", "Name", name, "Percent", s.percent)
}

func newPeopleBar(toggle func(layout.Lens)) *peopleBar {
	b := &peopleBar{Sheet: sheet.New(), toggle: toggle}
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
func (b *peopleBar) update(shown *view.Picture, width float32) {
	load, lens := shown.Plan.Load, shown.Options.Lens
	var shares []share
	for i, s := range load.Shares {
		if s.Person != "" || i > 0 {
			shares = append(shares, share{s.Person, float32(s.Fraction), s.Percent(), s.Person != "" && s.Person == load.Overloaded})
		}
	}
	if !slices.Equal(shares, b.shares) || lens != b.lens || width != b.width {
		b.shares, b.lens, b.width = shares, lens, width
		b.write()
	}
}

func (b *peopleBar) write() {
	p, colors := &sheet.Page{Width: b.width, Y: peopleBarHeight}, kit.Colors()
	p.Box(scene.XYWH(0, 0, p.Width, p.Y), 0, colors.Surface)
	p.Box(scene.XYWH(0, p.Y-1, p.Width, 1), 0, colors.Border)
	b.writeNames(p)
	x, width := float32(inset), p.Width-2*inset
	for _, s := range b.shares {
		if width*s.fraction < 1 { // too thin to see, like all that follow but the unassigned rest
			x += width * s.fraction
			continue
		}
		ink := b.colorOf(s)
		if b.lens.Kind == layout.PersonLens && b.lens != s.lens() {
			ink.A = 0x50
		}
		part := scene.XYWH(x, 29, max(1, width*s.fraction-2), 5)
		p.Box(part, 2, ink)
		p.OnTap(part.Grow(2), 4, func() { b.toggle(s.lens()) })
		x += width * s.fraction
	}
	b.Set(p)
	b.Resize(fyne.NewSize(p.Width, p.Y))
	kit.SetVisible(b.Sheet, len(b.shares) > 0)
}

// writeNames writes those that fit, and a menu for the rest.
func (b *peopleBar) writeNames(p *sheet.Page) {
	const dotRoom, padding, moreRoom = 19, 8, 52
	colors, x := kit.Colors(), float32(inset-6)
	for i, s := range b.shares {
		label, font, ink := s.label(), sheet.SmallFont, colors.Text
		if s.overloaded {
			font.Face, ink = scene.Bold, colors.Warning
		}
		area := scene.XYWH(x, 4, dotRoom+typeset.Width(label, font)+padding, sheet.RowHeight)
		if area.Max.X > p.Width || area.Max.X > p.Width-moreRoom && i < len(b.shares)-1 {
			b.writeMore(p, x, b.shares[i:])
			return
		}
		if b.lens == s.lens() {
			p.Box(area, sheet.RowHeight/2, colors.Selection)
		}
		p.Box(scene.XYWH(x+6, area.Center().Y-4, 8, 8), 4, b.colorOf(s))
		p.Text(label, font, ink, scene.XYWH(x+dotRoom, area.Min.Y, 0, sheet.RowHeight))
		p.OnTap(area, sheet.RowHeight/2, func() { b.toggle(s.lens()) })
		x = area.Max.X
	}
}

func (b *peopleBar) writeMore(p *sheet.Page, x float32, rest []share) {
	people := len(rest)
	if rest[people-1].person == "" && people > 1 {
		people--
	}
	count := i18n.T("diagram.others", "Count", people)
	area := scene.XYWH(x, 4, typeset.Width(count, sheet.SmallFont)+14, sheet.RowHeight)
	p.Text(count, sheet.SmallFont, kit.Colors().Accent, scene.XYWH(x+7, 4, 0, sheet.RowHeight))
	p.OnTap(area, sheet.RowHeight/2, func() {
		kit.ShowMenu(kit.CanvasOf(b.Sheet), onCanvas(b.Sheet, area.Min).AddXY(0, sheet.RowHeight), b.menuOf(rest))
	})
}

// menuOf offers some people's lenses. Those that do not fit are in a submenu, and so on.
func (b *peopleBar) menuOf(shares []share) (items []kit.MenuItem) {
	for _, s := range shares[:min(len(shares), mostInMenu)] {
		items = append(items, kit.MenuItem{Label: s.label(), Checked: s.lens() == b.lens, Run: func() { b.toggle(s.lens()) }})
	}
	if len(shares) > mostInMenu {
		items = append(items, kit.MenuItem{Label: i18n.N("diagram.more", len(shares)-mostInMenu), Items: b.menuOf(shares[mostInMenu:])})
	}
	return items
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

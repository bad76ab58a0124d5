package diagram

import (
	"image/color"

	"fyne.io/fyne/v2"

	"werkbaum/internal/filter"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

const (
	// mostInMenu bounds the people that the bar's menu names at once.
	mostInMenu  = 20
	namePadding = 7
	gaugeRoom   = 9
)

// peopleBar writes each person's days left, beside a bar as high as their share.
// A click on one is a filter.
type peopleBar struct {
	page   *sheet.Page
	shares []share
	terms  filter.Filter
	toggle func(filter.Term)
	owner  fyne.CanvasObject
}

type share struct {
	plan.Share
	overloaded bool
}

// sharesOf is empty while nobody has any work.
func sharesOf(load plan.Load) (shares []share) {
	for i, s := range load.Shares {
		if s.Person != "" || i > 0 {
			shares = append(shares, share{s, s.Person != "" && s.Person == load.Overloaded})
		}
	}
	return shares
}

func (s share) term() filter.Term { return filter.Term{Kind: filter.Person, Text: s.Person} }

func (s share) label() string {
	name := sheet.Ellipsis(s.Person, 110, sheet.SmallFont)
	if s.Person == "" {
		name = i18n.T("diagram.unassigned")
	}
	return name + " " + i18n.T("work.shortDays", "Number", phrase.Number(s.Days))
}

func (s share) font() scene.Font {
	if s.overloaded {
		return scene.Font{Face: scene.Bold, Size: kit.SmallSize}
	}
	return sheet.SmallFont
}

func (s share) width() float32 {
	return float32(int(typeset.In(s.font())(s.label()))) + 2*namePadding + gaugeRoom
}

// width is what the first few people need.
func (b peopleBar) width() (width float32) {
	for _, s := range b.shares[:min(len(b.shares), mostInMenu)] {
		width += s.width()
	}
	return width
}

// write writes those that fit, and a menu for the rest.
func (b peopleBar) write(x, right float32) {
	const moreRoom = 40
	colors, most := kit.Colors(), 0.0
	for _, s := range b.shares {
		most = max(most, s.Days)
	}
	for i, s := range b.shares {
		area := scene.XYWH(x, 5, s.width(), barHeight-11)
		if area.Max.X > right || area.Max.X > right-moreRoom && i < len(b.shares)-1 {
			b.writeMore(x, b.shares[i:])
			return
		}
		ink, bar := colors.Text, color.Color(colors.Accent)
		if s.overloaded {
			ink, bar = colors.Warning, layout.Colors(kit.Dark()).Warning
		} else if s.Person == "" {
			bar = scene.Fade(colors.Muted, 0x90)
		}
		if b.terms.Has(s.term()) {
			b.page.Box(area, 5, colors.Selection)
		}
		const height = 14
		gauge := scene.XYWH(x+namePadding, float32(int(area.Center().Y))-height/2, 4, height)
		b.page.Box(gauge, 1, scene.Fade(colors.Muted, 0x30))
		gauge.Min.Y = gauge.Max.Y - max(2, height*float32(s.Days/max(most, 1e-9)))
		b.page.Box(gauge, 1, bar)
		b.page.Text(s.label(), s.font(), ink, scene.XYWH(x+namePadding+gaugeRoom, area.Min.Y, 0, area.Height()))
		b.page.OnTap(area, 5, func() { b.toggle(s.term()) })
		x = area.Max.X
	}
}

func (b peopleBar) writeMore(x float32, rest []share) {
	people := len(rest)
	if rest[people-1].Person == "" && people > 1 {
		people--
	}
	count := i18n.T("diagram.others", "Count", people)
	area := scene.XYWH(x, 5, typeset.In(sheet.SmallFont)(count)+2*namePadding, barHeight-11)
	b.page.Text(count, sheet.SmallFont, kit.Colors().Accent, scene.XYWH(x+namePadding, area.Min.Y, 0, area.Height()))
	b.page.OnTap(area, 5, func() {
		kit.ShowMenu(kit.CanvasOf(b.owner), onCanvas(b.owner, area.Min).AddXY(0, sheet.RowHeight), b.menuOf(rest))
	})
}

// menuOf offers some people's filters. Those that do not fit are in a submenu, and so on.
func (b peopleBar) menuOf(shares []share) (items []kit.MenuItem) {
	for _, s := range shares[:min(len(shares), mostInMenu)] {
		items = append(items, kit.MenuItem{Label: s.label(), Checked: b.terms.Has(s.term()), Run: func() { b.toggle(s.term()) }})
	}
	if len(shares) > mostInMenu {
		items = append(items, kit.MenuItem{Label: i18n.N("diagram.more", len(shares)-mostInMenu), Items: b.menuOf(shares[mostInMenu:])})
	}
	return items
}

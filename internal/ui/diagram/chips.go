package diagram

import (
	"image/color"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/phrase"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// chipBar shows what narrows the plan as chips, each of which a click takes
// away, and a banner while an alternative is tried.
type chipBar struct {
	*sheet.Sheet
	pane *Pane
}

func newChipBar(p *Pane) *chipBar {
	b := &chipBar{sheet.New(), p}
	b.Hide()
	return b
}

// place shows the bar below a height if it has anything to say, and returns where it ends.
func (b *chipBar) place(top, width float32) (bottom float32) {
	n := b.pane.shown.narrowing
	if kit.SetVisible(b.Sheet, n.active() || n.tried != none); !b.Visible() {
		return top
	}
	page := &sheet.Page{Width: width}
	if n.tried != none {
		b.writeBanner(page, n.tried)
	}
	if n.active() {
		b.writeChips(page, n)
	}
	b.Set(page)
	kit.Place(b.Sheet, fyne.NewPos(0, top), fyne.NewSize(width, page.Y))
	return top + page.Y
}

// flow writes a band of pills and words that wraps at the page's width.
type flow struct {
	*sheet.Page
	x          float32
	top        float32
	background interface{ Resize(fyne.Size) }
}

const flowGap = 5

func newFlow(page *sheet.Page, fill color.Color) *flow {
	f := &flow{Page: page, x: inset, top: page.Y}
	f.background = page.Box(scene.XYWH(0, page.Y, page.Width, 0), 0, fill)
	page.Y += flowGap
	return f
}

// word adds a text. With run, it is a pill that can be clicked.
func (f *flow) word(text string, font scene.Font, ink, fill color.Color, run func()) {
	padding := float32(0)
	if run != nil {
		padding = 9
	}
	text = sheet.Ellipsis(text, f.Width-2*inset-2*padding, font)
	width := float32(int(typeset.In(font)(text))) + 2*padding
	if f.x > inset && f.x+width > f.Width-inset {
		f.x, f.Y = inset, f.Y+sheet.RowHeight+flowGap
	}
	area := scene.XYWH(f.x, f.Y, width, sheet.RowHeight)
	if run != nil {
		f.Box(area, sheet.RowHeight/2, fill)
		f.OnTap(area, sheet.RowHeight/2, run)
	}
	f.Text(text, font, ink, scene.XYWH(f.x+padding, f.Y, width, sheet.RowHeight))
	f.x += width + flowGap
}

func (f *flow) end() {
	f.Y += sheet.RowHeight + flowGap + 1
	f.background.Resize(fyne.NewSize(f.Width, f.Y-f.top))
	f.Box(scene.XYWH(0, f.Y-1, f.Width, 1), 0, kit.Colors().Border)
}

func (b *chipBar) writeChips(page *sheet.Page, n narrowing) {
	const longest = 180
	colors, filters, nodes := kit.Colors(), b.pane.Filters(), b.pane.shown.Plan.Tree.Nodes
	f := newFlow(page, colors.Surface)
	chip := func(name string, remove func()) {
		f.word(sheet.Ellipsis(name, longest, sheet.SmallFont)+"  ×", sheet.SmallFont, colors.Text, colors.Selection, remove)
	}
	if n.branch != none {
		chip(nodes[n.branch].Label, func() { filters.setBranch(none) })
	}
	for _, term := range n.terms {
		chip(phrase.TermName(term), func() { filters.Toggle(term) })
	}
	if n.depth > 0 {
		chip(i18n.N("filter.levels", n.depth), func() { filters.SetDepth(0) })
	}
	if n.branch != none && nodes[n.branch].Parent != none {
		above := sheet.Ellipsis(nodes[nodes[n.branch].Parent].Label, longest, sheet.SmallFont)
		f.word(i18n.T("filter.up", "Name", above), sheet.SmallFont, colors.Accent, color.Transparent, filters.Up)
	}
	f.end()
}

func (b *chipBar) writeBanner(page *sheet.Page, tried int) {
	colors, whatIf := kit.Colors(), whatIf{b.pane}
	f := newFlow(page, scene.Mix(colors.Surface, colors.Warning, 0.16)) // opaque, since the picture scrolls behind it
	name := sheet.Ellipsis(b.pane.shown.Plan.Tree.Nodes[tried].Label, 180, sheet.SmallFont)
	f.word(i18n.T("whatIf.banner", "Name", name), scene.Font{Face: scene.Bold, Size: kit.SmallSize}, colors.Text, nil, nil)
	if b.pane.editor.allowed {
		f.word(i18n.T("whatIf.choose"), sheet.SmallFont, colors.Accent, colors.Surface, func() { whatIf.choose(tried) })
	}
	f.word(i18n.T("whatIf.stop"), sheet.SmallFont, colors.Accent, colors.Surface, func() { whatIf.try(none) })
	f.end()
}

package diagram

import (
	"reflect"

	"fyne.io/fyne/v2"

	"werkbaum/internal/filter"
	"werkbaum/internal/i18n"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/view"
)

const barHeight = 36

// topBar has the tabs of the views and, if the plan uses them, its people and
// the way to hide what is finished.
type topBar struct {
	*sheet.Sheet
	pane *Pane
	barContent
}

// barContent is all that the bar shows, so that it is written only on a change.
type barContent struct {
	width       float32
	view        string // empty while there is no plan to show
	shares      []share
	terms       filter.Filter
	hasFinished bool
}

func newTopBar(p *Pane) *topBar {
	b := &topBar{Sheet: sheet.New(), pane: p}
	b.Hide()
	return b
}

// place follows the picture, and returns where the bar ends.
func (b *topBar) place(width float32) (bottom float32) {
	shown, next := b.pane.shown, barContent{width: width}
	if work := shown.Plan.Work; len(shown.Plan.Facts) > 0 {
		v, _ := view.Named(shown.Options.View)
		next = barContent{width, v.Name, sharesOf(shown.Plan.Load), shown.narrowing.terms, work.OpenTasks < work.Tasks && !shown.Page}
	}
	if !reflect.DeepEqual(next, b.barContent) {
		b.barContent = next
		b.write()
	}
	if b.view == "" {
		return 0
	}
	return barHeight
}

func (b *topBar) write() {
	page, colors := &sheet.Page{Width: b.width, Y: barHeight}, kit.Colors()
	page.Box(scene.XYWH(0, 0, page.Width, page.Y), 0, colors.Surface)
	page.Box(scene.XYWH(0, page.Y-1, page.Width, 1), 0, colors.Border)
	left, right := b.writeTabs(page)+inset, page.Width-inset/2
	people := peopleBar{page, b.shares, b.terms, b.pane.Filters().Toggle, b.Sheet}
	label := i18n.T("filter.hideFinished")
	if width := typeset.In(sheet.SmallFont)(label) + 16; b.hasFinished && !b.terms.Has(filter.HideFinished) && left+min(people.width(), 130)+width < right {
		right -= width
		area := scene.XYWH(right, 5, width, barHeight-11)
		page.Text(label, sheet.SmallFont, colors.Muted, scene.XYWH(right+8, area.Min.Y, 0, area.Height()))
		page.OnTap(area, 5, func() { b.pane.Filters().Add(filter.HideFinished) })
	}
	if len(b.shares) > 0 {
		page.Box(scene.XYWH(left-inset/2, 10, 1, barHeight-21), 0, colors.Border)
	}
	people.write(left, right)
	b.Set(page)
	b.Resize(fyne.NewSize(page.Width, page.Y))
	kit.SetVisible(b.Sheet, b.view != "")
}

// writeTabs returns where they end.
func (b *topBar) writeTabs(page *sheet.Page) (x float32) {
	const padding = 9
	colors := kit.Colors()
	x = inset / 2
	for _, v := range view.All() {
		area := scene.XYWH(x, 5, float32(int(typeset.In(sheet.SmallFont)(v.Title())))+2*padding, barHeight-11)
		ink := colors.Muted
		if v.Name == b.view {
			ink = colors.Text
			page.Box(scene.XYWH(x+padding/2, barHeight-3, area.Width()-padding, 2), 1, colors.Accent)
		}
		page.Text(v.Title(), sheet.SmallFont, ink, scene.XYWH(x+padding, area.Min.Y, 0, area.Height()))
		page.OnTap(area, 5, func() { b.pane.OnView(v.Name) })
		x = area.Max.X
	}
	return x
}

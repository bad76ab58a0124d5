package diagram

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/report"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/view"
)

// SetLens shows only what a lens finds, and the ways to it. A search for nothing clears it.
func (p *Pane) SetLens(lens layout.Lens) {
	if lens.Kind == layout.SearchLens && lens.Text == "" {
		lens = layout.Lens{}
	}
	if lens != p.Lens() {
		p.card.Hide()
		p.builder.configure(func(o *view.Options) { o.Lens = lens })
	}
}

// ClearLens shows the whole plan again.
func (p *Pane) ClearLens() { p.SetLens(layout.Lens{}) }

// Lens returns the lens in use.
func (p *Pane) Lens() layout.Lens { return p.builder.options.Lens }

func (p *Pane) toggleLens(lens layout.Lens) {
	if lens == p.Lens() {
		lens = layout.Lens{}
	}
	p.SetLens(lens)
}

// mostListed bounds the names and dependencies that a card or a menu lists.
const mostListed = 24

// lensesOf returns the lenses that find a node: its status, its people and its keywords.
func lensesOf(p *plan.Plan, node int) []layout.Lens {
	lenses := []layout.Lens{{Kind: layout.StatusLens, Status: p.Facts[node].Effective}}
	add := func(kind layout.LensKind, names []string) {
		for _, name := range names[:min(len(names), mostListed)] {
			lenses = append(lenses, layout.Lens{Kind: kind, Text: name})
		}
	}
	add(layout.PersonLens, p.Facts[node].People)
	add(layout.KeywordLens, p.Tree.Nodes[node].Keywords)
	return lenses
}

// LensName is how the window names a lens.
func LensName(lens layout.Lens) string {
	switch {
	case lens.Kind == layout.StatusLens:
		return report.StatusName(lens.Status)
	case lens.Kind == layout.KeywordLens:
		return "&" + lens.Text
	case lens.Kind == layout.SearchLens:
		return i18n.T("diagram.quoted", "Text", lens.Text)
	case lens.Text == "":
		return i18n.T("diagram.unassigned")
	}
	return "@" + lens.Text
}

// lensBand is the button that names the lens and clears it.
type lensBand struct{ *kit.Button }

func newLensBand(p *Pane) *lensBand {
	band := kit.NewIconButton(theme.CancelIcon(), func() string { return i18n.T("diagram.clearLens") }, func() {
		p.ClearLens()
		kit.Focus(p) // the button is about to go, and may have had the keyboard
	})
	band.Look = kit.Primary
	band.Hide()
	return &lensBand{band}
}

// place shows the band below a height if the picture has a lens, and returns where it ends.
func (b *lensBand) place(shown *view.Picture, top, width float32) (bottom float32) {
	lens := shown.Options.Lens
	kit.SetVisible(b.Button, lens.Active())
	if !lens.Active() {
		return top
	}
	b.SetText(i18n.N("diagram.lens", shown.Matches, "Name", sheet.Ellipsis(LensName(lens), 180, sheet.BodyFont)))
	size := b.MinSize()
	size.Width = min(size.Width, width-2*inset)
	kit.Place(b.Button, fyne.NewPos(inset, top+inset), size)
	return top + inset + size.Height
}

package diagram

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/report"
	"werkbaum/internal/ui/kit"
)

// SetLens shows only what a lens finds, and the ways to it. A search for nothing clears it.
func (v *View) SetLens(lens layout.Lens) {
	if lens.Kind == layout.SearchLens && lens.Text == "" {
		lens = layout.Lens{}
	}
	if lens != v.options.Lens {
		v.options.Lens, v.lensFolds = lens, nil
		v.card.Hide()
		v.rebuild()
	}
}

// ClearLens shows the whole plan again.
func (v *View) ClearLens() { v.SetLens(layout.Lens{}) }

// Lens returns the lens in use.
func (v *View) Lens() layout.Lens { return v.options.Lens }

func (v *View) toggleLens(lens layout.Lens) {
	if lens == v.Lens() {
		lens = layout.Lens{}
	}
	v.SetLens(lens)
}

// frameLens gives a lens a first view, and returns from it to where the pane looked before.
func (v *View) frameLens(old *picture) {
	if !old.Options().Lens.Active() {
		before := v.goal
		v.beforeLens = &before
	}
	v.goHome()
	if v.shown.Options().Lens.Active() || v.beforeLens == nil {
		return
	}
	v.jumpTo(*v.beforeLens)
	v.beforeLens = nil
	if v.blank() { // the plan or the layout has changed meanwhile
		v.goHome()
	}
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

// newLensBand makes the button that names the lens and clears it.
func newLensBand(v *View) *kit.Button {
	band := kit.NewIconButton(theme.CancelIcon(), func() string { return i18n.T("diagram.clearLens") }, func() {
		v.ClearLens()
		kit.Focus(v) // the button is about to go, and may have had the keyboard
	})
	band.Look = kit.Primary
	band.Hide()
	return band
}

func (v *View) arrangeLensBand() {
	lens := v.shown.Options().Lens
	kit.SetVisible(v.lensBand, lens.Active())
	if !lens.Active() {
		return
	}
	v.lensBand.SetText(i18n.N("diagram.lens", v.shown.Matches, "Name", ellipsis(LensName(lens), 180, bodyFont)))
	size := v.lensBand.MinSize()
	size.Width = min(size.Width, v.Size().Width-2*inset)
	kit.Place(v.lensBand, fyne.NewPos(inset, v.people.height()+inset), size)
}

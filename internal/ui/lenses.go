package ui

import (
	"maps"
	"slices"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/ui/kit"
)

// lenses lets the user choose which part of the plan the diagram shows.
type lenses struct {
	front   *front
	dialogs *dialogs
	use     func(layout.Lens)
}

// choose offers the plan's people, keywords and statuses, and a search for whatever is typed.
func (l lenses) choose() {
	if l.front.reading.plan == nil {
		return
	}
	dialog := &kit.Dialog{Width: 460, Height: 400, Passing: true}
	picker := kit.NewPicker(i18n.T("lens.placeholder"), lensRow, func(lens layout.Lens) {
		dialog.Close()
		l.use(lens)
	})
	picker.Typed = func(text string) layout.Lens { return layout.Lens{Kind: layout.SearchLens, Text: text} }
	picker.SetItems(lensesIn(l.front.reading.plan), nil)
	dialog.Content = picker.Container
	l.dialogs.open(dialog, picker.Field)
}

func lensesIn(p *plan.Plan) (lenses []layout.Lens) {
	people, keywords, statuses := map[string]bool{}, map[string]bool{}, map[notation.Status]bool{}
	for i, node := range p.Tree.Nodes {
		statuses[p.Facts[i].Effective] = true
		for _, person := range node.People {
			people[person] = true
		}
		for _, keyword := range node.Keywords {
			keywords[keyword] = true
		}
	}
	for _, person := range slices.Sorted(maps.Keys(people)) {
		lenses = append(lenses, layout.Lens{Kind: layout.PersonLens, Text: person})
	}
	for _, keyword := range slices.Sorted(maps.Keys(keywords)) {
		lenses = append(lenses, layout.Lens{Kind: layout.KeywordLens, Text: keyword})
	}
	for _, status := range slices.Sorted(maps.Keys(statuses)) {
		lenses = append(lenses, layout.Lens{Kind: layout.StatusLens, Status: status})
	}
	return lenses
}

func lensRow(lens layout.Lens) kit.ListRow {
	kinds := map[layout.LensKind]string{
		layout.PersonLens: i18n.T("lens.person"), layout.KeywordLens: i18n.T("lens.keyword"),
		layout.StatusLens: i18n.T("lens.status"), layout.SearchLens: i18n.T("lens.search"),
	}
	return kit.ListRow{Title: diagram.LensName(lens), Note: kinds[lens.Kind]}
}

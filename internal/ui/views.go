package ui

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/view"
)

// views switches between the diagram, Tasks and Timeline, and arranges their rows.
type views struct {
	settings *settings
	planning *diagram.Planning
}

func (v views) shows(name string) bool {
	inUse, _ := view.Named(v.settings.view())
	return inUse.Name == name
}

func (v views) showsDiagram() bool { return v.shows(view.Diagram) }

// rows are one for each view, and then those for grouping and sorting.
func (v views) rows() (rows command.List) {
	digits := []fyne.KeyName{fyne.Key5, fyne.Key6, fyne.Key7}
	for i, each := range view.All() {
		rows = append(rows, do(each.Title(), func() { v.settings.setView(each.Name) }, ctrl(digits[i])).
			CheckedIf(func() bool { return v.shows(each.Name) }))
	}
	group, sort := submenu(i18n.T("tasks.groupBy")), submenu(i18n.T("tasks.sortBy"))
	for _, grouping := range []view.Grouping{view.ByState, view.ByPerson, view.ByBranch} {
		group.Items = append(group.Items, do(grouping.Title(), func() { v.planning.GroupBy(grouping) }).
			CheckedIf(func() bool { return v.planning.Grouping() == grouping }).
			ShownIf(func() bool { return grouping != view.ByState || v.shows(view.Tasks) }))
	}
	for _, column := range view.Columns() {
		sort.Items = append(sort.Items, do(column.Title(), func() { v.planning.SortBy(column) }).
			CheckedIf(func() bool { return v.planning.SortedBy() == column }))
	}
	return append(rows, separator,
		group.ShownIf(func() bool { return !v.showsDiagram() }), sort.ShownIf(func() bool { return v.shows(view.Tasks) }))
}

// setView also brings back the pane if it is hidden.
func (s *settings) setView(name string) {
	s.set(hideDiagram, false)
	s.store.SetSetting(viewKey, name)
	s.changed()
}

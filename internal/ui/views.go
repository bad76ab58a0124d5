package ui

import (
	"slices"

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

func (v views) groupings() []view.Grouping {
	return view.Groupings(v.settings.view(), v.planning.Plan())
}

// switches has a row for each view. The first ones take the digits that the layouts leave.
func (v views) switches(all []view.View) (rows command.List) {
	digits := []fyne.KeyName{fyne.Key5, fyne.Key6, fyne.Key7, fyne.Key8, fyne.Key9}
	for i, each := range all {
		row := do(each.Title(), func() { v.settings.setView(each.Name) })
		if i < len(digits) {
			row.Keys = append(row.Keys, ctrl(digits[i]))
		}
		rows = append(rows, row.CheckedIf(func() bool { return v.shows(each.Name) }))
	}
	return rows
}

// rows are one for each view, and then those for grouping and sorting.
func (v views) rows() (rows command.List) {
	rows = v.switches(view.All())
	group, sort := submenu(i18n.T("tasks.groupBy")), submenu(i18n.T("tasks.sortBy"))
	for _, grouping := range []view.Grouping{view.ByState, view.ByPerson, view.ByBranch} {
		group.Items = append(group.Items, do(grouping.Title(), func() { v.planning.GroupBy(grouping) }).
			CheckedIf(func() bool { return v.planning.Grouping() == grouping }).
			ShownIf(func() bool { return slices.Contains(v.groupings(), grouping) }))
	}
	for _, column := range view.Columns() {
		sort.Items = append(sort.Items, do(column.Title(), func() { v.planning.SortBy(column) }).
			CheckedIf(func() bool { return v.planning.SortedBy() == column }))
	}
	return append(rows, separator,
		group.ShownIf(func() bool { return len(v.groupings()) > 1 }), sort.ShownIf(func() bool { return v.shows(view.Tasks) }))
}

// setView also brings back the pane if it is hidden.
func (s *settings) setView(name string) {
	s.set(hideDiagram, false)
	s.store.SetSetting(viewKey, name)
	s.changed()
}

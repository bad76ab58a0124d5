package ui

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/filter"
	"werkbaum/internal/i18n"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/ui/kit"
)

// filters lets the user choose which part of the plan the views show.
type filters struct {
	front   *front
	dialogs *dialogs
	pane    *diagram.Pane
}

// commands are the rows that narrow the plan, and those that widen it again.
func (f filters) commands() command.List {
	use := f.pane.Filters()
	return command.List{
		do(i18n.T("command.filter"), f.choose, ctrl(fyne.KeyL)).WithIcon(filterIcon),
		do(i18n.T("filter.hideFinished"), func() { use.Toggle(filter.HideFinished) }, ctrlShift(fyne.KeyF)).
			CheckedIf(func() bool { return use.Terms().Has(filter.HideFinished) }).In(command.DiagramMenu),
		do(i18n.T("filter.onlyBranch"), use.OnlySelectedBranch, ctrlShift(fyne.KeyB)).When(f.pane.HasSelection).In(command.NodeMenu),
		do(i18n.T("filter.branchUp"), use.Up, ctrlShift(fyne.KeyU)).ShownIf(use.InBranch).In(command.DiagramMenu),
		do(i18n.T("command.clearFilter"), use.Clear, ctrlShift(fyne.KeyL)).ShownIf(use.Active).In(command.DiagramMenu),
	}
}

// level is the row that folds to a level, if the plan goes deeper.
func (f filters) level(level int) command.Command {
	use := f.pane.Filters()
	return do(i18n.T("filter.foldTo", "Level", level), func() { use.SetDepth(level) }).In(command.DiagramMenu).
		CheckedIf(func() bool { return use.Depth() == level }).ShownIf(func() bool { return f.isDeeperThan(level) })
}

func (f filters) isDeeperThan(level int) bool {
	p := f.front.reading.plan
	for i := 0; p != nil && i < len(p.Facts); i++ {
		if p.Tree.Nodes[i].Depth >= level {
			return true
		}
	}
	return false
}

// choose offers the plan's people, states, keywords and statuses. Whatever else
// is typed is read as on the command line, and so is mostly a search.
func (f filters) choose() {
	if f.front.reading.plan == nil {
		return
	}
	dialog := &kit.Dialog{Width: 460, Height: 400, Passing: true}
	picker := kit.NewPicker(i18n.T("terms.placeholder"), filterRow, func(text string) {
		dialog.Close()
		f.pane.Filters().Add(typedFilter(text)...)
	})
	picker.Typed = func(text string) string { return text }
	picker.SetItems(termsIn(f.front.reading.plan), nil)
	dialog.Content = picker.Container
	f.dialogs.open(dialog, picker.Field)
}

// typedFilter takes plain words as one search, since a chip for each would be silly.
func typedFilter(text string) filter.Filter {
	terms, err := filter.Parse(text)
	if err != nil || len(terms) > 1 && !slices.ContainsFunc(terms, func(t filter.Term) bool { return t.Kind != filter.Search || t.Not }) {
		return filter.Filter{{Text: text}}
	}
	return terms
}

// termsIn spells the terms that a plan has a use for.
func termsIn(p *plan.Plan) (terms []string) {
	people, states, keywords, statuses := map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for i := range p.Tree.Nodes {
		node, facts := &p.Tree.Nodes[i], &p.Facts[i]
		statuses["is:"+facts.Effective.String()] = true
		if facts.Station {
			states["is:"+facts.State.String()], states["is:"+filter.Critical] = true, true
		}
		if !facts.Due.IsZero() {
			states["is:"+filter.Late] = true
		}
		for _, person := range node.People {
			people["@"+person], people["@"] = true, true
		}
		for _, keyword := range node.PlainKeywords() {
			keywords["&"+keyword] = true
		}
	}
	for _, kind := range []map[string]bool{people, states, keywords, statuses} {
		terms = append(terms, slices.Sorted(maps.Keys(kind))...)
	}
	return terms
}

func filterRow(text string) kit.ListRow {
	terms := typedFilter(text)
	if len(terms) != 1 {
		return kit.ListRow{Title: text}
	}
	kind := map[filter.Kind]string{
		filter.Person: i18n.T("terms.person"), filter.Keyword: i18n.T("terms.keyword"),
		filter.Is: i18n.T("tasks.state"), filter.Search: i18n.T("terms.search"),
	}[terms[0].Kind]
	if _, isStatus := terms[0].Status(); isStatus {
		kind = i18n.T("terms.status")
	}
	return kit.ListRow{Title: phrase.TermName(terms[0]), Note: kind}
}

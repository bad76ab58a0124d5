package diagram

import (
	"slices"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/report"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// NodeCommands are the rows of the window's table that set a field of the selected nodes.
func (p *Pane) NodeCommands() command.List {
	set := func(label string, do draftEdit, has func(*notation.Node) bool) command.Command {
		return command.New(label, func() { p.Nodes.edit(p.selected(), do) }).CheckedIf(func() bool { return p.selection.allHave(has) })
	}
	kind := func(label string, sign notation.Sign) command.Command {
		return set(label, signing(sign), func(n *notation.Node) bool { return n.Sign == sign })
	}
	var statuses, sizes command.List
	for status := notation.StatusNone; status <= notation.StatusDiscarded; status++ {
		statuses = append(statuses, set(report.StatusName(status), setting(outline.Status(status)),
			func(n *notation.Node) bool { return n.Status == status }))
	}
	for size := notation.SizeNone; size <= notation.SizeXXL; size++ {
		sizes = append(sizes, set(sizeName(size), setting(outline.Size(size)), func(n *notation.Node) bool { return n.Size == size }))
	}
	rows := command.List{
		command.Menu(i18n.T("diagram.status"), statuses...),
		command.Menu(i18n.T("diagram.size"), sizes...),
		command.Menu(i18n.T("card.kind"),
			kind(i18n.T("card.required"), notation.SignAll),
			kind(i18n.T("card.extra"), notation.SignOptional),
			command.Separator,
			kind(i18n.T("card.anyOf"), notation.SignAny),
			kind(i18n.T("card.oneOf"), notation.SignOne),
		).When(func() bool { return p.selection.allHave(func(n *notation.Node) bool { return n.Parent != none }) }),
		command.New(i18n.T("card.addDependency"), func() { p.chooseDependency(p.selected()) }),
	}
	for i := range rows {
		rows[i] = rows[i].When(p.canEdit).In(command.NodeMenu)
	}
	return rows
}

// The places of the first two of NodeCommands.
const StatusRow, SizeRow = 0, 1

func sizeName(size notation.Size) string {
	if size == notation.SizeNone {
		return i18n.T("diagram.noSize")
	}
	return size.String()
}

// choices returns one of the submenus of NodeCommands as a menu of its own.
func (p *Pane) choices(row int) []kit.MenuItem {
	return p.guarded(p.NodeCommands()[row].Items.MenuItems())
}

func (p *Pane) canEdit() bool { return p.editor.allowed }

// showNodeMenu opens the menu of the selected nodes, for the keyboard.
func (p *Pane) showNodeMenu() {
	shown := p.selection.Selected
	p.card.Close()
	p.viewport.jumpTo(p.viewport.revealing(p.viewport.goal, shown))
	box := p.viewport.place(p.shown.Nodes[shown].Box)
	kit.ShowMenuByKey(kit.CanvasOf(p), onCanvas(p, box.Min).AddXY(24, box.Height()+4), p.nodeMenu())
}

// nodeMenu is the pane's own rows around those of the window's table.
func (p *Pane) nodeMenu() []kit.MenuItem {
	link, separator := p.shown.Source(p.selection.Selected).URL, command.List{command.Separator}
	fold := i18n.T("diagram.fold")
	if p.shown.Nodes[p.selection.Selected].Hidden > 0 {
		fold = i18n.T("diagram.unfold")
	}
	more := command.List{
		command.New(fold, p.Folds.Toggle).ShownIf(p.Folds.CanToggle).In(command.NodeMenu),
		command.New(i18n.T("diagram.openLink"), func() { p.OnOpenLink(link) }).ShownIf(func() bool { return isWebLink(link) }).In(command.NodeMenu),
		command.Separator,
	}
	rows := slices.Concat(p.openingKeys(), separator, p.MenuRows(command.NodeMenu), more, p.clipboardKeys())
	return p.guarded(rows.For(command.NodeMenu).MenuItems())
}

// guarded makes a menu follow its node through other people's edits. If the node
// itself changes while the menu is open, a row does nothing and cannot hit another.
func (p *Pane) guarded(items []kit.MenuItem) []kit.MenuItem {
	p.selection.inMenu = p.selection.current
	for i, item := range items {
		if p.guarded(item.Items); item.Run != nil {
			items[i].Run = func() {
				if p.selection.inMenu == none || p.builder.latest == nil {
					p.OnRefused(i18n.T("diagram.textMovedOn"))
				} else {
					item.Run()
				}
			}
		}
	}
	return items
}

// paneMenu is the menu of the space between the nodes.
func (p *Pane) paneMenu() []kit.MenuItem {
	return p.MenuRows(command.DiagramMenu).MenuItems()
}

// chooseDependency offers every other node as one that some nodes need.
func (p *Pane) chooseDependency(t target) {
	if len(t.nodes) == 0 {
		p.OnRefused(wording.Error(outline.ErrNoNode))
		return
	}
	var others []int
	for node := range t.tree.Nodes {
		if _, selected := slices.BinarySearch(t.nodes, node); !selected {
			others = append(others, node)
		}
	}
	dialog := &kit.Dialog{Width: 480, Height: 400, Passing: true}
	picker := kit.NewPicker(i18n.T("card.chooseDependency"), func(node int) kit.ListRow {
		n := &t.tree.Nodes[node]
		row := kit.ListRow{Title: n.Label, Detail: "#" + n.ID}
		if n.Parent != none {
			row.Note = shortLabel(t.tree, n.Parent)
		}
		return row
	}, func(node int) {
		dialog.Close()
		p.Nodes.addDependency(t, node)
	})
	picker.List.Empty = i18n.T("common.nothingFound")
	picker.SetItems(others, nil)
	dialog.Content = picker.Container
	dialog.Open(kit.CanvasOf(p), picker.Field)
}

func (p *Pane) showMenu(at fyne.Position, items []kit.MenuItem) {
	kit.ShowMenu(kit.CanvasOf(p), at, items)
}

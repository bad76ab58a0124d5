package diagram

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"werkbaum/internal/export"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/phrase"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// Menus makes the menus of the selected nodes, and of the space between the nodes.
type Menus struct {
	host      *Host
	owner     card.Owner
	builder   *builder
	selection *selection
	viewport  *viewport
	editor    *editor
	nodes     *Nodes
	folds     *Folding
	card      *nodeCard
	// The pane's own rows, at the top and at the end of a node's menu.
	first, last func() command.List
}

// NodeCommands are the rows of the window's table that set a field of the selected nodes.
func (m *Menus) NodeCommands() command.List {
	set := func(label string, do draftEdit, has func(*notation.Node) bool) command.Command {
		return command.New(label, func() { m.nodes.edit(m.nodes.selected(), do) }).CheckedIf(func() bool { return m.selection.allHave(has) })
	}
	kind := func(label string, sign notation.Sign) command.Command {
		return set(label, signing(sign), func(n *notation.Node) bool { return n.Sign == sign })
	}
	var statuses, sizes command.List
	for status := notation.StatusNone; status <= notation.StatusDiscarded; status++ {
		statuses = append(statuses, set(phrase.StatusName(status), setting(outline.Status(status)),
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
		).When(func() bool { return m.selection.allHave(func(n *notation.Node) bool { return n.Parent != none }) }),
		command.New(i18n.T("card.addDependency"), func() { m.chooseDependency(m.nodes.selected()) }),
	}
	for i := range rows {
		rows[i] = rows[i].When(func() bool { return m.editor.allowed }).In(command.NodeMenu)
	}
	return rows
}

// The places of the first two of NodeCommands.
const (
	StatusRow = iota
	SizeRow
)

func sizeName(size notation.Size) string {
	if size == notation.SizeNone {
		return i18n.T("diagram.noSize")
	}
	return size.String()
}

// choices returns one of the submenus of NodeCommands as a menu of its own.
func (m *Menus) choices(row int) []kit.MenuItem {
	return m.guarded(m.NodeCommands()[row].Items.MenuItems())
}

// showNodeMenu opens the menu of the selected nodes, for the keyboard.
func (m *Menus) showNodeMenu() {
	shown := m.selection.Selected
	m.card.Close()
	m.viewport.jumpTo(m.viewport.revealing(m.viewport.goal, shown))
	box := m.viewport.place(m.selection.shown.Nodes[shown].Box)
	kit.ShowMenuByKey(kit.CanvasOf(m.owner), onCanvas(m.owner, box.Min).AddXY(24, box.Height()+4), m.nodeMenu())
}

// nodeMenu is the pane's own rows around those of the window's table.
func (m *Menus) nodeMenu() []kit.MenuItem {
	link, separator := m.selection.shown.Source(m.selection.Selected).URL, command.List{command.Separator}
	fold := i18n.T("diagram.fold")
	if m.selection.shown.Nodes[m.selection.Selected].Hidden > 0 {
		fold = i18n.T("diagram.unfold")
	}
	more := command.List{
		command.New(fold, m.folds.Toggle).ShownIf(m.folds.CanToggle).In(command.NodeMenu),
		command.New(i18n.T("diagram.openLink"), func() { m.host.OnOpenLink(link) }).ShownIf(func() bool { return export.WebLink(link) != "" }).In(command.NodeMenu),
		command.Separator,
	}
	rows := slices.Concat(m.first(), separator, m.host.MenuRows(command.NodeMenu), more, m.last())
	return m.guarded(rows.For(command.NodeMenu).MenuItems())
}

// guarded makes a menu follow its node through other people's edits. If the node
// itself changes while the menu is open, a row does nothing and cannot hit another.
func (m *Menus) guarded(items []kit.MenuItem) []kit.MenuItem {
	m.selection.inMenu = m.selection.current
	for i, item := range items {
		if m.guarded(item.Items); item.Run != nil {
			items[i].Run = func() {
				if m.selection.inMenu == none || m.builder.latest == nil {
					m.host.OnRefused(i18n.T("diagram.textMovedOn"))
				} else {
					item.Run()
				}
			}
		}
	}
	return items
}

// paneMenu is the menu of the space between the nodes.
func (m *Menus) paneMenu() []kit.MenuItem {
	return m.host.MenuRows(command.DiagramMenu).MenuItems()
}

// chooseDependency offers every other node as one that some nodes need.
func (m *Menus) chooseDependency(t target) {
	if len(t.nodes) == 0 {
		m.host.OnRefused(wording.Error(outline.ErrNoNode))
		return
	}
	var others []int
	for node := range t.tree.Nodes {
		if _, selected := slices.BinarySearch(t.nodes, node); !selected {
			others = append(others, node)
		}
	}
	dialog := &kit.Dialog{Width: 480, Height: 400, Passing: true}
	picker := kit.NewPicker(i18n.T("card.chooseDependency"), func(node int) kit.ListRow { return nodeRow(t.tree, node) }, func(node int) {
		dialog.Close()
		m.nodes.addDependency(t, node)
	})
	picker.List.Empty = i18n.T("common.nothingFound")
	picker.SetItems(others, nil)
	dialog.Content = picker.Container
	dialog.Open(kit.CanvasOf(m.owner), picker.Field)
}

// nodeRow names a node in one line: its label and id, and its parent beside them.
func nodeRow(tree *notation.Tree, node int) kit.ListRow {
	n := &tree.Nodes[node]
	row := kit.ListRow{Title: n.Label}
	if id := "#" + n.ID; n.ID != "" && !strings.Contains(n.Label, id) {
		row.Title += "  " + id
	}
	if n.Parent != none {
		row.Note = shortLabel(tree, n.Parent)
	}
	return row
}

func (m *Menus) showMenu(at fyne.Position, items []kit.MenuItem) {
	kit.ShowMenu(kit.CanvasOf(m.owner), at, items)
}

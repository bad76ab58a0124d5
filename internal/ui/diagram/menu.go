package diagram

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plan"
	"werkbaum/internal/report"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// ShowNodeMenu opens the menu of the selected node.
func (p *Pane) ShowNodeMenu() {
	if !p.HasSelection() {
		return
	}
	shown := p.selection.Selected
	p.card.Hide()
	p.viewport.jumpTo(p.viewport.revealing(p.viewport.goal, shown))
	box := p.viewport.place(p.shown.Nodes[shown].Box)
	at := onCanvas(p, box.Min).AddXY(24, box.Height()+4)
	kit.ShowMenuByKey(kit.CanvasOf(p), at, p.nodeMenu(shown))
}

// nodeMenu follows its node through other people's edits. If the node itself
// changes while the menu is open, an edit is refused and does not hit another.
func (p *Pane) nodeMenu(shown int) []kit.MenuItem {
	picture := p.shown
	p.inMenu = picture.Nodes[shown].Index
	node := &picture.Plan.Tree.Nodes[p.inMenu]
	item := func(label string, run func(node int)) kit.MenuItem {
		return kit.MenuItem{Label: label, Disabled: !p.editor.allowed, Run: func() {
			if p.inMenu == none {
				p.OnRefused(i18n.T("diagram.textMovedOn"))
			} else {
				run(p.inMenu)
			}
		}}
	}
	edit := func(label string, after afterEdit, do nodeEdit) kit.MenuItem {
		return item(label, func(node int) { p.editor.edit(p.shown.edition, node, after, do) })
	}
	discard := edit(i18n.T("diagram.discard"), caretStays, setStatus(notation.StatusDiscarded))
	discard.Disabled = discard.Disabled || node.Status == notation.StatusDiscarded
	remove := item(i18n.T("diagram.delete"), p.deleteNode)
	remove.Keys = kit.Key(fyne.KeyDelete).String()
	fold := kit.MenuItem{Label: i18n.T("diagram.fold"), Disabled: !p.shown.CanFold(shown), Run: p.ToggleFold}
	if picture.Nodes[shown].Hidden > 0 {
		fold.Label = i18n.T("diagram.unfold")
	}
	items := []kit.MenuItem{
		{Label: i18n.T("diagram.status"), Disabled: !p.editor.allowed, Items: statusItems(node, edit)},
		{Label: i18n.T("diagram.size"), Disabled: !p.editor.allowed, Items: sizeItems(node, edit)},
		{},
		edit(i18n.T("diagram.addChild"), userTypes, outline.AddChild),
		edit(i18n.T("diagram.addSibling"), userTypes, outline.AddSibling),
		discard,
		remove,
		{},
		fold,
		{Label: i18n.T("filter.onlyBranch"), Run: p.Filters().OnlySelectedBranch},
		{Label: i18n.T("diagram.details"), Keys: kit.Key(fyne.KeySpace).String(), Run: p.card.open},
		{Label: i18n.T("diagram.goToLine"), Keys: kit.Key(fyne.KeyReturn).String(), Run: p.goToSelected},
	}
	if isWebLink(node.URL) {
		items = append(items, kit.MenuItem{Label: i18n.T("diagram.openLink"), Run: func() { p.OnOpenLink(node.URL) }})
	}
	return items
}

func (p *Pane) deleteSelected() {
	if p.HasSelection() && p.Settled() {
		p.deleteNode(p.shown.Nodes[p.selection.Selected].Index)
	}
}

func (p *Pane) deleteNode(node int) {
	label := p.shown.Plan.Tree.Nodes[node].Label
	if p.editor.edit(p.shown.edition, node, caretStays, outline.Delete) {
		p.OnNotice(i18n.T("diagram.deleted", "Name", sheet.Ellipsis(label, 180, sheet.BodyFont)))
	}
}

type editItem func(label string, after afterEdit, do nodeEdit) kit.MenuItem

func setStatus(status notation.Status) nodeEdit {
	return func(text string, line int) (outline.Change, error) { return outline.SetStatus(text, line, status) }
}

func statusItems(node *notation.Node, edit editItem) (items []kit.MenuItem) {
	for status := notation.StatusNone; status <= notation.StatusDiscarded; status++ {
		item := edit(report.StatusName(status), caretStays, setStatus(status))
		item.Keys, item.Checked = status.Box(), status == node.Status
		items = append(items, item)
	}
	return items
}

func sizeItems(node *notation.Node, edit editItem) (items []kit.MenuItem) {
	for size := notation.SizeNone; size <= notation.SizeXXL; size++ {
		item := edit(size.String(), caretStays, func(text string, line int) (outline.Change, error) {
			return outline.SetSize(text, line, size)
		})
		if item.Checked = size == node.Size; size == notation.SizeNone {
			item.Label = i18n.T("diagram.noSize")
		}
		items = append(items, item)
	}
	return items
}

// paneMenu is the menu of the space between the nodes.
func (p *Pane) paneMenu() []kit.MenuItem {
	preset := func(label string, preset plan.Preset) kit.MenuItem {
		return kit.MenuItem{Label: label, Run: func() { p.Fold(preset) }}
	}
	return []kit.MenuItem{
		{Label: i18n.T("diagram.fit"), Run: p.Fit},
		{Label: i18n.T("diagram.nextStation"), Run: p.NextStation},
		{},
		preset(i18n.T("diagram.foldSmall"), plan.FoldSmall),
		preset(i18n.T("diagram.foldOffPath"), plan.FoldOffPath),
		preset(i18n.T("diagram.foldAll"), plan.FoldAll),
		preset(i18n.T("diagram.foldNothing"), plan.FoldNothing),
		{},
		{Label: i18n.T("diagram.clearLens"), Disabled: !p.Filters().Active(), Run: p.Filters().Clear},
	}
}

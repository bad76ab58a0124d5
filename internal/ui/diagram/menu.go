package diagram

import (
	"errors"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plan"
	"werkbaum/internal/report"
	"werkbaum/internal/ui/kit"
)

// ShowNodeMenu opens the menu of the selected node.
func (v *View) ShowNodeMenu() {
	if !v.HasSelection() {
		return
	}
	shown := v.highlights.Selected
	v.card.Hide()
	v.jumpTo(v.revealing(v.goal, shown))
	box := v.camera.project(v.shown.Nodes[shown].Box)
	at := v.onCanvas(box.Min).AddXY(24, box.Height()+4)
	kit.ShowMenuByKey(kit.CanvasOf(v), at, v.nodeMenu(shown))
}

// nodeEdit is a change of a text to the node at a line.
type nodeEdit func(text string, line int) (outline.Change, error)

// nodeMenu follows its node through other people's edits. If the node itself
// changes while the menu is open, an edit is refused and does not hit another.
func (v *View) nodeMenu(shown int) []kit.MenuItem {
	picture := v.shown
	v.inMenu = picture.Nodes[shown].Index
	node := &picture.Plan.Tree.Nodes[v.inMenu]
	item := func(label string, run func(node int)) kit.MenuItem {
		return kit.MenuItem{Label: label, Disabled: !v.editable, Run: func() {
			if v.inMenu == none {
				v.OnRefused(i18n.T("diagram.textMovedOn"))
			} else {
				run(v.inMenu)
			}
		}}
	}
	edit := func(label string, after afterEdit, do nodeEdit) kit.MenuItem {
		return item(label, func(node int) { v.editNode(node, after, do) })
	}
	discard := edit(i18n.T("diagram.discard"), caretStays, setStatus(notation.StatusDiscarded))
	discard.Disabled = discard.Disabled || node.Status == notation.StatusDiscarded
	remove := item(i18n.T("diagram.delete"), v.deleteNode)
	remove.Keys = kit.Key(fyne.KeyDelete).String()
	fold := kit.MenuItem{Label: i18n.T("diagram.fold"), Disabled: !v.canFold(shown), Run: v.ToggleFold}
	if picture.Nodes[shown].Hidden > 0 {
		fold.Label = i18n.T("diagram.unfold")
	}
	items := []kit.MenuItem{
		{Label: i18n.T("diagram.status"), Disabled: !v.editable, Items: statusItems(node, edit)},
		{Label: i18n.T("diagram.size"), Disabled: !v.editable, Items: sizeItems(node, edit)},
		{},
		edit(i18n.T("diagram.addChild"), userTypes, outline.AddChild),
		edit(i18n.T("diagram.addSibling"), userTypes, outline.AddSibling),
		discard,
		remove,
		{},
		fold,
		{Label: i18n.T("diagram.showOnly"), Items: v.lensItems(picture.Nodes[shown].Index)},
		{Label: i18n.T("diagram.details"), Keys: kit.Key(fyne.KeySpace).String(), Run: v.card.open},
		{Label: i18n.T("diagram.goToLine"), Keys: kit.Key(fyne.KeyReturn).String(), Run: v.goToSelected},
	}
	if isWebLink(node.URL) {
		items = append(items, kit.MenuItem{Label: i18n.T("diagram.openLink"), Run: func() { v.OnOpenLink(node.URL) }})
	}
	return items
}

func (v *View) deleteSelected() {
	if v.HasSelection() && v.Settled() {
		v.deleteNode(v.shown.Nodes[v.highlights.Selected].Index)
	}
}

func (v *View) deleteNode(node int) {
	label := v.shown.Plan.Tree.Nodes[node].Label
	if v.editNode(node, caretStays, outline.Delete) {
		v.OnNotice(i18n.T("diagram.deleted", "Name", ellipsis(label, 180, bodyFont)))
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

func (v *View) lensItems(node int) (items []kit.MenuItem) {
	for _, lens := range lensesOf(v.shown.Plan, node) {
		items = append(items, v.lensItem(LensName(lens), lens))
	}
	return items
}

func (v *View) lensItem(label string, lens layout.Lens) kit.MenuItem {
	return kit.MenuItem{Label: label, Checked: lens == v.Lens(), Run: func() { v.toggleLens(lens) }}
}

// paneMenu is the menu of the space between the nodes.
func (v *View) paneMenu() []kit.MenuItem {
	preset := func(label string, preset plan.Preset) kit.MenuItem {
		return kit.MenuItem{Label: label, Run: func() { v.Fold(preset) }}
	}
	return []kit.MenuItem{
		{Label: i18n.T("diagram.fit"), Run: v.Fit},
		{Label: i18n.T("diagram.nextStation"), Run: v.NextStation},
		{},
		preset(i18n.T("diagram.foldSmall"), plan.FoldSmall),
		preset(i18n.T("diagram.foldOffPath"), plan.FoldOffPath),
		preset(i18n.T("diagram.foldAll"), plan.FoldAll),
		preset(i18n.T("diagram.foldNothing"), plan.FoldNothing),
		{},
		{Label: i18n.T("diagram.clearLens"), Disabled: !v.Lens().Active(), Run: v.ClearLens},
	}
}

// afterEdit says what becomes of the caret.
type afterEdit uint8

const (
	caretStays afterEdit = iota
	caretFollows
	userTypes
)

// editNode asks for a change to a node of the shown plan, or says why there is none.
func (v *View) editNode(node int, after afterEdit, do nodeEdit) (done bool) {
	base := v.shown.edition.text
	change, err := do(base, v.shown.Plan.Tree.Nodes[node].Line)
	edit := Edit{Base: base, Edits: change.Edits, Caret: change.Selection.Caret, Typing: after == userTypes}
	if after == caretStays {
		edit.Caret = KeepCaret
	}
	switch {
	case errors.Is(err, outline.ErrOwnSubtree):
		v.OnRefused(i18n.T("diagram.ownSubtree"))
	case err != nil:
		v.OnRefused(i18n.T("diagram.misread"))
	case len(edit.Edits) == 0 || v.OnEdit(edit):
		return true
	case v.editable:
		v.OnRefused(i18n.T("diagram.textMovedOn"))
	default:
		v.OnRefused(i18n.T("diagram.viewOnly"))
	}
	return false
}

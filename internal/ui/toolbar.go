package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// nameWidth is the most that a document's name takes of the toolbar.
const nameWidth = 220

// toolbar shows the document's name and kind, and the commands that have an icon.
type toolbar struct {
	*fyne.Container
	name  *kit.Button
	kind  *kit.Label
	tools []tool
}

type tool struct {
	command.Command
	button *kit.Button
}

func newToolbar(menus command.List) *toolbar {
	switcher, _ := menus.Bound(switchKey)
	t := &toolbar{name: kit.NewIconButton(theme.MenuDropDownIcon(), switcher.Tooltip, switcher.Run), kind: kit.NewLabel("", kit.Muted)}
	t.name.Look, t.name.IconLast, t.kind.Shrinks = kit.Outlined, true, true
	row := kit.Row(2)
	for _, menu := range menus {
		gap := len(row.Objects) > 0
		for _, c := range withIcons(menu.Items) {
			if gap {
				row.Add(kit.Pad(6, 4, kit.Rule()))
				gap = false
			}
			t.tools = append(t.tools, newTool(c))
			row.Add(t.tools[len(t.tools)-1].button)
		}
	}
	t.Container = kit.Pad(5, 8, container.NewBorder(nil, nil, t.name, row, kit.Pad(0, 6, t.kind)))
	return t
}

func withIcons(rows command.List) (found command.List) {
	for _, row := range rows {
		if row.Icon != nil {
			found = append(found, row)
			continue
		}
		for _, below := range withIcons(row.Items) {
			found = append(found, below.When(row.Enabled).ShownIf(row.Shown))
		}
	}
	return found
}

func newTool(c command.Command) tool {
	button := kit.NewIconButton(c.Icon, c.Tooltip, c.Run)
	if c.Items != nil {
		button.OnTapped = func() {
			below := kit.Below(button)
			kit.ShowMenu(kit.CanvasOf(button), below, c.Items.MenuItems())
		}
	}
	return tool{c, button}
}

func (t *toolbar) showCommands() {
	for _, tool := range t.tools {
		tool.button.SetState(tool.Enabled(), tool.Checked())
		kit.SetVisible(tool.button, tool.Shown())
	}
}

func (t *toolbar) show(state workspace.State) {
	t.name.SetText(kit.Font(kit.TextSize, fyne.TextStyle{}).Ellipsis(state.Name, nameWidth))
	kind := kindName(state.Kind)
	if state.Source != "" {
		kind += " · " + state.Source
	}
	switch note := stateNote(state); {
	case note == "":
		t.kind.Set(kind, kit.Muted)
	case state.Access == workspace.Viewing && !state.DeletedElsewhere:
		t.kind.Set(note+" · "+kind, kit.Accent)
	default:
		t.kind.Set(note+" · "+kind, kit.Warning)
	}
}

func kindName(kind store.Kind) string {
	switch kind {
	case store.Shipped:
		return i18n.T("kind.shipped")
	case store.File:
		return i18n.T("kind.file")
	case store.URL:
		return i18n.T("kind.url")
	case store.Live:
		return i18n.T("kind.live")
	}
	return i18n.T("kind.local")
}

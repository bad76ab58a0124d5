package command

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"werkbaum/internal/ui/kit"
)

func never() bool { return false }

func labels(items []kit.MenuItem) (found []string) {
	for _, item := range items {
		found = append(found, item.Label)
	}
	return found
}

func TestAKeyGoesToTheFirstCommandThatIsEnabled(t *testing.T) {
	var ran []string
	row := func(label string) Command {
		return New(label, func() { ran = append(ran, label) }, Key(fyne.KeyF2))
	}
	list := List{row("disabled").When(never), Menu("hidden", row("below hidden")).ShownIf(never), Menu("menu", row("below")), row("later")}
	if !list.Run(Key(fyne.KeyF2)) || list.Run(Key(fyne.KeyF3)) || !slices.Equal(ran, []string{"below"}) {
		t.Errorf("it ran %q", ran)
	}
	if flat := list.Flat(); flat[1].Enabled() || flat[2].Label != "menu: below" {
		t.Errorf("flat, they are %v", flat)
	}
}

func TestMenusHaveNoStraySeparatorsOrEmptySubmenus(t *testing.T) {
	row := func(label string) Command { return New(label, func() {}) }
	list := List{
		row("hidden").ShownIf(never), Separator, row("a").In(NodeMenu), Separator, row("b").In(NoMenuBar), Separator,
		Menu("menu", row("c").In(NodeMenu), row("d")), Separator, Menu("empty", row("e").ShownIf(never)),
	}
	if got := labels(list.MenuBarItems()); !slices.Equal(got, []string{"a", "", "menu"}) {
		t.Errorf("the menu bar has %q", got)
	}
	if got := labels(list.For(NodeMenu).MenuItems()); !slices.Equal(got, []string{"a", "", "c"}) {
		t.Errorf("the node's menu has %q", got)
	}
}

package ui

import (
	"slices"

	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/ui/kit"
)

// Short names for the rows of the table.
var (
	do, submenu, separator = command.New, command.Menu, command.Separator

	key, ctrl, ctrlShift, shift, alt = command.Key, command.Ctrl, command.CtrlShift, command.Shift, command.Alt
)

// table has every command and every key of the window.
type table struct {
	// menus is the menu bar. Its keys work wherever no dialog is open.
	menus command.List
	// local has the keys of each pane and dialog. These run them themselves,
	// before the menus' keys; they are here for the manual and the tests.
	local command.List
}

// commandTable makes the table in the language in use. It binds no Ctrl+Alt,
// which is AltGr on Windows, and no Alt+letter, which types on macOS.
func (w *Window) commandTable() table {
	return table{
		menus: command.List{w.fileMenu(), w.editMenu(), w.nodeMenu(), w.diagramMenu(), w.viewMenu(), w.documentMenu(), w.helpMenu()},
		local: command.List{
			submenu("In the text", w.panes.editor.Keys()...),
			submenu("In the list of completions", w.panes.editor.Completion.Keys()...),
			submenu("In the find bar", w.panes.editor.FindBar.Keys()...),
			submenu("In the diagram", w.panes.diagram.Keys()...),
			submenu("On the card", w.panes.diagram.CardKeys()...),
			submenu("While typing on a node or on the card", w.panes.diagram.InputKeys()...),
			submenu("In the list of documents", w.switcher().keys()...),
			submenu("In the dialog “Already open in another window”", w.elsewhere.keys()...),
			submenu("In a text that is only shown", editor.ViewerKeys()...),
			submenu("When choosing a file", filedialog.Keys()...),
		},
	}
}

// bandTable lists what can have a band above the panes, the most pressing first.
func (w *Window) bandTable() []bandSource {
	return []bandSource{
		w.documents.notSavedBand,
		w.losses().gaveWayBand,
		w.losses().rescuedBand,
		w.losses().setbackBand,
		w.documents.deletedBand,
		w.history().overwrittenBand,
		w.history().mergingBand,
		w.documents.viewingBand,
		w.choice().band,
		w.saving.sourceBand,
		w.sharing().connectionBand,
		w.sharing().strandedBand,
		w.sharing().onlyReadBand,
		w.documents.newsBand,
		w.crash.band,
		w.pasting.band,
		w.comparing.band, // last, since its list of changes follows
	}
}

// These make the features that several rows use.

func (w *Window) losses() losses      { return losses{w.documents, w.history()} }
func (w *Window) history() history    { return history{w.front, w.dialogs, w.settings, w.comparing} }
func (w *Window) choice() choice      { return choice{w.front, w.dialogs, w.settings} }
func (w *Window) sharing() sharing    { return sharing{w.opening} }
func (w *Window) switcher() *switcher { return &switcher{documents: w.documents} }

func (w *Window) past() past {
	return past{w.comparing, w.dialogs, w.paths, w.background, library.New(w.Profile)}
}

// commands runs the rows of the table by key, from a right-click menu or from the palette.
type commands struct {
	table
	first   command.List // keys that work wherever the keyboard is, and win over the menus'
	front   *front
	dialogs *dialogs
}

// runKey runs the command that has this key, and tells whether there is one.
func (c *commands) runKey(chord kit.Chord) bool {
	if c.first.Run(chord) || c.menus.Run(chord) {
		return true
	}
	_, bound := c.menus.Bound(chord)
	if bound && c.front.viewing() {
		c.dialogs.notices.warn(i18n.T("error.viewOnly"))
	}
	return bound
}

// menuFor returns a right-click menu.
func (c *commands) menuFor(place command.Place) []kit.MenuItem {
	var rows command.List
	for _, menu := range c.menus {
		rows = append(append(rows, menu.Items.For(place)...), separator)
	}
	return rows.MenuItems()
}

// all returns every command of the menus.
func (t table) all() (rows command.List) {
	for _, menu := range t.menus {
		rows = append(rows, menu.Items.Flat()...)
	}
	return rows
}

func (c *commands) showPalette() {
	dialog := &kit.Dialog{Width: 560, Height: 420, Passing: true}
	picker := kit.NewPicker(i18n.T("palette.placeholder"), func(row command.Command) kit.ListRow {
		return kit.ListRow{Title: row.Label, Note: row.KeyLabel(), Dimmed: !row.Enabled()}
	}, func(row command.Command) {
		if row.Enabled() {
			dialog.Close()
			row.Run()
		}
	})
	picker.List.Empty = i18n.T("common.nothingFound")
	picker.SetItems(slices.DeleteFunc(c.all(), func(row command.Command) bool { return !row.Shown() }), nil)
	dialog.Content = picker.Container
	c.dialogs.open(dialog, picker.Field)
}

package filedialog

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// chooser is an open dialog. Its fields belong to the UI thread; the disk is
// read on other goroutines, since a network drive can take long.
type chooser struct {
	Request
	canvas    fyne.Canvas
	dialog    *kit.Dialog
	path      *kit.Label
	places    []place
	placeList *kit.List
	filter    *kit.Button
	allFiles  bool // the endings are not looked at
	problem   *kit.Label
	list      *kit.List
	name      *kit.Entry
	all       []entry // of the folder
	entries   []entry // those that are listed
	proposing bool    // the name is being set, and not typed
}

func showOwn(canvas fyne.Canvas, request Request) *chooser {
	c := &chooser{
		Request: request, canvas: canvas, list: kit.NewList(), placeList: kit.NewList(), name: kit.NewEntry(i18n.T("file.namePlaceholder")),
		path: kit.NewLabel("", kit.Muted), problem: kit.NewLabel("", kit.Warning),
	}
	c.path.Shrinks, c.problem.Shrinks = true, true
	c.list.OnCurrent = c.propose
	c.list.OnChoose = func(row int) { c.submit(c.entries[row].name) }
	c.placeList.ClickChooses, c.placeList.OnChoose = true, c.goToPlace
	c.name.OnChord = func(chord kit.Chord) bool { return c.keys().Run(chord) || c.list.Steer(chord) }
	c.name.SetSelected(request.Name)
	if c.Purpose == Read {
		c.name.OnChanged = c.narrow
	}

	accept := kit.NewButton(request.Accept, c.accept)
	accept.Look = kit.Primary
	c.dialog = &kit.Dialog{Title: request.Title, Width: 760, Height: 520, Content: c.content(), OnChord: c.keys().Run}
	c.dialog.Buttons = []*kit.Button{c.dialog.CancelButton(), accept}
	if len(c.Endings) > 0 {
		c.filter = kit.NewButton(c.FilterName(), c.showFilters)
		c.filter.Icon, c.filter.IconLast, c.filter.Look = theme.MenuDropDownIcon(), true, kit.Flat
		c.dialog.Aside = []*kit.Button{c.filter}
	}
	c.dialog.Open(canvas, c.name)
	c.enter(c.Dir)
	go func() {
		places := findPlaces(request.Dir)
		kit.Post(func() { c.showPlaces(places) })
	}()
	return c
}

func (c *chooser) content() fyne.CanvasObject {
	tool := func(label string, icon fyne.Resource, run func()) *kit.Button {
		button := kit.NewButton(label, run)
		button.Icon, button.Look = icon, kit.Flat
		return button
	}
	tools := kit.Row(0, tool(i18n.T("file.up"), theme.MoveUpIcon(), c.goUp))
	if c.Purpose != Read {
		tools.Add(tool(i18n.T("file.newFolder"), theme.FolderNewIcon(), c.newFolder))
	}
	top := kit.Column(4, container.NewBorder(nil, nil, nil, tools, c.path), kit.Rule())
	lists := kit.NewSplit(kit.Pad(0, 4, c.placeList), kit.Pad(0, 6, c.list))
	lists.Share = 0.24
	return kit.Between(4, top, lists.Container, kit.Column(4, c.name, c.problem))
}

func (c *chooser) showPlaces(places []place) {
	rows := make([]kit.ListRow, len(places))
	for i, p := range places {
		rows[i] = kit.ListRow{Title: p.name, Icon: p.icon}
	}
	c.places = places
	c.placeList.SetRows(rows, c.placeOf(c.Dir))
}

func (c *chooser) placeOf(dir string) int {
	return slices.IndexFunc(c.places, func(p place) bool { return p.dir == dir })
}

func (c *chooser) goToPlace(row int) {
	c.enter(c.places[row].dir)
	c.canvas.Focus(c.name)
}

func (c *chooser) newFolder() { askForFolder(c.canvas, c.Dir, c.enter) }

func (c *chooser) showFilters() {
	at := kit.Below(c.filter)
	kit.ShowMenu(c.canvas, at, []kit.MenuItem{
		{Label: c.FilterName(), Checked: !c.allFiles, Run: func() { c.listAll(false) }},
		{Label: i18n.T("file.allFiles"), Checked: c.allFiles, Run: func() { c.listAll(true) }},
	})
}

func (c *chooser) listAll(all bool) {
	label := c.FilterName()
	if c.allFiles = all; all {
		label = i18n.T("file.allFiles")
	}
	c.filter.SetText(label)
	c.narrow(c.name.Text)
}

func (c *chooser) accept() { c.submit(c.name.Text) }

// Keys lists the dialog's own keys, for the table of commands.
func Keys() command.List { return new(chooser).keys() }

func (c *chooser) keys() command.List {
	return command.List{
		command.New("Take the typed name or path; to open, a part of the name will do", c.accept, command.Key(fyne.KeyReturn)),
		command.New("Go to the folder above", c.goUp, command.Alt(fyne.KeyUp)),
		command.New("Make a new folder", c.newFolder, command.CtrlShift(fyne.KeyN)).When(func() bool { return c.Purpose != Read }),
	}
}

func (c *chooser) goUp() { c.enter(filepath.Dir(c.Dir)) }

// propose copies the name of the current row into the field.
func (c *chooser) propose(row int) {
	if row >= 0 {
		c.proposing = true
		c.name.SetSelected(c.entries[row].name)
		c.proposing = false
	}
}

func (c *chooser) enter(dir string) {
	c.Dir = dir
	c.path.Set(dir, kit.Muted)
	c.problem.Set("", kit.Warning)
	c.all, c.entries, c.list.Empty = nil, nil, ""
	c.list.SetRows(nil, -1)
	c.placeList.SetCurrent(c.placeOf(dir))
	go func() {
		entries, err := readFolder(dir, c.Purpose != Folder)
		kit.Post(func() {
			if c.Dir == dir {
				c.showEntries(entries, err)
			}
		})
	}()
}

func (c *chooser) showEntries(entries []entry, err error) {
	c.all, c.list.Empty = entries, i18n.T("file.emptyFolder")
	if len(entries) > 0 {
		c.list.Empty = i18n.T("common.nothingFound")
	} else if err != nil {
		c.list.Empty = i18n.T("file.unreadableFolder", "Cause", wording.Error(err))
	}
	c.narrow(c.name.Text)
}

// narrow lists the names that hold what was typed. A path or a new name hides none.
func (c *chooser) narrow(typed string) {
	if c.proposing {
		return
	}
	if c.Purpose != Read || filepath.Base(typed) != typed {
		typed = ""
	}
	c.entries = slices.DeleteFunc(slices.Clone(c.all), func(e entry) bool { return !e.holds(typed) || !c.allFiles && !e.fits(c.Endings) })
	rows := make([]kit.ListRow, len(c.entries))
	for i, e := range c.entries {
		rows[i] = kit.ListRow{Title: e.name, Icon: theme.FileIcon()}
		if e.isFolder {
			rows[i].Icon = theme.FolderIcon()
		}
	}
	c.list.SetRows(rows, -1)
}

func (c *chooser) submit(name string) {
	if name == "" && c.Purpose != Folder {
		return
	}
	dir, ending, insist := c.Dir, filepath.Ext(c.Name), c.Purpose == Export
	go func() {
		path, found := examine(dir, name, ending, insist)
		kit.Post(func() {
			if c.dialog.IsOpen() {
				c.decide(path, found, name)
			}
		})
	}()
}

func (c *chooser) decide(path string, found finding, typed string) {
	switch {
	case found == aFolder && typed != "":
		c.name.SetSelected(c.Name)
		c.enter(path)
	case found == noFolder:
		c.problem.Set(i18n.T("file.noFolder", "Path", filepath.Dir(path)), kit.Warning)
	case found == nothing && c.Purpose == Read && c.isShortFor(typed):
		c.submit(c.entries[0].name)
	case found == nothing && c.Purpose == Read:
		c.problem.Set(i18n.T("file.noFile", "Name", filepath.Base(path)), kit.Warning)
	case found == aFile && c.Purpose == Folder:
		c.problem.Set(i18n.T("file.notFolder", "Name", filepath.Base(path)), kit.Warning)
	case found == aFile && c.Purpose != Read:
		askToReplace(c.canvas, path, func() { c.finish(path) })
	default:
		c.finish(path)
	}
}

// isShortFor reports whether what was typed is a part of the only name listed.
func (c *chooser) isShortFor(typed string) bool {
	return len(c.entries) == 1 && c.entries[0].name != typed && c.entries[0].holds(typed)
}

func (c *chooser) finish(path string) {
	c.dialog.Close()
	c.Chosen(path)
}

// Package filedialog asks for a path and touches nothing. Fyne's own save
// dialog empties the chosen file before it calls back.
package filedialog

import (
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// Purpose is what the path is for.
type Purpose uint8

// The purposes.
const (
	Read   Purpose = iota // an existing file
	Write                 // a file, which is replaced only after a question
	Export                // the same, but the name always gets its ending, so that no plan is replaced
	Folder                // a folder, which need not exist yet
)

// Request describes one question for a path.
type Request struct {
	Purpose Purpose
	Title   string
	Accept  string // the text of the main button
	Dir     string // where to start; empty for the home folder
	Name    string // a proposal; its ending is added to a name typed without one
	Chosen  func(path string)
}

// chooser is an open dialog. Its fields belong to the UI thread; the disk is
// read on other goroutines, since a network drive can take long.
type chooser struct {
	Request
	canvas    fyne.Canvas
	post      func(func())
	dialog    *kit.Dialog
	place     *kit.Label
	problem   *kit.Label
	list      *kit.List
	name      *kit.Entry
	all       []entry // of the folder
	entries   []entry // those that are listed
	proposing bool    // the name is being set, and not typed
}

// Show opens the dialog. Post has the UI thread run a function.
func Show(canvas fyne.Canvas, post func(func()), request Request) {
	c := &chooser{
		Request: request, canvas: canvas, post: post, list: kit.NewList(), name: kit.NewEntry(i18n.T("file.namePlaceholder")),
		place: kit.NewLabel("", kit.Muted), problem: kit.NewLabel("", kit.Warning),
	}
	c.place.Shrinks, c.problem.Shrinks = true, true
	c.list.OnCurrent = c.propose
	c.list.OnChoose = func(row int) { c.submit(c.entries[row].name) }
	c.name.OnChord = func(chord kit.Chord) bool { return chord.Key != fyne.KeyReturn && c.list.Steer(chord) }
	c.name.SetSelected(request.Name)
	if c.Purpose == Read {
		c.name.OnChanged = c.narrow
	}

	accept := kit.NewButton(request.Accept, func() { c.submit(c.name.Text) })
	accept.Look = kit.Primary
	c.dialog = &kit.Dialog{Title: request.Title, Width: 640, Height: 520, Content: c.content(), OnChord: c.keys().Run}
	c.dialog.Buttons = []*kit.Button{c.dialog.Closing(i18n.T("common.cancel"), kit.Outlined, nil), accept}
	c.dialog.Open(canvas, c.name)
	if c.Dir == "" {
		c.Dir = home()
	}
	c.enter(c.Dir)
}

func (c *chooser) content() fyne.CanvasObject {
	up := kit.NewButton(i18n.T("file.up"), c.goUp)
	up.Icon, up.Look = theme.MoveUpIcon(), kit.Flat
	toHome := kit.NewButton(i18n.T("file.home"), func() { c.enter(home()) })
	toHome.Icon, toHome.Look = theme.HomeIcon(), kit.Flat
	top := kit.Column(4, container.NewBorder(nil, nil, nil, kit.Row(0, up, toHome), c.place), kit.Rule())
	return kit.Between(4, top, c.list, kit.Column(4, c.name, c.problem))
}

// Keys lists the dialog's own keys, for the table of commands.
func Keys() command.List { return new(chooser).keys() }

func (c *chooser) keys() command.List {
	return command.List{command.New("Go to the folder above", c.goUp, command.Alt(fyne.KeyUp))}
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
	c.place.Set(dir, kit.Muted)
	c.problem.Set("", kit.Warning)
	c.all, c.entries, c.list.Empty = nil, nil, ""
	c.list.SetRows(nil, -1)
	go func() {
		entries, err := readFolder(dir, c.Purpose != Folder)
		c.post(func() {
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
		c.list.Empty = i18n.T("file.unreadableFolder", "Cause", err)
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
	c.entries = slices.DeleteFunc(slices.Clone(c.all), func(e entry) bool { return !e.holds(typed) })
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
		c.post(func() {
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
		c.askToReplace(path)
	default:
		c.finish(path)
	}
}

// isShortFor reports whether what was typed is a part of the only name listed.
func (c *chooser) isShortFor(typed string) bool {
	return len(c.entries) == 1 && c.entries[0].name != typed && c.entries[0].holds(typed)
}

func (c *chooser) askToReplace(path string) {
	question := &kit.Dialog{
		Title: i18n.T("file.replaceTitle"), Width: 440,
		Content: kit.Paragraph(i18n.T("file.replaceQuestion", "Name", filepath.Base(path))),
	}
	cancel := question.Closing(i18n.T("common.cancel"), kit.Primary, nil)
	question.Buttons = []*kit.Button{question.Closing(i18n.T("file.replace"), kit.Outlined, func() { c.finish(path) }), cancel}
	question.Open(c.canvas, cancel)
}

func (c *chooser) finish(path string) {
	c.dialog.Close()
	c.Chosen(path)
}

func home() string {
	if dir, err := os.UserHomeDir(); err == nil {
		return dir
	}
	return string(filepath.Separator)
}

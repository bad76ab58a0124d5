package ui

import (
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/webstore"
	"werkbaum/internal/workspace"
)

// choosePath starts in the folder that was used last, or else in the document's.
func (w *Window) choosePath(request filedialog.Request) {
	if request.Dir = w.lastDir; request.Dir == "" && w.state.Kind == store.File {
		request.Dir = filepath.Dir(w.state.Source)
	}
	chosen := request.Chosen
	request.Chosen = func(path string) {
		w.lastDir = filepath.Dir(path)
		chosen(path)
	}
	filedialog.Show(w.frame.Canvas(), w.Post, request)
}

// fileName proposes a name for a file that is made from the document in front.
func (w *Window) fileName(ending string) string { return webstore.FileStem(w.state.Name) + ending }

func (w *Window) openFile() {
	w.choosePath(filedialog.Request{
		Purpose: filedialog.Read, Title: i18n.T("files.openTitle"), Accept: i18n.T("files.open"),
		Chosen: func(path string) { w.open(workspace.File(path)) },
	})
}

// dropped opens the first file here, and any others in windows of their own.
func (w *Window) dropped(_ fyne.Position, files []fyne.URI) {
	for i, file := range files {
		if i == 0 {
			w.open(workspace.File(file.Path()))
		} else {
			w.startWindow("--", file.Path())
		}
	}
}

func (w *Window) openAddress() {
	w.prompt(question{
		title: i18n.T("files.addressTitle"), help: i18n.T("files.addressHelp"), accept: i18n.T("files.open"), placeholder: "https://",
		check: problemOf(source.Canonical), answer: w.openFrom,
	})
}

// openFrom opens what a server has, which can take long and can be given up.
func (w *Window) openFrom(address string) {
	w.focusText()
	waiting := w.showProgress(i18n.T("files.opening", "Host", whereabouts(store.URL, address)), w.Workspace.CancelOpen)
	w.openThen(workspace.Location(address), waiting.end)
}

func (w *Window) save() {
	w.Workspace.Save(func(err error) {
		switch {
		case errors.Is(err, workspace.ErrNoSource):
			w.saveAs(func() {})
		case errors.Is(err, workspace.ErrOutsideChange):
			w.strip.say(i18n.T("notice.compareFirst"), kit.Warning)
		default:
			w.confirm(i18n.T("notice.savedTo", "Path", w.state.Source))(err)
		}
	})
}

func (w *Window) saveAs(saved func()) {
	w.choosePath(filedialog.Request{
		Purpose: filedialog.Write, Title: i18n.T("files.saveTitle"), Accept: i18n.T("command.save"), Name: w.fileName(".werkbaum"),
		Chosen: func(path string) {
			w.Workspace.SaveAs(path, w.holdingKeys(func(err error) {
				if w.confirm(i18n.T("notice.savedTo", "Path", path))(err); err == nil {
					saved()
				}
			}))
		},
	})
}

func (w *Window) reload() {
	w.Workspace.Reload(func(err error) {
		// A band tells of a source that cannot be read.
		if err == nil || w.Workspace.State().SourceErr == nil {
			w.confirm(i18n.T("notice.reloaded"))(err)
		}
	})
}

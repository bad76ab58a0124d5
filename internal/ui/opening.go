package ui

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/format"
	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/source"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/workspace"
)

// opening brings files and addresses to the front.
type opening struct {
	importing
	paths *paths
}

func (o opening) askForFile() {
	o.paths.choose(filedialog.Request{
		Purpose: filedialog.Read, Title: i18n.T("files.openTitle"), Accept: i18n.T("files.open"),
		Endings: readableEndings(), Chosen: o.openFile,
	})
}

func readableEndings() []string {
	endings := []string{".txt"}
	for _, f := range format.Readable() {
		endings = append(endings, f.Ending())
		for _, other := range f.Also {
			endings = append(endings, "."+other)
		}
	}
	return endings
}

// dropped opens the first file here, and any others in windows of their own.
func (o opening) dropped(_ fyne.Position, files []fyne.URI) {
	for i, file := range files {
		if i == 0 {
			o.openFile(file.Path())
		} else {
			o.startWindow("--", file.Path())
		}
	}
}

func (o opening) askForAddress() {
	o.dialogs.prompt(question{
		title: i18n.T("files.addressTitle"), help: i18n.T("files.addressHelp"), accept: i18n.T("files.open"), placeholder: "https://",
		check: problemOf(source.Canonical), answer: o.openAddress,
	})
}

// openAddress opens what a server has, which can take long and can be given up.
func (o opening) openAddress(address string) {
	o.focusText()
	waiting := o.dialogs.showProgress(i18n.T("files.opening", "Host", library.Host(address)), o.front.space.CancelOpen)
	o.openThen(workspace.Location(address), waiting.end)
}

package ui

import (
	"context"
	"path/filepath"

	"werkbaum/internal/format"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// importing opens files. Another program's is shown first, and becomes a new
// document that has no tie to it.
type importing struct {
	documents
	settings   *settings
	background *background
	library    *library.Library
}

func (i importing) openFile(path string) { i.openFileAs(path, format.ReadOptions{}) }

func (i importing) openFileAs(path string, o format.ReadOptions) {
	if !o.Converts(path) {
		i.open(workspace.File(path))
		return
	}
	from, err := o.Format(path)
	if err != nil {
		i.dialogs.report(err)
		return
	}
	p := &preview{options: o.Options, read: func(chosen foreign.Options) (*format.Import, error) {
		return library.Reading{ReadOptions: format.ReadOptions{From: from, Options: chosen}}.File(path)
	}}
	var aside []*kit.Button
	if !from.Binary {
		aside = append(aside, kit.NewButton(i18n.T("import.asText"), func() {
			p.dialog.Close()
			i.open(workspace.File(path))
		}))
	}
	title := i18n.T("import.title", "Name", foreign.Excerpt(filepath.Base(path)))
	p.open(i.dialogs, i.settings.fontSize(), title, i18n.T("import.create"), func(result *format.Import) { i.create(path, result.Text) }, aside...)
}

func (i importing) create(path, text string) {
	created := i.front.holdingKeys(i.dialogs.report)
	i.background.run(i18n.T("import.create"), func(context.Context, func(float64)) func() {
		doc, err := i.library.Create(library.NameForImport(path, text), text)
		return func() {
			if err == nil {
				i.open(workspace.Document(doc.ID))
			}
			created(err)
		}
	})
}

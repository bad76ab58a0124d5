package filedialog

import (
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// askForFolder asks for a name, makes that folder in dir, and hands on its path.
func askForFolder(canvas fyne.Canvas, dir string, made func(path string)) {
	name, problem := kit.NewEntry(""), kit.NewLabel("", kit.Warning)
	problem.Shrinks = true
	dialog := &kit.Dialog{Title: i18n.T("file.newFolder"), Width: 420, Content: kit.Column(6, name, problem)}
	create := kit.NewButton(i18n.T("file.create"), func() {
		typed := strings.TrimSpace(name.Text)
		if typed == "" {
			return
		}
		go func() {
			path := filepath.Join(dir, typed)
			err := os.MkdirAll(path, 0o777)
			kit.Post(func() {
				if err != nil {
					problem.Set(wording.Error(err), kit.Warning)
				} else if dialog.IsOpen() {
					dialog.Close()
					made(path)
				}
			})
		}()
	})
	create.Look = kit.Primary
	dialog.Buttons = []*kit.Button{dialog.CancelButton(), create}
	dialog.Open(canvas, name)
}

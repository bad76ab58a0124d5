// Package filedialog asks for a path, by the system's chooser where there is one,
// and changes no file. Fyne's own save dialog empties the chosen file before it calls back.
package filedialog

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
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
	// Endings, such as ".csv", are those of the files that are listed at first.
	// Without any it is the proposal's, and without that all files are listed.
	Endings []string
	Chosen  func(path string)
}

// FilterName names the files that are listed at first.
func (r Request) FilterName() string {
	if len(r.Endings) > 2 {
		return i18n.T("file.readableFiles")
	}
	return "*" + strings.Join(r.Endings, ", *")
}

// System is the desktop's own chooser.
type System interface {
	Available() bool
	// Choose waits for the user, off the UI thread, or until ctx ends. The path is empty if they cancel.
	Choose(ctx context.Context, request Request) (path string, err error)
}

// Show asks for a path. Without a system's chooser, or if that fails, it opens a dialog of its own.
func Show(canvas fyne.Canvas, system System, request Request) {
	if request.Dir == "" {
		request.Dir = home()
	}
	if ending := filepath.Ext(request.Name); request.Endings == nil && ending != "" {
		request.Endings = []string{ending}
	}
	if system != nil && system.Available() {
		askSystem(canvas, system, request)
	} else {
		showOwn(canvas, request)
	}
}

// askSystem covers the window meanwhile, so that the path is used for the document that it was asked for.
func askSystem(canvas fyne.Canvas, system System, request Request) {
	ctx, giveUp := context.WithCancel(context.Background())
	waiting := &kit.Dialog{Title: request.Title, Width: 420, Content: kit.Paragraph(i18n.T("file.inChooser")), OnClosed: giveUp}
	waiting.Buttons = []*kit.Button{waiting.CancelButton()}
	waiting.Open(canvas, waiting.Buttons[0])
	go func() {
		chosen, err := system.Choose(ctx, request)
		path, found := chosen, nothing
		if chosen != "" && (request.Purpose == Write || request.Purpose == Export) {
			path, found = examine("", chosen, filepath.Ext(request.Name), request.Purpose == Export)
		}
		kit.Post(func() {
			if !waiting.IsOpen() {
				return
			}
			switch waiting.Close(); {
			case err != nil:
				showOwn(canvas, request)
			case path != chosen && found == aFile: // the system has asked only about the name without its ending
				askToReplace(canvas, path, func() { request.Chosen(path) })
			case path != "":
				request.Chosen(path)
			}
		})
	}()
}

func askToReplace(canvas fyne.Canvas, path string, replace func()) {
	question := &kit.Dialog{
		Title: i18n.T("file.replaceTitle"), Width: 440,
		Content: kit.Paragraph(i18n.T("file.replaceQuestion", "Name", filepath.Base(path))),
	}
	cancel := question.Closing(i18n.T("common.cancel"), kit.Primary, nil)
	question.Buttons = []*kit.Button{question.Closing(i18n.T("file.replace"), kit.Outlined, replace), cancel}
	question.Open(canvas, cancel)
}

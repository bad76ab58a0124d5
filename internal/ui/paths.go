package ui

import (
	"path/filepath"

	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/webstore"
)

// paths asks the user for a file or folder.
type paths struct {
	front   *front
	dialogs *dialogs
	system  filedialog.System // may be nil
	lastDir string
}

// choose starts in the folder that was used last, or else in the document's.
func (p *paths) choose(request filedialog.Request) {
	if request.Dir = p.lastDir; request.Dir == "" && p.front.state.Can.Save {
		request.Dir = filepath.Dir(p.front.state.Source)
	}
	chosen := request.Chosen
	request.Chosen = func(path string) {
		p.lastDir = filepath.Dir(path)
		chosen(path)
	}
	filedialog.Show(p.dialogs.canvas, p.system, request)
}

// propose returns a name for a file that is made from the document in front.
func (p *paths) propose(ending string) string { return webstore.FileStem(p.front.state.Name) + ending }

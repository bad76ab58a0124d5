package filedialog

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type entry struct {
	name     string
	isFolder bool
}

func (e entry) holds(part string) bool {
	return strings.Contains(strings.ToLower(e.name), strings.ToLower(part))
}

// fits tells whether it is a folder, or a file with one of the endings if there are any.
func (e entry) fits(endings []string) bool {
	return e.isFolder || len(endings) == 0 || slices.Contains(endings, strings.ToLower(filepath.Ext(e.name)))
}

// readFolder lists folders first, and leaves out what is hidden.
func readFolder(dir string, withFiles bool) ([]entry, error) {
	found, err := os.ReadDir(dir)
	var folders, files []entry
	for _, e := range found {
		switch {
		case strings.HasPrefix(e.Name(), "."):
		case e.IsDir(), e.Type()&fs.ModeSymlink != 0 && lookAt(filepath.Join(dir, e.Name())) == aFolder:
			folders = append(folders, entry{e.Name(), true})
		case withFiles:
			files = append(files, entry{e.Name(), false})
		}
	}
	byName := func(a, b entry) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	slices.SortFunc(folders, byName)
	slices.SortFunc(files, byName)
	return append(folders, files...), err
}

// finding is what there is at a path.
type finding uint8

const (
	nothing finding = iota
	aFile
	aFolder
	noFolder // not even the folder around it
)

// examine makes a path of what was typed in dir. A new name without an ending gets
// one. With insist, so does any file's name that has another.
func examine(dir, typed, ending string, insist bool) (string, finding) {
	path := filepath.Join(dir, typed)
	if filepath.IsAbs(typed) {
		path = filepath.Clean(typed)
	} else if typed == "~" || strings.HasPrefix(typed, "~/") {
		path = filepath.Join(home(), typed[1:])
	}
	has, found := filepath.Ext(path), lookAt(path)
	if has == "" && found == nothing || insist && found != aFolder && !strings.EqualFold(has, ending) {
		path += ending
	}
	return path, lookAt(path)
}

func lookAt(path string) finding {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return aFolder
	case err == nil:
		return aFile
	}
	if around, err := os.Stat(filepath.Dir(path)); err != nil || !around.IsDir() {
		return noFolder
	}
	return nothing
}

package filedialog

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
)

// place is a folder that is one click away.
type place struct {
	name, dir string
	icon      fyne.Resource
}

func home() string {
	if dir, err := os.UserHomeDir(); err == nil {
		return dir
	}
	return string(filepath.Separator)
}

// findPlaces lists the usual folders that exist, the one to start in, and the drives. It reads the disk.
func findPlaces(start string) (places []place) {
	add := func(name, dir string, icon fyne.Resource) {
		if lookAt(dir) == aFolder && !slices.ContainsFunc(places, func(p place) bool { return p.dir == dir }) {
			places = append(places, place{name, dir, icon})
		}
	}
	add(i18n.T("file.home"), home(), theme.HomeIcon())
	for _, dir := range userFolders() {
		add(filepath.Base(dir), dir, theme.FolderIcon())
	}
	add(filepath.Base(start), start, theme.FolderOpenIcon())
	if runtime.GOOS == "windows" {
		for letter := 'C'; letter <= 'Z'; letter++ {
			add(string(letter)+":", string(letter)+`:\`, theme.StorageIcon())
		}
		return places
	}
	add("/", "/", theme.StorageIcon())
	user := filepath.Base(home())
	for _, mounts := range []string{"/Volumes", filepath.Join("/media", user), filepath.Join("/run/media", user)} {
		drives, _ := readFolder(mounts, false) // most systems have only one of these
		for _, drive := range drives {
			add(drive.name, filepath.Join(mounts, drive.name), theme.StorageIcon())
		}
	}
	return places
}

var userFolderLine = regexp.MustCompile(`(?m)^XDG_(?:DESKTOP|DOCUMENTS|DOWNLOAD)_DIR="(.*)"`)

// userFolders are those for the desktop, documents and downloads. Linux names them in the user's language.
func userFolders() (dirs []string) {
	if config, err := os.UserConfigDir(); err == nil {
		named, _ := os.ReadFile(filepath.Join(config, "user-dirs.dirs")) // without it, the English names hold
		for _, line := range userFolderLine.FindAllStringSubmatch(string(named), -1) {
			dirs = append(dirs, filepath.Clean(strings.Replace(line[1], "$HOME", home(), 1)))
		}
	}
	if dirs == nil {
		return []string{filepath.Join(home(), "Desktop"), filepath.Join(home(), "Documents"), filepath.Join(home(), "Downloads")}
	}
	return dirs
}

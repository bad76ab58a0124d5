package ui

import (
	"net/url"
	"path"
	"path/filepath"

	"fyne.io/fyne/v2"
)

// openLink hands a web address to the browser.
func openLink(address string) error {
	link, err := url.Parse(address)
	if err != nil {
		return err
	}
	return fyne.CurrentApp().OpenURL(link)
}

// showFile hands a file to the program that the desktop has for its kind.
func showFile(file string) error {
	// On Windows the path starts with a drive, and needs a slash before that.
	return fyne.CurrentApp().OpenURL(&url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(file))})
}

package library

// This file is the way out for text that a window cannot store before it ends.

import (
	"errors"
	"fmt"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
)

// recoveredSetting lists the documents "Recovered" that nobody has been told of.
const recoveredSetting = "recovered"

// RescueError tells that the profile could not take a text at all, and where it is instead.
type RescueError struct {
	Path string
	Err  error
}

func (e *RescueError) Error() string {
	return fmt.Sprintf("%v; the text that could not be stored is in %s, and the next window will offer it", e.Err, e.Path)
}
func (e *RescueError) Unwrap() error { return e.Err }

// Rescue keeps a text that its document does not take, for Rescued to offer. It
// goes into a new document, "Recovered". If that fails too it goes into a plain
// file, which a *RescueError names.
func (l *Library) Rescue(of store.Entry, text string) error {
	doc, err := l.Create(i18n.T("workspace.recovered"), text)
	if err == nil {
		settings, _ := l.profile.Settings.All()
		ids := strings.TrimSpace(settings[recoveredSetting] + " " + doc.ID)
		_ = l.profile.Settings.Set(map[string]string{recoveredSetting: ids}) // It is in the list in any case.
		return nil
	}
	path, fileErr := l.profile.Rescue(of.ID, of.Name, text)
	if fileErr != nil {
		return errors.Join(err, fileErr)
	}
	return &RescueError{Path: path, Err: err}
}

// Rescued is a text that a window could not store before it ended.
type Rescued struct {
	// ID is the document that has it: as its Version, or else as its text.
	ID, Name string
	Version  store.VersionID
	// Path is set instead of ID while the profile still cannot take it.
	Path string
}

// TakeRescued moves the texts that Rescue has kept into the profile, and
// returns them. Each is returned until it has arrived there.
func (l *Library) TakeRescued() ([]Rescued, error) {
	var all []Rescued
	files, err := l.profile.Rescues()
	for _, unsaved := range files {
		if entry, version, _ := l.profile.TakeRescue(unsaved); entry.ID != "" {
			all = append(all, Rescued{ID: entry.ID, Name: entry.Name, Version: version})
		} else {
			all = append(all, Rescued{Name: unsaved.Name, Path: unsaved.Path})
		}
	}
	settings, _ := l.profile.Settings.All()
	if settings[recoveredSetting] == "" || l.profile.ReadOnly() != nil {
		return all, err
	}
	for id := range strings.FieldsSeq(settings[recoveredSetting]) {
		if doc, err := l.Get(id); err == nil && !doc.Deleted() {
			all = append(all, Rescued{ID: id, Name: doc.Name})
		}
	}
	return all, errors.Join(err, l.profile.Settings.Set(map[string]string{recoveredSetting: ""}))
}

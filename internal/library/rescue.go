package library

// This file is the way out for text that a window cannot store before it ends.

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
)

// offerPrefix starts the name of a setting that stands for an offer which nobody
// has answered. The version's number, a space and the document's id follow.
const offerPrefix = "rescued "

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
		_ = l.offer(Rescued{ID: doc.ID}, "open") // It is in the list in any case.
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
// returns them. Each is returned until DismissRescued is called for it there.
func (l *Library) TakeRescued() ([]Rescued, error) {
	var all []Rescued
	settings, _ := l.profile.Settings.All()
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		offer, isOffer := strings.CutPrefix(name, offerPrefix)
		if !isOffer || l.profile.ReadOnly() != nil {
			continue
		}
		number, id, _ := strings.Cut(offer, " ")
		version, _ := strconv.ParseUint(number, 10, 64)
		if doc, err := l.Get(id); err == nil && !doc.Deleted() {
			all = append(all, Rescued{ID: id, Name: doc.Name, Version: store.VersionID(version)})
		}
	}
	files, err := l.profile.Rescues()
	for _, unsaved := range files {
		entry, version, _ := l.profile.TakeRescue(unsaved)
		switch taken := (Rescued{ID: entry.ID, Name: entry.Name, Version: version}); {
		case entry.ID == "":
			all = append(all, Rescued{Name: unsaved.Name, Path: unsaved.Path})
		case !slices.Contains(all, taken):
			_ = l.offer(taken, "open") // This window offers it in any case.
			all = append(all, taken)
		}
	}
	return all, err
}

// DismissRescued ends the offer of a text that is in the profile. The text stays.
func (l *Library) DismissRescued(rescued Rescued) error {
	if rescued.ID == "" {
		return nil
	}
	return l.offer(rescued, "")
}

func (l *Library) offer(rescued Rescued, value string) error {
	return l.profile.Settings.Set(map[string]string{fmt.Sprintf("%s%d %s", offerPrefix, rescued.Version, rescued.ID): value})
}

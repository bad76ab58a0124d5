package ui

import (
	"strconv"

	"fyne.io/fyne/v2"

	"werkbaum/internal/layout"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
)

// option is the key of a setting that is off until the user switches it on.
type option string

const (
	hideText         option = "view.hideText"
	hideDiagram      option = "view.hideDiagram"
	noWrap           option = "view.noWrap"
	showLegend       option = "view.showLegend"
	hideMinimap      option = "diagram.hideMinimap"
	showDiscarded    option = "diagram.showDiscarded"
	hidePath         option = "diagram.hidePath"
	hideDependencies option = "diagram.hideDependencies"
	showIDs          option = "diagram.showIDs"
)

const (
	viewKey       = "diagram.view"
	layoutKey     = "diagram.layout"
	appearanceKey = "view.appearance"
	fontSizeKey   = "view.fontSize"
	widthKey      = "view.width"
	heightKey     = "view.height"
	besideKey     = "view.textShare"
	stackedKey    = "view.diagramShare"
)

// settings reads and writes what the user has chosen about the window's looks.
type settings struct {
	store interface {
		Setting(key string) string
		SetSetting(key, value string)
	}
	changed func() // makes the window what the settings say
}

func (s *settings) isOn(o option) bool { return s.store.Setting(string(o)) != "" }

// set leaves the window as it is, unlike toggle.
func (s *settings) set(o option, on bool) {
	value := ""
	if on {
		value = "on"
	}
	s.store.SetSetting(string(o), value)
}

func (s *settings) toggle(o option) {
	s.set(o, !s.isOn(o))
	s.changed()
}

// checkedIf makes a command that toggles an option, and is checked while that is on.
func (s *settings) checkedIf(label string, o option, keys ...kit.Chord) command.Command {
	return do(label, func() { s.toggle(o) }, keys...).CheckedIf(func() bool { return s.isOn(o) })
}

// checkedUnless is checkedIf for an option that hides something.
func (s *settings) checkedUnless(label string, o option) command.Command {
	return s.checkedIf(label, o).CheckedIf(func() bool { return !s.isOn(o) })
}

// number reads a setting; one that is missing or out of its range gives the usual value.
func (s *settings) number(key string, usual, least, most float32) float32 {
	value, err := strconv.ParseFloat(s.store.Setting(key), 32)
	if number := float32(value); err == nil && number >= least && number <= most {
		return number
	}
	return usual
}

func (s *settings) setNumber(key string, value float32) {
	s.store.SetSetting(key, strconv.FormatFloat(float64(value), 'g', 5, 32))
}

// view is the name of what the diagram pane shows.
func (s *settings) view() string { return s.store.Setting(viewKey) }

func (s *settings) layout() layout.Kind {
	kind, _ := layout.ParseKind(s.store.Setting(layoutKey))
	return kind
}

func (s *settings) setLayout(kind layout.Kind) {
	s.store.SetSetting(layoutKey, kind.String())
	s.store.SetSetting(viewKey, "") // only the diagram has a layout
	s.changed()
}

func (s *settings) fontSize() float32 {
	return s.number(fontSizeKey, editor.DefaultFontSize, editor.MinFontSize, editor.MaxFontSize)
}

func (s *settings) setFontSize(size float32) {
	s.setNumber(fontSizeKey, max(editor.MinFontSize, min(size, editor.MaxFontSize)))
	s.changed()
}

func (s *settings) stepFontSize(step int) { s.setFontSize(s.fontSize() + float32(step)) }

func (s *settings) appearance() kit.Appearance { return kit.Appearance(s.store.Setting(appearanceKey)) }

func (s *settings) setAppearance(appearance kit.Appearance) {
	s.store.SetSetting(appearanceKey, string(appearance))
}

func (s *settings) windowSize() fyne.Size {
	return fyne.NewSize(s.number(widthKey, 1240, 400, 8000), s.number(heightKey, 780, 300, 8000))
}

func (s *settings) setWindowSize(size fyne.Size) {
	if size != s.windowSize() {
		s.setNumber(widthKey, size.Width)
		s.setNumber(heightKey, size.Height)
	}
}

// share is how much of the room goes to the pane that is left or on top.
func (s *settings) share(stacked bool) float32 {
	if stacked {
		return s.number(stackedKey, 0.58, 0, 1)
	}
	return s.number(besideKey, 0.38, 0, 1)
}

func (s *settings) setShare(stacked bool, share float32) {
	if stacked {
		s.setNumber(stackedKey, share)
	} else {
		s.setNumber(besideKey, share)
	}
}

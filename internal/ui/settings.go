package ui

import (
	"strconv"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
)

// option is the key of a setting that is off until the user switches it on.
type option string

const (
	hideText         option = "view.hideText"
	hideDiagram      option = "view.hideDiagram"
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

func (w *Window) isOn(o option) bool { return w.Workspace.Setting(string(o)) != "" }

func (w *Window) setOption(o option, on bool) {
	value := ""
	if on {
		value = "on"
	}
	w.Workspace.SetSetting(string(o), value)
}

func (w *Window) toggle(o option) {
	w.setOption(o, !w.isOn(o))
	w.applyView()
}

// number reads a setting; one that is missing or out of its range gives the usual value.
func (w *Window) number(key string, usual, least, most float32) float32 {
	value, err := strconv.ParseFloat(w.Workspace.Setting(key), 32)
	if number := float32(value); err == nil && number >= least && number <= most {
		return number
	}
	return usual
}

func (w *Window) setNumber(key string, value float32) {
	w.Workspace.SetSetting(key, strconv.FormatFloat(float64(value), 'g', 5, 32))
}

// applyView makes the panes what the settings say.
func (w *Window) applyView() {
	w.editor.SetFontSize(w.fontSize())
	w.diagram.SetMinimap(!w.isOn(hideMinimap))
	w.diagram.SetOptions(w.Workspace.Setting(viewKey), w.layoutKind(), layout.Toggles{
		ShowDiscarded: w.isOn(showDiscarded), HidePath: w.isOn(hidePath),
		HideDependencies: w.isOn(hideDependencies), ShowIDs: w.isOn(showIDs),
	})
	w.panes.arrange()
	w.toolbar.showCommands()
	w.showSystemMenu()
}

func (w *Window) layoutKind() layout.Kind {
	kind, _ := layout.ParseKind(w.Workspace.Setting(layoutKey))
	return kind
}

func (w *Window) setLayout(kind layout.Kind) {
	w.Workspace.SetSetting(layoutKey, kind.String())
	w.applyView()
}

func (w *Window) fontSize() float32 {
	return w.number(fontSizeKey, editor.DefaultFontSize, editor.MinFontSize, editor.MaxFontSize)
}

func (w *Window) setFontSize(size float32) {
	w.setNumber(fontSizeKey, max(editor.MinFontSize, min(size, editor.MaxFontSize)))
	w.editor.SetFontSize(w.fontSize())
}

func (w *Window) stepFontSize(step int) { w.setFontSize(w.fontSize() + float32(step)) }

func (w *Window) appearance() kit.Appearance {
	return kit.Appearance(w.Workspace.Setting(appearanceKey))
}

func (w *Window) setAppearance(appearance kit.Appearance) {
	w.Workspace.SetSetting(appearanceKey, string(appearance))
	w.UseAppearance(appearance)
}

// setLanguage takes a language's code, or "" for the system's.
func (w *Window) setLanguage(code string) {
	w.Workspace.SetSetting(store.LanguageSetting, code)
	i18n.Use(i18n.Choose(code))
	w.build()
	w.editor.Refresh()
	w.diagram.Refresh()
	w.reader.read(w.state.ID, w.Workspace.Buffer().Snapshot(), w.state.Seen)
	w.focusText()
}

func (w *Window) savedSize() fyne.Size {
	return fyne.NewSize(w.number(widthKey, 1240, 400, 8000), w.number(heightKey, 780, 300, 8000))
}

func (w *Window) saveSize() {
	if size := w.frame.Canvas().Size(); size != w.savedSize() {
		w.setNumber(widthKey, size.Width)
		w.setNumber(heightKey, size.Height)
	}
}

func (w *Window) savedShare(stacked bool) float32 {
	if stacked {
		return w.number(stackedKey, 0.58, 0, 1)
	}
	return w.number(besideKey, 0.38, 0, 1)
}

func (w *Window) saveShare(split *kit.Split) {
	if split.Stacked() {
		w.setNumber(stackedKey, split.Share)
	} else {
		w.setNumber(besideKey, split.Share)
	}
}

package ui

import (
	"errors"
	"image/color"
	"io/fs"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// band is a line above the panes that lasts as long as its cause. Unlike a
// dialog it cannot be answered by typing ahead.
type band struct {
	text    string
	calm    bool // it tells, rather than warns
	actions []command
}

// looksLike leaves the actions' functions out, so they must read the state when they run.
func (b band) looksLike(other band) bool {
	return b.text == other.text && slices.EqualFunc(b.actions, other.actions, func(x, y command) bool { return x.label == y.label })
}

// bands shows those that the state calls for.
type bands struct {
	*fyne.Container
	window *Window
	shown  []band
}

func newBands(w *Window) *bands { return &bands{Container: kit.Column(0), window: w} }

func (b *bands) show(state workspace.State) {
	w := b.window
	wanted := slices.Concat(w.storageBands(state), w.accessBands(state), w.sourceBands(state), w.sharingBands(state), w.newsBands())
	if slices.EqualFunc(wanted, b.shown, band.looksLike) {
		return
	}
	b.shown, b.Objects = wanted, nil
	for _, one := range wanted {
		b.Objects = append(b.Objects, b.draw(one))
	}
	b.Refresh()
	// Fyne forgets to make room if something further down changes its size in the same frame.
	w.body.Layout.Layout(w.body.Objects, w.body.Size())
}

func (b *bands) draw(one band) fyne.CanvasObject {
	buttons := kit.Row(6)
	for _, action := range one.actions {
		buttons.Add(kit.NewButton(action.label, func() {
			b.window.focusText() // the button may have had the keyboard, and is about to go
			action.run()
		}))
	}
	back := kit.NewFill(func(p *kit.Palette) color.NRGBA {
		if one.calm {
			return kit.Fade(p.Accent, 0x18)
		}
		return p.Caution
	})
	row := container.NewBorder(nil, nil, nil, container.NewCenter(buttons), kit.Pad(5, 6, kit.Paragraph(one.text)))
	return kit.Column(0, container.NewStack(back, kit.Pad(4, 8, row)), kit.Rule())
}

// listBandActions lets the keyboard answer the bands.
func (w *Window) listBandActions() {
	var items []kit.MenuItem
	for _, one := range w.bands.shown {
		items = append(items, command{items: one.actions}.menuItem().Items...)
	}
	at := w.App.Driver().AbsolutePositionForObject(w.bands.Container)
	kit.ShowMenuByKey(w.frame.Canvas(), at.Add(w.bands.Size()), items)
}

func (w *Window) hasBandActions() bool {
	return slices.ContainsFunc(w.bands.shown, func(one band) bool { return len(one.actions) > 0 })
}

func (w *Window) saveAsAction(keys ...kit.Chord) command {
	return do(i18n.T("command.saveAs"), func() { w.saveAs(func() {}) }, keys...)
}

// rescueAction saves the text that cannot be stored to a file, or first leads to its document.
func (w *Window) rescueAction(saved func()) command {
	if w.state.NotSavedID != w.state.ID {
		return do(i18n.T("band.goThere"), func() { w.open(workspace.Document(w.state.NotSavedID).Anyway()) })
	}
	return do(i18n.T("command.saveAs"), func() { w.saveAs(saved) })
}

func (w *Window) storageBands(state workspace.State) []band {
	if state.Storage != workspace.NotSaved {
		return nil
	}
	text := i18n.T("band.notSaved", "Name", state.NotSavedName, "Cause", explain(state.StorageErr))
	return []band{{text: text, actions: []command{w.rescueAction(func() {})}}}
}

func (w *Window) accessBands(state workspace.State) (found []band) {
	if state.DeletedElsewhere {
		restore := do(i18n.T("deleted.restore"), func() { w.Workspace.Restore(w.state.ID, w.report) })
		found = append(found, band{text: i18n.T("band.deletedElsewhere", "Name", state.Name), actions: []command{restore}})
	}
	if state.EditedElsewhere {
		other := do(i18n.T("band.otherVersion"), w.showOtherVersion)
		found = append(found, band{text: i18n.T("band.editedElsewhere", "Name", state.Name), actions: []command{other}})
	}
	if state.Access == workspace.Viewing {
		anyway := do(i18n.T("command.editAnyway"), w.Workspace.EditAnyway)
		found = append(found, band{text: i18n.T("band.viewOnly"), calm: true, actions: []command{anyway}})
	}
	return found
}

func (w *Window) sourceBands(state workspace.State) []band {
	switch {
	case w.viewing():
	case state.Outside != nil:
		return []band{{text: outsideText(state), actions: []command{do(i18n.T("band.compare"), w.showChoice)}}}
	case state.SourceErr == nil:
	case state.Kind == store.URL:
		text := i18n.T("band.fetchFailed", "Cause", explain(state.SourceErr))
		return []band{{text: text, actions: []command{do(i18n.T("command.reload"), w.reload)}}}
	case errors.Is(state.SourceErr, fs.ErrNotExist):
		return []band{{text: i18n.T("band.fileMissing"), actions: []command{do(i18n.T("command.save"), w.save), w.saveAsAction()}}}
	default:
		return []band{{text: i18n.T("band.fileUnreadable", "Cause", explain(state.SourceErr)), actions: []command{w.saveAsAction()}}}
	}
	return nil
}

func outsideText(state workspace.State) string {
	if state.Kind == store.URL {
		return i18n.T("band.addressChanged")
	}
	return i18n.T("band.fileChanged")
}

func (w *Window) newsBands() (found []band) {
	// While the user edits, the count would be of their own doing, and the band would shift the text.
	if count := len(w.reading.fresh); count > 0 && !w.state.Modified {
		seen := do(i18n.T("command.markSeen"), w.markSeen)
		found = append(found, band{text: i18n.N("band.newInProduction", count), calm: true, actions: []command{seen}})
	}
	if w.CrashLog != "" {
		found = append(found, band{text: i18n.T("band.crashed", "Path", w.CrashLog), actions: []command{
			do(i18n.T("band.copyPath"), func() { w.App.Clipboard().SetContent(w.CrashLog) }),
			do(i18n.T("common.close"), func() {
				w.CrashLog = ""
				w.bands.show(w.state)
			}),
		}})
	}
	return found
}

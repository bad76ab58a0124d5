package ui

import (
	"errors"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
	"werkbaum/internal/workspace"
)

// documents does what happens to whole documents: open, rename, delete, close.
type documents struct {
	front      *front
	dialogs    *dialogs
	saving     saving
	focusText  func()
	closeFrame func()
	newProcess func(args ...string) error
}

func (d documents) openNew() { d.open(workspace.New()) }

// open brings a document to the front.
func (d documents) open(target workspace.Target) { d.openThen(target, func() {}) }

// openThen calls ended when the attempt has ended, before anything is asked or reported.
func (d documents) openThen(target workspace.Target, ended func()) {
	d.focusText()
	d.front.space.Open(target, d.front.holdingKeys(func(err error) {
		ended()
		if errors.Is(err, workspace.ErrNotSaved) {
			d.askAboutUnsaved(i18n.T("unsaved.switchAnyway"), func() { d.open(target.Anyway()) })
		} else {
			d.dialogs.report(err)
		}
	}))
}

// askAboutUnsaved offers to save the text to a file before it is left.
func (d documents) askAboutUnsaved(anyway string, leave func()) {
	message := i18n.T("unsaved.message", "Name", d.front.state.NotSavedName, "Cause", wording.Error(d.front.state.StorageErr))
	d.dialogs.ask(i18n.T("unsaved.title"), message, do(anyway, leave), cancel(), d.rescueAction(leave))
}

// rescueAction saves the text that cannot be stored to a file, or first leads to its document.
func (d documents) rescueAction(saved func()) command.Command {
	if f := d.front; f.state.NotSavedID != f.state.ID {
		return do(i18n.T("band.goThere"), func() { d.open(workspace.Document(f.state.NotSavedID).Anyway()) })
	}
	return do(i18n.T("command.saveAs"), func() { d.saving.saveAsThen(saved) })
}

func (d documents) closeWindow() {
	d.front.space.Close(func(err error) {
		switch {
		case err == nil:
			d.closeFrame()
		case errors.Is(err, workspace.ErrUnsent):
			d.dialogs.ask(i18n.T("sharing.unsentTitle"), i18n.T("sharing.unsent"), cancel(), do(i18n.T("unsaved.closeAnyway"), d.closeFrame))
		default:
			d.askAboutUnsaved(i18n.T("unsaved.closeAnyway"), d.closeFrame)
		}
	})
}

func (d documents) startWindow(args ...string) {
	go func() {
		err := d.newProcess(args...)
		kit.Post(func() { d.dialogs.report(err) })
	}()
}

// openInWindow passes the key, since an id can hold a password, and every local user can read a command line.
func (d documents) openInWindow(id string) { d.startWindow("--doc=" + store.Key(id)) }

func (d documents) askForName(id, name string) {
	d.dialogs.prompt(question{
		title: i18n.T("prompt.nameTitle"), accept: i18n.T("prompt.rename"), text: name,
		answer: func(name string) { d.front.space.Rename(id, name, d.dialogs.report) },
	})
}

// remove does not ask, since it can be undone under "Recently deleted".
func (d documents) remove(id, name string) {
	d.front.space.Delete(id, d.front.holdingKeys(d.dialogs.confirm(i18n.T("notice.deleted", "Name", name))))
}

func (d documents) markSeen() { d.front.space.MarkSeen(d.dialogs.report) }

func (d documents) notSavedBand() *band {
	state := d.front.state
	if state.Storage != workspace.NotSaved {
		return nil
	}
	return warningBand(i18n.T("band.notSaved", "Name", state.NotSavedName, "Cause", wording.Error(state.StorageErr)), d.rescueAction(func() {}))
}

func (d documents) deletedBand() *band {
	f := d.front
	if !f.state.DeletedElsewhere {
		return nil
	}
	restore := do(i18n.T("deleted.restore"), func() { f.space.Restore(f.state.ID, d.dialogs.report) })
	return warningBand(i18n.T("band.deletedElsewhere", "Name", f.state.Name), restore)
}

func (d documents) viewingBand() *band {
	if d.front.state.Access == workspace.Reading {
		return calmBand(i18n.T("documents.reading", "Cause", wording.Error(d.front.state.Unwritable)))
	}
	if d.front.state.Access != workspace.Viewing {
		return nil
	}
	return calmBand(i18n.T("band.viewOnly"), do(i18n.T("command.editAnyway"), d.front.space.EditAnyway))
}

func (d documents) newsBand() *band {
	// While the user edits, the count would be of their own doing, and the band would shift the text.
	count := len(d.front.reading.fresh)
	if count == 0 || d.front.state.Modified {
		return nil
	}
	return calmBand(i18n.N("band.newInProduction", count), do(i18n.T("command.markSeen"), d.markSeen))
}

package ui

import (
	"errors"

	"werkbaum/internal/i18n"
	"werkbaum/internal/workspace"
)

// This file has what happens to whole documents: open, rename, delete, close.

func (w *Window) newDocument() { w.open(workspace.New()) }

// open brings a document to the front.
func (w *Window) open(target workspace.Target) { w.openThen(target, func() {}) }

// openThen calls ended when the attempt has ended, before anything is asked or reported.
func (w *Window) openThen(target workspace.Target, ended func()) {
	w.focusText()
	w.Workspace.Open(target, w.holdingKeys(func(err error) {
		ended()
		if errors.Is(err, workspace.ErrNotSaved) {
			w.askAboutUnsaved(i18n.T("unsaved.switchAnyway"), func() { w.open(target.Anyway()) })
		} else {
			w.report(err)
		}
	}))
}

// holdingKeys keeps keys from the text until the callback that it returns is
// called, since they are meant for the document that is coming.
func (w *Window) holdingKeys(done func(error)) func(error) {
	w.switching++
	w.passKeys()
	return func(err error) {
		w.switching--
		w.changed(0)
		done(err)
	}
}

// askAboutUnsaved offers to save the text to a file before it is left.
func (w *Window) askAboutUnsaved(anyway string, leave func()) {
	message := i18n.T("unsaved.message", "Name", w.state.NotSavedName, "Cause", explain(w.state.StorageErr))
	w.ask(i18n.T("unsaved.title"), message, do(anyway, leave), cancel(), w.rescueAction(leave))
}

func (w *Window) close() {
	w.Workspace.Close(func(err error) {
		switch {
		case err == nil:
			w.frame.Close()
		case errors.Is(err, workspace.ErrUnsent):
			w.ask(i18n.T("sharing.unsentTitle"), i18n.T("sharing.unsent"), cancel(), do(i18n.T("unsaved.closeAnyway"), w.frame.Close))
		default:
			w.askAboutUnsaved(i18n.T("unsaved.closeAnyway"), w.frame.Close)
		}
	})
}

func (w *Window) startWindow(args ...string) {
	go func() {
		err := w.StartWindow(args...)
		w.Post(func() { w.report(err) })
	}()
}

func (w *Window) openInWindow(id string) { w.startWindow("--doc=" + id) }

func (w *Window) askForName(id, name string) {
	w.prompt(question{
		title: i18n.T("prompt.nameTitle"), accept: i18n.T("prompt.rename"), text: name,
		answer: func(name string) { w.Workspace.Rename(id, name, w.report) },
	})
}

// deleteDocument does not ask, since it can be undone under "Recently deleted".
func (w *Window) deleteDocument(id, name string) {
	w.Workspace.Delete(id, w.holdingKeys(w.confirm(i18n.T("notice.deleted", "Name", name))))
}

func (w *Window) takeVersion() { w.Workspace.TakeVersion(w.confirm(i18n.T("notice.versionTaken"))) }

func (w *Window) restoreOriginal() {
	w.Workspace.RestoreOriginal(w.confirm(i18n.T("notice.restored")))
}

func (w *Window) markSeen() { w.Workspace.MarkSeen(w.report) }

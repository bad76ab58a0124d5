package ui

import (
	"slices"

	"werkbaum/internal/buffer"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// front is the document in front, as the window last drew it.
type front struct {
	space   *workspace.Workspace
	state   workspace.State
	reading reading     // its latest plan, which is nil just after a switch
	links   *linkFinder // nil without a sign-in to a tracker

	redraw    func()
	switching int // how many switches of document are under way
	watchers  []watcher
}

// watcher keeps an open dialog up to date.
type watcher struct {
	dialog  *kit.Dialog
	changed func(workspace.Change)
}

// text is the text as it is now. It may be some keys ahead of the reading.
func (f *front) text() *buffer.Snapshot { return f.space.Buffer().Snapshot() }

// isRead tells whether the reading is of the present text.
func (f *front) isRead() bool { return f.reading.text == f.text() }

// asking tells whether the dialog "Already open in another window" is waiting for an answer.
func (f *front) asking() bool { return f.state.Access == workspace.Asking }

// viewing tells whether another window's lock, or a read-only profile, keeps this one from editing.
func (f *front) viewing() bool {
	return f.asking() || f.state.Access == workspace.Viewing || f.state.Access == workspace.Reading
}

func (f *front) notAsking() bool { return !f.asking() }
func (f *front) editable() bool  { return !f.viewing() }
func (f *front) isShared() bool  { return f.state.Can.Sync }

// holdingKeys keeps keys from the text until the callback that it returns is
// called, since they are meant for the document that is coming.
func (f *front) holdingKeys(done func(error)) func(error) {
	f.switching++
	f.redraw()
	return func(err error) {
		f.switching--
		f.redraw()
		done(err)
	}
}

// watch calls changed for each change in the workspace, for as long as the dialog is open.
func (f *front) watch(dialog *kit.Dialog, changed func(workspace.Change)) {
	f.watchers = append(f.watchers, watcher{dialog, changed})
	closed := dialog.OnClosed
	dialog.OnClosed = func() {
		// A copy, since a watcher may close its dialog while the others are still being told.
		f.watchers = slices.DeleteFunc(slices.Clone(f.watchers), func(w watcher) bool { return w.dialog == dialog })
		if closed != nil {
			closed()
		}
	}
}

func (f *front) tellWatchers(change workspace.Change) {
	for _, w := range f.watchers {
		if w.dialog.IsOpen() {
			w.changed(change)
		}
	}
}

// withoutFlicker hides the few milliseconds for which each keystroke is being stored.
func withoutFlicker(state workspace.State) workspace.State {
	if state.Storage == workspace.Storing {
		state.Storage = workspace.Stored
	}
	return state
}

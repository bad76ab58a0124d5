package ui

import (
	"fmt"

	"werkbaum/internal/i18n"
	"werkbaum/internal/live"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// This file has what is particular to shared documents.

func (w *Window) isShared() bool { return w.state.Kind == store.Live }

// askWithName puts a question, and with it asks for the name that others are to see.
func (w *Window) askWithName(q question) {
	name := kit.NewEntry(i18n.T("sharing.namePlaceholder"))
	name.SetText(w.Workspace.DisplayName())
	q.below = kit.Column(4, kit.NewLabel(i18n.T("sharing.name"), kit.Plain), name)
	answer := q.answer
	q.answer = func(text string) {
		w.Workspace.SetDisplayName(name.Text)
		answer(text)
	}
	w.prompt(q)
}

func (w *Window) askToShare() {
	w.askWithName(question{
		title: i18n.T("sharing.shareTitle"), help: i18n.T("sharing.shareHelp"), accept: i18n.T("sharing.share"),
		text: w.Workspace.ShareServer(), placeholder: "localhost:8137", check: problemOf(live.ParseServer), answer: w.share,
	})
}

func (w *Window) share(server string) {
	w.focusText()
	waiting := w.showProgress(i18n.T("files.opening", "Host", server), w.Workspace.CancelOpen)
	done := w.holdingKeys(w.report)
	w.Workspace.Share(server, func(_ string, err error) {
		waiting.end()
		if done(err); err == nil {
			w.copyLink()
		}
	})
}

func (w *Window) askToJoin() {
	w.askWithName(question{
		title: i18n.T("sharing.joinTitle"), help: i18n.T("sharing.joinHelp"), accept: i18n.T("sharing.join"),
		placeholder: "https://", check: problemOf(live.ParseAddress), answer: w.openFrom,
	})
}

func (w *Window) copyLink() {
	w.App.Clipboard().SetContent(w.state.Sharing.Link)
	w.strip.say(i18n.T("sharing.linkCopied"), kit.Accent)
}

func (w *Window) leave() {
	message := i18n.T("sharing.left", "Name", w.state.Name)
	if w.state.Sharing.Unsent {
		message = i18n.T("sharing.leftUnsent", "Name", w.state.Name)
	}
	w.Workspace.Delete(w.state.ID, w.holdingKeys(w.confirm(message)))
}

// connection words how a shared document stands with its server.
func connection(sharing workspace.Sharing) (string, kit.Tone) {
	switch {
	case sharing.Deleted:
		return i18n.T("sharing.stateDeleted"), kit.Warning
	case sharing.Connection == live.Connecting:
		return i18n.T("sharing.stateConnecting"), kit.Muted
	case sharing.Connection != live.Online:
		return i18n.T("sharing.stateOffline"), kit.Warning
	case sharing.Conflict != nil || sharing.Problem != nil:
		return i18n.T("sharing.stateHeld"), kit.Warning
	case sharing.Unsent:
		return i18n.T("sharing.stateSending"), kit.Muted
	}
	return i18n.T("sharing.stateOnline"), kit.Accent
}

func (w *Window) sharingBands(state workspace.State) (found []band) {
	sharing := state.Sharing
	reconnect := []command{do(i18n.T("sharing.reconnect"), w.reload)}
	switch {
	case sharing.Conflict != nil:
		found = append(found, w.conflictBand(sharing))
	case sharing.Deleted:
		restore := do(i18n.T("deleted.restore"), func() { w.Workspace.RestoreOnServer(w.report) })
		found = append(found, band{text: i18n.T("sharing.deleted"), actions: []command{restore}})
	case sharing.Connection == live.Stopped, sharing.Connection == live.Online && sharing.Problem != nil:
		found = append(found, band{text: i18n.T("sharing.stopped", "Cause", explain(sharing.Problem)), actions: reconnect})
	case sharing.Overdue:
		found = append(found, band{text: i18n.T("sharing.overdue", "Cause", explain(sharing.Problem)), actions: reconnect})
	}
	if state.Stranded.ID != "" {
		open := do(i18n.T("band.goThere"), func() { w.open(workspace.Document(w.state.Stranded.ID)) })
		found = append(found, band{text: i18n.T("sharing.stranded", "Name", state.Stranded.Name), actions: []command{open}})
	}
	return found
}

func (w *Window) conflictBand(sharing workspace.Sharing) band {
	collisions := sharing.Conflict.Collisions
	text := i18n.N("sharing.conflict", len(collisions), "Line", collisions[0].Line+1)
	if sharing.TakenOver {
		text = i18n.T("sharing.conflictTakenOver", "Message", text)
	}
	if sharing.Overdue {
		text = i18n.T("sharing.conflictOverdue", "Message", text)
	}
	return band{text: text, actions: append([]command{do(i18n.T("sharing.compare"), w.showChoice)}, w.sides()...)}
}

// milestones adds what the server keeps to a history.
func (w *Window) milestones(done func([]historyEntry, error)) {
	w.Workspace.Milestones(func(milestones []live.Entry, err error) {
		var entries []historyEntry
		for _, milestone := range milestones {
			entries = append(entries, historyEntry{
				key:     fmt.Sprint("server ", milestone.Version),
				row:     kit.ListRow{Title: w.when(milestone.Timestamp), Detail: milestoneName(milestone), Note: i18n.T("sharing.server")},
				read:    func(done func(string, error)) { done(milestone.Content, nil) },
				restore: func(done func(error)) { w.Workspace.RestoreMilestone(milestone, done) },
			})
		}
		done(entries, err)
	})
}

func milestoneName(milestone live.Entry) string {
	switch milestone.ChangeType {
	case live.Created:
		return i18n.T("milestone.created")
	case live.Renamed:
		return i18n.T("milestone.renamed", "Name", milestone.Title)
	case live.Deleted:
		return i18n.T("milestone.deleted")
	case live.Restored, live.RolledBack:
		return i18n.T("milestone.restored")
	}
	if milestone.DisplayName == "" {
		return i18n.T("milestone.edited")
	}
	return i18n.T("milestone.editedBy", "Name", milestone.DisplayName)
}

package ui

import (
	"errors"

	"werkbaum/internal/i18n"
	"werkbaum/internal/live"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
	"werkbaum/internal/workspace"
)

// sharing shares, joins and leaves documents, and tells how it stands with their server.
type sharing struct{ opening }

// askWithName puts a question, and with it asks for the name that others are to see.
func (s sharing) askWithName(q question) {
	name := kit.NewEntry(i18n.T("sharing.namePlaceholder"))
	name.SetText(s.front.space.DisplayName())
	q.below = kit.Column(4, kit.NewLabel(i18n.T("sharing.name"), kit.Plain), name)
	answer := q.answer
	q.answer = func(text string) {
		s.front.space.SetDisplayName(name.Text)
		answer(text)
	}
	s.dialogs.prompt(q)
}

func (s sharing) askToShare() {
	s.askWithName(question{
		title: i18n.T("sharing.shareTitle"), help: i18n.T("sharing.shareHelp"), accept: i18n.T("sharing.share"),
		text: s.front.space.ShareServer(), placeholder: "localhost:8137", check: problemOf(live.ParseServer), answer: s.share,
	})
}

func (s sharing) share(server string) {
	s.focusText()
	waiting := s.dialogs.showProgress(i18n.T("files.opening", "Host", server), s.front.space.CancelOpen)
	done := s.front.holdingKeys(s.dialogs.report)
	s.front.space.Share(server, func(_ string, err error) {
		waiting.end()
		if done(err); err == nil {
			s.copyLink()
		}
	})
}

func (s sharing) askToJoin() {
	s.askWithName(question{
		title: i18n.T("sharing.joinTitle"), help: i18n.T("sharing.joinHelp"), accept: i18n.T("sharing.join"),
		placeholder: "https://", check: problemOfLink, answer: s.openAddress,
	})
}

func problemOfLink(link string) string {
	if live.ReadLinkHost(link) != "" {
		return ""
	}
	return problemOf(live.ParseAddress)(link)
}

func (s sharing) copyReadLink() {
	copyText(s.front.state.Sharing.ReadLink)
	s.dialogs.notices.say(i18n.T("page.readLinkCopied"))
}

func (s sharing) onlyReadBand() *band {
	if !s.front.state.Can.OnlyRead {
		return nil
	}
	return warningBand(i18n.T("page.onlyReads")+" "+i18n.T("page.staysHere"), do(i18n.T("command.reload"), s.saving.reload))
}

func (s sharing) copyLink() {
	copyText(s.front.state.Sharing.Link)
	s.dialogs.notices.say(i18n.T("sharing.linkCopied"))
}

func (s sharing) leave() {
	message := i18n.T("sharing.left", "Name", s.front.state.Name)
	if s.front.state.Sharing.Unsent {
		message = i18n.T("sharing.leftUnsent", "Name", s.front.state.Name)
	}
	s.front.space.Delete(s.front.state.ID, s.front.holdingKeys(s.dialogs.confirm(message)))
}

// connection words how a shared document stands with its server.
func connection(state workspace.State) (string, kit.Tone) {
	switch sharing := state.Sharing; {
	case sharing.Deleted:
		return i18n.T("sharing.stateDeleted"), kit.Warning
	case sharing.Connection == live.Connecting:
		return i18n.T("sharing.stateConnecting"), kit.Muted
	case sharing.Connection != live.Online:
		return i18n.T("sharing.stateOffline"), kit.Warning
	case state.Question != nil || sharing.Problem != nil:
		return i18n.T("sharing.stateHeld"), kit.Warning
	case sharing.Unsent:
		return i18n.T("sharing.stateSending"), kit.Muted
	}
	return i18n.T("sharing.stateOnline"), kit.Accent
}

func (s sharing) connectionBand() *band {
	shared, reconnect := s.front.state.Sharing, do(i18n.T("sharing.reconnect"), s.saving.reload)
	switch {
	case s.front.state.Question != nil: // which has a band of its own
	case shared.Deleted:
		return warningBand(i18n.T("sharing.deleted"), do(i18n.T("deleted.restore"), func() { s.front.space.RestoreOnServer(s.dialogs.report) }))
	case shared.Connection == live.Stopped, shared.Connection == live.Online && shared.Problem != nil, errors.Is(shared.Problem, live.ErrServerFailed):
		return warningBand(i18n.T("sharing.stopped", "Cause", wording.Error(shared.Problem)), reconnect)
	case shared.Overdue:
		return warningBand(i18n.T("sharing.overdue", "Cause", wording.Error(shared.Problem)), reconnect)
	}
	return nil
}

// strandedBand tells of another shared document with edits that never reached its server.
func (s sharing) strandedBand() *band {
	f := s.front
	if f.state.Stranded.ID == "" {
		return nil
	}
	open := do(i18n.T("band.goThere"), func() { s.open(workspace.Document(f.state.Stranded.ID)) })
	return warningBand(i18n.T("sharing.stranded", "Name", f.state.Stranded.Name), open)
}

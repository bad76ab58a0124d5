package live

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"werkbaum/internal/plain"
)

// Answered reports the outcome of a request. It may change the editor's text.
func (m *Machine) Answered(answer Answer, now time.Time) {
	if answer.Request.Purpose == Poll {
		m.polling = false
	} else {
		m.calling = false
	}
	if answer.Err != nil {
		m.failed(answer.Request.Purpose, answer.Err, now)
		return
	}
	if m.connection == Connecting || m.connection == Offline {
		m.connection, m.problem, m.verify = Online, nil, true
	}
	switch answer.Request.Purpose {
	case Poll:
		m.fed(answer, now)
	case Send:
		m.sent(answer, now)
	case Load:
		m.loaded(answer.Document, answer.Request.Since)
	case Trace:
		m.traced(answer.Feed, now)
	case Identify:
		m.server = forgetful
		if answer.Info.Name == ServerName {
			m.server = remembering
		}
	}
}

func (m *Machine) failed(purpose Purpose, err error, now time.Time) {
	status, _ := errors.AsType[StatusError](err)
	switch {
	case purpose == Send && status == http.StatusUnprocessableEntity:
		m.rejected(now)
	case purpose == Send && (status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge || status == http.StatusInsufficientStorage):
		m.abandon()
		m.refusal, m.sendAgain = err, now.Add(2*RetryDelay)
	case purpose == Send && status == http.StatusNotFound:
		m.doubt = metNotFound
	case purpose == Load && status == http.StatusNotFound:
		// Deleted or unknown: the feed tells which, and works without a shadow.
		m.state.Heard, m.state.Deleted, m.callAgain = 0, true, now.Add(minPoll)
	case status == http.StatusNotFound, errors.Is(err, plain.ErrTooLarge), errors.Is(err, plain.ErrTooManyLines):
		m.stop(err)
	case purpose == Identify && (status != 0 && status < http.StatusInternalServerError || errors.Is(err, ErrNotServer)):
		m.server = forgetful
	default:
		m.disconnected(purpose, err, now)
	}
}

func (m *Machine) disconnected(purpose Purpose, err error, now time.Time) {
	if m.connection != Stopped {
		m.connection, m.problem = Offline, err
	}
	if purpose == Send {
		m.doubt = mayHaveArrived
	}
	if purpose == Poll {
		m.pollAgain = now.Add(RetryDelay)
	} else {
		m.callAgain = now.Add(RetryDelay)
	}
}

func (m *Machine) stop(err error) {
	m.connection, m.problem = Stopped, err
	if m.state.Flight != nil && m.doubt == noDoubt {
		m.doubt = mayHaveArrived
	}
	if errors.Is(err, ErrNotFound) {
		m.state.Deleted = false // there is nothing to restore
	}
}

// abandon gives up a patch that made no version. Its work is still in the text.
func (m *Machine) abandon() {
	s := &m.state
	s.Milestone = s.Milestone || s.Flight.Milestone
	s.Flight = nil
}

// rejected handles a patch whose base the server does not have, or whose seq it has passed.
func (m *Machine) rejected(now time.Time) {
	m.abandon()
	// Gaps are allowed, and this one overtakes a copy of the profile that used the same id.
	m.state.Seq = max(m.state.Seq, now.UnixMilli())
	m.reload = true
	if m.rejections++; m.rejections > 1 {
		m.refusal, m.sendAgain = StatusError(http.StatusUnprocessableEntity), now.Add(2*RetryDelay)
	}
}

func (m *Machine) sent(answer Answer, now time.Time) {
	s := &m.state
	if collided := answer.Collided; collided != nil {
		theirs, err := Apply(s.Shadow, collided.OpsSinceBase)
		if err != nil || collided.CurrentVersion <= s.Version {
			m.rejected(now)
		} else if m.fits(theirs) {
			m.abandon()
			m.advance(s.Shadow, collided.CurrentVersion, theirs)
		}
		return
	}
	version := answer.Accepted.Version
	theirs, result, ok := outcome(s.Shadow, s.Flight.Ops, answer.Accepted.OpsSinceBase)
	if !ok || version <= s.Version {
		m.rejected(now) // this is the remembered answer to another patch
		return
	}
	if version == s.Heard+1 {
		s.Heard = version
	}
	base, typed := s.Shadow, s.Text
	if m.arrived(version, result); theirs != base && s.Flight == nil {
		// The server has merged by lines, which can give a node the wrong parent.
		// The editor gets the merge by node, and where that differs the next patch
		// mends the server's text. Only the writer whose patch was rebased does
		// this, so no two writers ever mend the same.
		s.Text = typed
		m.reconcile(base, &theirs)
	}
}

// outcome is the text that foreign ops make, and what the server made of own ops after them.
func outcome(base string, own, foreign Ops) (theirs, result string, ok bool) {
	theirs, err := Apply(base, foreign)
	moved, ok := Rebase(own, foreign)
	if err != nil || !ok {
		return "", "", false
	}
	result, err = Apply(theirs, moved)
	return plain.WithLF(theirs), plain.WithLF(result), err == nil
}

// arrived ends the flight of a patch that is part of the server's text.
func (m *Machine) arrived(version int64, text string) {
	if !m.fits(text) {
		return
	}
	sent := m.sentText()
	m.state.Flight, m.refusal, m.rejections = nil, nil, 0
	m.unsentSince = m.launched // anything still unsent was typed after that
	m.state.Written = m.state.Written.with(m.state.Shadow, sent, m.launched)
	m.advance(sent, version, text)
}

// sentText is the editor's text as it was when the patch in flight was made.
func (m *Machine) sentText() string {
	return Join(splice(Lines(m.state.Shadow), m.state.Flight.Ops))
}

// traced settles a patch that must not simply be repeated: a server that forgot
// its seq would apply it twice.
func (m *Machine) traced(feed *Feed, now time.Time) {
	s := &m.state
	if m.doubt == metNotFound {
		m.callAgain = now.Add(minPoll)
	}
	m.doubt = noDoubt
	if feed == nil {
		return
	}
	current, err := m.textOf(feed)
	if err != nil {
		return
	}
	m.hear(s.Version, feed)
	pruned := int64(len(feed.Events)) < feed.CurrentVersion-s.Version
	switch {
	case slices.ContainsFunc(feed.Events, func(e Event) bool { return e.ClientID == s.ClientID }):
		m.arrived(feed.CurrentVersion, current)
	case pruned && m.server != remembering && seemsToHold(s.Shadow, m.sentText(), current):
		m.rescueBeforeReload()
		m.arrived(feed.CurrentVersion, current)
	case feed.endsDeleted() && m.fits(current):
		m.abandon()
		m.advance(s.Shadow, feed.CurrentVersion, current)
	}
}

func (f *Feed) endsDeleted() bool {
	return len(f.Events) > 0 && f.Events[len(f.Events)-1].ChangeType == Deleted
}

func (m *Machine) fed(answer Answer, now time.Time) {
	s, feed := &m.state, answer.Feed
	if feed == nil || feed.CurrentVersion <= answer.Request.Since {
		if answer.Request.Wait > 0 {
			m.pollAgain = m.polled.Add(minPoll)
		}
		return
	}
	m.hear(answer.Request.Since, feed)
	stale := feed.CurrentVersion <= s.Version || feed.Content == nil && *feed.FromVersion != s.Version
	if stale || s.Flight != nil || s.Fork != nil {
		return
	}
	text, err := m.textOf(feed)
	if err != nil {
		m.reload, m.pollAgain = true, now.Add(minPoll)
		if m.verify {
			m.setback = WentBack // Its version of this number is another text.
		}
		return
	}
	if m.fits(text) {
		if m.verify && m.unverified == "" {
			m.unverified = s.Text
		}
		if s.Version == 0 && text != s.Text || feed.Content != nil && s.Unsent() {
			m.rescueBeforeReload()
		}
		m.advance(s.Shadow, feed.CurrentVersion, text)
	}
}

func (m *Machine) textOf(feed *Feed) (string, error) {
	if feed.Content != nil {
		return plain.WithLF(*feed.Content), nil
	}
	text, err := Apply(m.state.Shadow, *feed.Ops)
	return plain.WithLF(text), err
}

// hear takes in a feed's events, even if its text comes too early or too late.
func (m *Machine) hear(since int64, feed *Feed) {
	s := &m.state
	if feed.CurrentVersion <= s.Heard {
		return
	}
	for _, event := range feed.Events {
		if event.Version > s.Heard && event.ClientID != s.ClientID && event.DisplayName != "" {
			m.authors = append(m.authors, event)
		}
		switch {
		case event.Version <= s.Heard:
		case event.ChangeType == Renamed && event.Title != "":
			s.Title = event.Title
		case event.ClientID == "" && event.ChangeType != Deleted:
			s.TitleStale = true
		}
	}
	s.Deleted = feed.endsDeleted()
	if since <= s.Heard {
		s.Heard = feed.CurrentVersion
	}
}

func (m *Machine) loaded(doc Document, since int64) {
	s := &m.state
	if doc.Version < since || doc.Version == s.Version && doc.Content != s.Shadow {
		if m.reload = true; doc.Content != s.Text {
			m.setback = WentBack
		}
	}
	if doc.Version >= since && doc.Version < max(s.Version, s.Heard) || s.Theirs != nil {
		return // the feed or the user overtook it; ask again
	}
	if m.reload && doc.Content != s.Text {
		m.rescueBeforeReload()
	}
	if m.reload && m.unverified != "" && m.unverified != m.rescued && m.unverified != doc.Content {
		m.rescue(m.unverified, BeforeReload) // The changes were meant for another text, and have spoiled this one.
	}
	if m.reload || doc.Version > s.Version {
		m.advance(s.base(), doc.Version, doc.Content)
	}
	s.Heard, s.Title, s.TitleStale, s.Deleted = doc.Version, doc.Title, false, false
	m.reload, m.verify, m.unverified = false, false, ""
}

// base is the text that the editor's came from.
func (s State) base() string {
	if s.Fork != nil {
		return *s.Fork
	}
	return s.Shadow
}

func (m *Machine) rescueBeforeReload() {
	if text := m.state.Text; text != "" && text != m.rescued {
		m.rescue(text, BeforeReload)
		m.rescued = text
	}
}

// fits stops the connection if the server's text is too large for a document.
func (m *Machine) fits(text string) bool {
	err := plain.CheckLimits(text)
	if err != nil {
		m.stop(err)
	}
	return err == nil
}

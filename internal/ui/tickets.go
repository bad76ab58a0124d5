package ui

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
	"werkbaum/internal/tracker"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
	"werkbaum/internal/workspace"
)

const (
	// ticketPause lets a ticket's number be typed to its end before it is asked for.
	ticketPause = time.Second
	// ticketsStale is the age at which tickets are read again when the window comes to the front.
	ticketsStale = 5 * time.Minute
)

// tickets keeps what the trackers have said of the plan's tickets, and shows it
// on nodes and cards. It only reads, and does nothing without a sign-in.
type tickets struct {
	front      *front
	dialogs    *dialogs
	background *background
	pane       *diagram.Pane
	accounts   *tracker.Accounts
	creator    tracker.Creator
	life       context.Context // ends with the window
	stop       context.CancelFunc

	sites   tracker.Sites
	links   []tracker.Link // of the latest reading
	answers tracker.Answers
	asked   map[tracker.Ref]bool // also in vain, so that a failure is not repeated with every key
	askedAt time.Time
	failure error
	pause   clockwork.Timer // runs while a request is due
}

func newTickets(f *front, b *background, pane *diagram.Pane, profile tracker.Settings) *tickets {
	t := &tickets{
		front: f, dialogs: b.dialogs, background: b, pane: pane, accounts: &tracker.Accounts{Profile: profile},
		answers: tracker.Answers{}, asked: map[tracker.Ref]bool{},
	}
	t.life, t.stop = context.WithCancel(context.Background())
	pane.AddSection(t.writeCard)
	t.readSites(nil)
	return t
}

func (t *tickets) signedIn() bool { return len(t.sites) > 0 }
func (t *tickets) inPlan() bool   { return len(t.links) > 0 }

// readSites looks which trackers the user is signed in to, also from other windows.
func (t *tickets) readSites(then func()) {
	go func() {
		sites, err := t.accounts.Sites()
		kit.Post(func() {
			if err != nil && then != nil {
				t.dialogs.notices.refuse(err)
			}
			t.sites, t.front.links = sites, newLinkFinder(sites)
			if t.show(); then != nil {
				then()
			}
		})
	}()
}

func (t *tickets) focusGained() {
	if t.dialogs.clock.Since(t.askedAt) > ticketsStale {
		clear(t.asked)
	}
	t.readSites(nil)
}

// show marks the nodes that differ, and asks for the tickets that are new to it.
func (t *tickets) show() {
	read := t.front.reading.plan
	if read == nil || !t.signedIn() && !t.inPlan() {
		return
	}
	t.links = t.front.links.in(read.Tree)
	var differing []int
	for _, link := range t.links {
		if t.answers[link.Ref].Differs(read.Tree.Nodes[link.Node].Status) {
			differing = append(differing, link.Node)
		}
	}
	t.pane.SetDiffering(differing)
	if t.pause != nil {
		t.pause.Stop()
	}
	if slices.ContainsFunc(t.links, func(link tracker.Link) bool { return !t.asked[link.Ref] }) {
		t.pause = t.dialogs.clock.AfterFunc(ticketPause, func() { kit.Post(t.askForNew) })
	}
}

func (t *tickets) askForNew() {
	sites, links := t.sites, slices.DeleteFunc(slices.Clone(t.links), func(link tracker.Link) bool { return t.asked[link.Ref] })
	for _, link := range links {
		t.asked[link.Ref] = true
	}
	t.askedAt = t.dialogs.clock.Now()
	go func() {
		answers, err := sites.Fetch(t.life, links, nil)
		kit.Post(func() {
			if t.failure = err; err != nil && t.life.Err() == nil {
				t.dialogs.notices.refuse(err)
			}
			t.learn(answers)
		})
	}()
}

func (t *tickets) learn(answers tracker.Answers) {
	maps.Copy(t.answers, answers)
	for ref := range answers {
		t.asked[ref] = true
	}
	t.show()
	t.pane.RefreshCard()
}

func (t *tickets) writeCard(s *diagram.Section) {
	links := t.front.links.in(s.Plan.Tree)
	at := slices.IndexFunc(links, func(link tracker.Link) bool { return link.Node == s.Node })
	if at < 0 {
		return
	}
	s.Gap()
	switch answer, known := t.answers[links[at].Ref]; {
	case !known && t.failure != nil:
		s.Note(wording.Error(t.failure), kit.Warning)
	case !known:
		s.Note(i18n.T("tickets.loading", "Ticket", links[at].Ref.String()), kit.Muted)
	case answer.Err != nil:
		s.Note(wording.Error(answer.Err), kit.Warning)
	default:
		s.Label(i18n.T("tickets.ticket"))
		s.Entry(card.Entry{Text: ticketName(answer.Ticket), Tone: kit.Accent, Run: func() { s.OpenLink(answer.Page) }})
		state := card.Entry{Text: ticketState(answer.Ticket)}
		if answer.Differs(s.Source().Status) {
			s.Label(i18n.T("tickets.differs"))
			state.Tone, state.Run = kit.Warning, ticketComparison{t}.show
		}
		s.Entry(state)
	}
}

func ticketName(ticket tracker.Ticket) string { return ticket.Ref.Short() + " " + ticket.Title }

func ticketState(ticket tracker.Ticket) string {
	if ticket.Assignee == "" {
		return wording.TicketState(ticket.State)
	}
	return wording.TicketState(ticket.State) + " · " + ticket.Assignee
}

// request talks to a tracker off the UI thread, with a progress bar that can cancel it.
func (t *tickets) request(title string, work func(context.Context, tracker.Progress) (then func())) {
	t.background.run(title, func(ctx context.Context, tell func(float64)) func() {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(t.life, cancel)()
		return work(ctx, func(done, of int) { tell(float64(done) / float64(of)) })
	})
}

// edit makes one undo step in a document, if that is still in front.
func (t *tickets) edit(document string, edit func(*outline.Draft) error) error {
	if t.front.state.ID != document {
		return workspace.ErrCancelled
	}
	text := t.front.space.Buffer()
	change, err := outline.Edit(text.String(), edit)
	if err != nil || len(change.Edits) == 0 {
		return err
	}
	return text.ApplyInPlace(change.Edits)
}

// editor is edit for another goroutine.
func (t *tickets) editor(document string) tracker.Editor {
	return func(edit func(*outline.Draft) error) error {
		result := make(chan error, 1)
		kit.Post(func() { result <- t.edit(document, edit) })
		select {
		case err := <-result:
			return err
		case <-t.life.Done():
			return t.life.Err()
		}
	}
}

// report offers to sign in again where that would help.
func (t *tickets) report(err error) {
	if !errors.Is(err, tracker.ErrSignedOut) {
		t.dialogs.report(err)
		return
	}
	t.dialogs.ask(i18n.T("error.title"), wording.Error(err), cancel(), do(i18n.T("tickets.trackersCommand"), trackers{t}.show))
}

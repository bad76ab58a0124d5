package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

const (
	markTime = 4 * time.Second
	// typingPause is how long somebody else's typing must rest before it is mentioned.
	typingPause = time.Second
)

// arrivals says in one line what has come in from outside, and marks those nodes for a moment.
type arrivals struct {
	front   *front
	notices *notices
	panes   *panes
	clock   clockwork.Clock
	latest  *workspace.Incoming
}

func (a *arrivals) show() {
	incoming := a.front.state.Incoming
	if incoming == a.latest {
		return
	}
	if a.latest = incoming; incoming == nil || hasConflictMarkers(incoming.Difference.After) {
		a.panes.markArrived(nil) // markers have a band, and would be told as new nodes
		return
	}
	a.panes.markArrived(a.lines(incoming))
	a.unlessOvertaken(markTime, func() { a.panes.markArrived(nil) })
	say := func(what string) {
		if incoming.By == "" {
			a.notices.say(i18n.T("merging.cameIn", "What", what))
		} else {
			a.notices.say(i18n.T("merging.cameFrom", "Name", incoming.By, "What", what))
		}
	}
	if d := incoming.Difference; isTyping(d) {
		a.unlessOvertaken(typingPause, func() { say(i18n.T("merging.edited", "Label", d.Changes[0].Label)) })
	} else {
		say(phrase.Summary(d))
	}
}

// lines are those of the changed nodes, unless typing has moved them since.
func (a *arrivals) lines(incoming *workspace.Incoming) (lines []int) {
	text := a.front.text()
	for _, node := range incoming.Difference.Nodes() {
		if line := incoming.Difference.After.Nodes[node].Line; text == incoming.Text || text.Line(line-1) == incoming.Text.Line(line-1) {
			lines = append(lines, line)
		}
	}
	return lines
}

func (a *arrivals) unlessOvertaken(delay time.Duration, then func()) {
	incoming := a.latest
	a.clock.AfterFunc(delay, func() {
		kit.Post(func() {
			if a.latest == incoming {
				then()
			}
		})
	})
}

// isTyping reports whether all that happened is that a label grew or shrank at its end.
func isTyping(d *change.Difference) bool {
	c := d.Changes[0]
	return len(d.Changes) == 1 && c.Kind == change.Renamed && (strings.HasPrefix(c.To, c.From) || strings.HasPrefix(c.From, c.To))
}

func hasConflictMarkers(tree *notation.Tree) bool {
	return slices.ContainsFunc(tree.Warnings, func(w notation.Warning) bool { return w.Code == notation.ConflictMarker })
}

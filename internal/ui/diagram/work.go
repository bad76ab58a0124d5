package diagram

import (
	"slices"

	"werkbaum/internal/filter"
	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/kit"
)

// pending holds the place of a row whose answer is being worked out.
const pending = "…"

// writeWork is the card's section on what is left of a node, when it is done and what holds it up.
func writeWork(s *Section) {
	facts := &s.Plan.Facts[s.Node]
	if !facts.Needed || !facts.Station && facts.OpenTasks == 0 {
		return
	}
	s.Gap()
	switch {
	case facts.State == plan.StateClosable:
		writeClosable(s)
		return
	case !facts.Station:
		s.Label(i18n.T("work.left"))
		s.Entry(card.Entry{Text: phrase.Days(facts.DaysLeft)})
	case facts.State != plan.StateWaiting: // which "Waits for" says
		s.Label(i18n.T("tasks.state"))
		s.Entry(card.Entry{Text: phrase.StateName(facts.State)})
	}
	s.Label(i18n.T("work.expected"))
	writeDates(s)
	if facts.State != plan.StateStarted {
		writeWaits(s)
	}
}

func writeClosable(s *Section) {
	s.Label(phrase.StateName(plan.StateClosable))
	if !s.Editable {
		s.Entry(card.Entry{Text: i18n.T("work.allDone")})
		return
	}
	s.Entry(card.Entry{Text: i18n.T("tasks.close"), Tone: kit.Accent, Run: func() { s.pane.Planning.close(s.Node) }})
}

func writeDates(s *Section) {
	entry := card.Entry{Text: pending, Tone: kit.Accent, Run: func() { s.pane.Planning.OnReasons(s.Plan) }}
	if f := s.pane.Planning.forecast(); f != nil {
		tasks := f.Within(s.Node)
		entry.Text = phrase.Period(forecast.Span(tasks), f.Assumes.Today)
		if slices.ContainsFunc(tasks, func(t forecast.Task) bool { return t.Late }) {
			entry.Text, entry.Tone = entry.Text+" · "+phrase.ConditionName(filter.Late), kit.Warning
		} else if s.Plan.Facts[s.Node].Task && tasks[0].Critical {
			entry.Text += " · " + phrase.ConditionName(filter.Critical)
		}
	}
	s.Entry(entry)
}

// writeWaits names what the node waits for, and behind those the tasks that can
// be worked on to get things moving.
func writeWaits(s *Section) {
	const most = 3
	targets, more := s.Plan.Blockers(s.Node, most)
	var causes []int
	for wait := range s.Plan.WaitsFor(s.Node) {
		if !slices.Contains(targets, wait.Target) {
			break
		}
		chain := slices.Collect(s.Plan.Causes(wait.Task))
		if cause := chain[len(chain)-1]; !slices.Contains(targets, cause) && !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
	}
	if s.Nodes(i18n.T("tasks.waitsFor"), targets); more {
		s.Entry(card.Entry{Text: pending, Tone: kit.Muted})
	}
	s.Nodes(i18n.T("work.firstCause"), causes)
}

package phrase

import (
	"slices"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// Group is a kind of news about a plan.
type Group uint8

// The groups, in the order in which people care for them.
const (
	Finished Group = iota
	Started
	Added
	Dropped // removed or discarded
	Reassigned
	OtherChanges
)

// Section is the changes of one group.
type Section struct {
	Group   Group
	Changes []change.Change
}

// Sections groups the changes of a difference, and leaves out empty groups.
func Sections(d *change.Difference) []Section {
	sections := make([]Section, OtherChanges+1)
	for _, c := range d.Changes {
		if d.FollowsID(c) {
			continue // the change of the id says it all
		}
		group := GroupOf(d, c)
		sections[group] = Section{group, append(sections[group].Changes, c)}
	}
	return slices.DeleteFunc(sections, func(s Section) bool { return len(s.Changes) == 0 })
}

// GroupOf tells which group a change belongs to.
func GroupOf(d *change.Difference, c change.Change) Group {
	switch c.Kind {
	case change.Added:
		return Added
	case change.Removed:
		return Dropped
	case change.People:
		return Reassigned
	case change.Status:
		switch was, is := d.Before.Nodes[c.OldNode].Status, d.After.Nodes[c.Node].Status; {
		case is.Finished() && !was.Finished():
			return Finished
		case is.Started() && !was.Realised():
			return Started
		case is == notation.StatusDiscarded:
			return Dropped
		}
	}
	return OtherChanges
}

// Title is the group's heading.
func (g Group) Title() string {
	switch g {
	case Finished:
		return i18n.T("changes.finished")
	case Started:
		return i18n.T("changes.started")
	case Added:
		return i18n.T("changes.added")
	case Dropped:
		return i18n.T("changes.dropped")
	case Reassigned:
		return i18n.T("changes.reassigned")
	}
	return i18n.T("changes.rest")
}

// Counted says how many nodes the group has.
func (g Group) Counted(nodes int) string {
	switch g {
	case Finished:
		return i18n.T("changes.countFinished", "Number", nodes)
	case Started:
		return i18n.T("changes.countStarted", "Number", nodes)
	case Added:
		return i18n.T("changes.countAdded", "Number", nodes)
	case Dropped:
		return i18n.T("changes.countDropped", "Number", nodes)
	case Reassigned:
		return i18n.T("changes.countReassigned", "Number", nodes)
	}
	return i18n.T("changes.countChanged", "Number", nodes)
}

// Summary says a difference in one line: the sentence of its only change, or
// how many nodes each group has.
func Summary(d *change.Difference) string {
	switch len(d.Changes) {
	case 0:
		return i18n.T("changes.none")
	case 1:
		return Sentence(d, d.Changes[0])
	}
	var counts []string
	for _, section := range Sections(d) {
		nodes := slices.CompactFunc(section.Changes, func(a, b change.Change) bool { return a.Node == b.Node && a.OldNode == b.OldNode })
		counts = append(counts, section.Group.Counted(len(nodes)))
	}
	return strings.Join(counts, " · ")
}

// Origin names an earlier text of a plan by its name, its day or both.
func Origin(name string, day, today calendar.Date) string {
	switch {
	case name == "":
		return Date(day, today)
	case day.IsZero():
		return i18n.T("status.named", "Name", name)
	}
	return i18n.T("status.namedOn", "Name", name, "Date", Date(day, today))
}

// Movement says in two sentences how the work left and the progress have moved.
func Movement(before, after plan.Work) (days, progress string) {
	from, to := Number(before.DaysLeft), Number(after.DaysLeft)
	if days = i18n.T("changes.daysSame", "To", to); from != to {
		days = i18n.T("changes.daysMoved", "From", from, "To", to)
	}
	if progress = i18n.T("changes.progressSame", "To", after.Percent()); before.Percent() != after.Percent() {
		progress = i18n.T("changes.progressMoved", "From", before.Percent(), "To", after.Percent())
	}
	return days, progress
}

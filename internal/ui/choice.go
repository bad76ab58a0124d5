package ui

import (
	"cmp"

	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
)

// choice finds out whether there is something for the user to decide, and offers it.
type choice struct {
	front    *front
	dialogs  *dialogs
	settings *settings
}

// dispute is two texts that the user must join: this window's and that of a
// file, an address or a server, or the halves of git's conflict markers.
type dispute struct {
	merged *change.Merged // nil if one whole text must win
	whole  [2]string      // the texts, in that case

	cause         string    // a sentence
	names, labels [2]string // of each side, and of the button that chooses it
	// marked tells that it is git's markers, which do not say who removed or added a node.
	marked bool
	settle func([]change.Side)
}

func (d *dispute) conflicts() []change.Conflict {
	if d.merged == nil {
		return nil
	}
	return d.merged.Conflicts
}

// dispute returns the one that is open, or nil.
func (c choice) dispute() *dispute {
	switch {
	case c.front.viewing():
		return nil
	case c.front.state.Question != nil:
		return c.overQuestion()
	case c.front.reading.unmarked != nil:
		return c.overMarkers()
	}
	return nil
}

func (c choice) overQuestion() *dispute {
	state := c.front.state
	q := state.Question
	d := &dispute{
		merged: q.Merged, whole: [2]string{q.Mine, q.Theirs},
		labels: [2]string{i18n.T("outside.keepMine"), i18n.T("outside.takeTheirs")},
		settle: func(choices []change.Side) {
			c.front.space.Settle(choices, c.dialogs.confirm(i18n.T("merging.settled")))
		},
	}
	d.names[change.Ours] = i18n.T("merging.yours")
	switch theirs := &d.names[change.Theirs]; {
	case q.By != "":
		d.cause, *theirs = i18n.T("merging.byName", "Name", q.By), q.By
	case state.Can.Sync:
		d.cause, *theirs = i18n.T("merging.bySomebody"), i18n.T("merging.theirs")
	case state.Can.Fetch:
		d.cause, *theirs = i18n.T("merging.byAddress"), i18n.T("merging.atAddress")
	default:
		d.cause, *theirs = i18n.T("merging.byProgram"), i18n.T("merging.inFile")
	}
	return d
}

func (c choice) overMarkers() *dispute {
	r := c.front.reading
	return &dispute{
		merged: r.unmarked.Merged, marked: true, cause: i18n.T("merging.byGit"),
		// In a rebase git's first half is the other person's, so neither is called "mine".
		names: [2]string{
			i18n.T("merging.first", "Name", cmp.Or(r.unmarked.Names[change.Ours], "<<<<<<<")),
			i18n.T("merging.second", "Name", cmp.Or(r.unmarked.Names[change.Theirs], ">>>>>>>")),
		},
		labels: [2]string{i18n.T("merging.takeFirst"), i18n.T("merging.takeSecond")},
		settle: func(choices []change.Side) {
			text := c.front.space.Buffer()
			// The reading may be some keys behind, and those must stay.
			settled := change.Merge(r.text.String(), text.String(), r.unmarked.Resolve(choices)).Text(change.Ours)
			c.dialogs.confirm(i18n.T("merging.unmarked"))(text.ReplaceAll(settled))
		},
	}
}

// band tells of the dispute, if there is one.
func (c choice) band() *band {
	d := c.dispute()
	if d == nil {
		return nil
	}
	text, actions := d.cause, command.List{do(i18n.T("band.compare"), c.show)}
	if count := len(d.conflicts()); count > 0 {
		text = i18n.N("merging.toDecide", count, "Cause", text)
	} else if d.merged != nil {
		actions = command.List{do(i18n.T("merging.merge"), c.show)}
	}
	if sharing := c.front.state.Sharing; c.front.isShared() && c.front.state.Question != nil {
		if sharing.TakenOver {
			text = i18n.T("sharing.conflictTakenOver", "Message", text)
		}
		if sharing.Overdue {
			text = i18n.T("sharing.conflictOverdue", "Message", text)
		}
		// Nothing is sent meanwhile, so here the quick answers are one click away.
		settled := c.dialogs.confirm(i18n.T("merging.settled"))
		actions = append(actions,
			do(d.labels[change.Theirs], func() { c.front.space.TakeTheirs(settled) }),
			do(d.labels[change.Ours], func() { c.front.space.KeepMine(settled) }))
	}
	return warningBand(text, actions...)
}

// show asks, unless git's markers turn out to hold nothing to decide.
func (c choice) show() {
	switch d := c.dispute(); {
	case d == nil:
	case d.merged != nil && len(d.conflicts()) == 0:
		d.settle(nil)
	default:
		askAbout(c, d)
	}
}

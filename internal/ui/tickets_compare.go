package ui

import (
	"context"
	"slices"

	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/phrase"
	"werkbaum/internal/tracker"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// ticketComparison lists where plan and tickets differ, and takes either side for the ticked rows.
type ticketComparison struct{ *tickets }

func (c ticketComparison) show() {
	sites, document, text := c.sites, c.front.state.ID, c.front.text()
	c.request(i18n.T("tickets.comparing"), func(ctx context.Context, progress tracker.Progress) func() {
		tree := notation.Parse(text.String())
		answers, err := sites.Fetch(ctx, sites.Links(tree), progress)
		return func() {
			if c.learn(answers); err != nil {
				c.report(err)
				return
			}
			c.failure = nil
			c.list(document, tree, sites.Compare(tree, answers))
		}
	})
}

func (c ticketComparison) list(document string, tree *notation.Tree, pairs []tracker.Pair) {
	pairs = slices.DeleteFunc(pairs, func(pair tracker.Pair) bool { return !pair.Differs && pair.Answer.Err == nil })
	if len(pairs) == 0 {
		c.dialogs.notices.say(i18n.T("tickets.allAgree"))
		return
	}
	list := kit.NewTickList()
	list.TwoLines = true
	ticked := func() (chosen []tracker.Pair) {
		for _, row := range list.Ticked() {
			chosen = append(chosen, pairs[row])
		}
		return chosen
	}
	dialog := &kit.Dialog{Title: i18n.T("tickets.comparing"), Width: 680, Height: listHeight(len(pairs)), Content: list}
	take := dialog.Closing(i18n.T("tickets.changePlan"), kit.Outlined, func() { c.take(document, tree, ticked()) })
	send := dialog.Closing(i18n.T("tickets.changeTickets"), kit.Outlined, func() { c.propose(ticked()) })
	dialog.Aside = []*kit.Button{kit.NewButton(i18n.T("tickets.allOrNone"), list.TickAll)}
	dialog.Buttons = []*kit.Button{take, send, dialog.Closing(i18n.T("common.close"), kit.Primary, nil)}
	list.OnChanged = func() {
		take.SetState(len(list.Ticked()) > 0 && c.front.editable(), false)
		send.SetState(len(list.Ticked()) > 0, false)
	}
	rows := make([]kit.TickRow, len(pairs))
	for i, pair := range pairs {
		row := kit.ListRow{Title: tree.Nodes[pair.Node].Label, Note: pair.Ref.String(), NoteTone: kit.Muted}
		row.Detail = i18n.T("tickets.sides", "Plan", phrase.StatusName(pair.Box), "Ticket", ticketState(pair.Answer.Ticket))
		if pair.Answer.Err != nil {
			row.Detail, row.Dimmed = wording.Error(pair.Answer.Err), true
		}
		rows[i] = kit.TickRow{ListRow: row, Ticked: pair.Differs}
	}
	list.SetTicks(rows)
	c.dialogs.open(dialog, list)
}

// listHeight fits a dialog to its rows of two lines.
func listHeight(rows int) float32 { return 116 + 44*float32(min(max(rows, 2), 9)) }

// take finds the nodes again, since others may have edited while the dialog was open.
func (c ticketComparison) take(document string, tree *notation.Tree, pairs []tracker.Pair) {
	c.dialogs.confirm(i18n.T("tickets.planChanged"))(c.edit(document, func(d *outline.Draft) error {
		matched := change.Match(tree, d.Tree())
		for i := range pairs {
			pairs[i].Node = matched.After(pairs[i].Node)
		}
		return tracker.Take(d, pairs)
	}))
}

func (c ticketComparison) propose(pairs []tracker.Pair) {
	sites := c.sites
	c.request(i18n.T("tickets.comparing"), func(ctx context.Context, progress tracker.Progress) func() {
		updates, refusals, err := sites.Propose(ctx, pairs, progress)
		return func() {
			if c.report(err); err == nil {
				c.askToSend(updates, refusals)
			}
		}
	})
}

func (c ticketComparison) askToSend(updates []tracker.Update, refusals []error) {
	var rows []kit.ListRow
	for _, update := range updates {
		detail := i18n.T("tickets.fromTo", "From", wording.TicketState(update.Ticket.State), "To", wording.TicketState(update.State))
		rows = append(rows, kit.ListRow{Title: ticketName(update.Ticket), Detail: detail})
	}
	for _, refusal := range refusals {
		rows = append(rows, kit.ListRow{Title: i18n.T("tickets.notSent"), Detail: wording.Error(refusal), Dimmed: true})
	}
	list := kit.NewList()
	list.TwoLines = true
	list.SetRows(rows, -1)
	dialog := &kit.Dialog{Title: i18n.T("tickets.sendTitle"), Width: 600, Height: listHeight(len(rows)), Content: list}
	send := dialog.Closing(i18n.T("tickets.send"), kit.Primary, func() { c.send(updates) })
	send.Inactive = len(updates) == 0
	dialog.Buttons = []*kit.Button{dialog.CancelButton(), send}
	c.dialogs.open(dialog, list)
}

func (c ticketComparison) send(updates []tracker.Update) {
	sites := c.sites
	c.request(i18n.T("tickets.sending"), func(ctx context.Context, progress tracker.Progress) func() {
		sent, err := sites.Send(ctx, updates, progress)
		return func() {
			c.learn(sent)
			c.dialogs.notices.say(i18n.T("tickets.sent", "Number", len(sent)))
			c.report(err)
		}
	})
}

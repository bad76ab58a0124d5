package ui

import (
	"context"
	"slices"
	"strings"

	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/tracker"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// ticketMaker gives the selected nodes tickets: new ones, or one that exists.
type ticketMaker struct {
	*tickets
	document string
	tree     *notation.Tree
	nodes    []int
	site     tracker.Site
	project  string
}

func (t *tickets) askToCreate() { t.forSelection(ticketMaker.askToCreate) }
func (t *tickets) askToLink()   { t.forSelection(ticketMaker.askToLink) }

// forSelection goes on with the project that the plan suggests, and asks if it suggests none.
func (t *tickets) forSelection(next func(ticketMaker)) {
	m := ticketMaker{tickets: t, document: t.front.state.ID}
	if m.tree, m.nodes = t.pane.Nodes.Selected(); len(m.nodes) == 0 {
		t.dialogs.notices.refuse(outline.ErrNoNode)
		return
	}
	for _, m.site = range t.sites {
		if m.project = m.site.ProjectNear(m.tree, m.nodes[0]); m.project != "" {
			next(m)
			return
		}
	}
	m.chooseProject(next)
}

func (m ticketMaker) chooseProject(next func(ticketMaker)) {
	type choice struct {
		site    tracker.Site
		project tracker.Project
	}
	sites := m.sites
	m.request(i18n.T("tickets.project"), func(ctx context.Context, _ tracker.Progress) func() {
		var choices []choice
		for _, site := range sites {
			projects, err := site.Projects(ctx)
			if err != nil {
				return func() { m.report(err) }
			}
			for _, project := range projects {
				choices = append(choices, choice{site, project})
			}
		}
		return func() {
			dialog := &kit.Dialog{Width: 520, Height: 420, Passing: true}
			picker := kit.NewPicker(i18n.T("tickets.project"), func(c choice) kit.ListRow {
				return kit.ListRow{Title: c.project.Name, Note: c.site.Host(), NoteTone: kit.Muted}
			}, func(c choice) {
				dialog.Close()
				m.site, m.project = c.site, c.project.Key
				next(m)
			})
			picker.List.Empty = i18n.T("common.nothingFound")
			picker.SetItems(choices, nil)
			dialog.Content = picker.Container
			m.dialogs.open(dialog, picker.Field)
		}
	})
}

func (m ticketMaker) askToCreate() {
	_, underStory := m.site.StoryAbove(m.tree, m.nodes[0])
	list, asTasks := kit.NewTickList(), underStory
	var offers []tracker.Offer
	fill := func() {
		offers = m.site.Offers(m.tree, m.nodes, asTasks)
		list.SetTicks(m.rows(offers))
	}
	dialog := &kit.Dialog{Title: i18n.T("tickets.createIn", "Project", m.project), Width: 620, Content: list}
	create := dialog.Closing(i18n.T("tickets.create"), kit.Primary, func() { m.create(offers, list.Ticked()) })
	list.Empty, list.OnChanged = wording.Error(tracker.ErrLinked), func() { create.SetState(len(list.Ticked()) > 0, false) }
	dialog.Aside = []*kit.Button{dialog.Closing(i18n.T("tickets.otherProject"), kit.Outlined, func() { m.chooseProject(ticketMaker.askToCreate) })}
	if underStory {
		toggle := kit.NewButton(i18n.T("tickets.asTasks"), nil)
		toggle.On, toggle.OnTapped = true, func() {
			asTasks = !asTasks
			toggle.SetState(true, asTasks)
			fill()
		}
		dialog.Aside = append(dialog.Aside, toggle)
	}
	dialog.Buttons = []*kit.Button{dialog.CancelButton(), create}
	fill()
	dialog.Height = listHeight(len(offers))
	m.dialogs.open(dialog, list)
}

func (m ticketMaker) rows(offers []tracker.Offer) (rows []kit.TickRow) {
	for _, offer := range offers {
		row := kit.ListRow{Title: m.tree.Nodes[offer.Node].Label, NoteTone: kit.Muted}
		if offer.Task {
			row.Note = i18n.T("tickets.task")
		} else if m.site.Kind().Tasks {
			row.Note = i18n.T("tickets.story")
		}
		rows = append(rows, kit.TickRow{ListRow: row, Ticked: offer.Ticked})
	}
	return rows
}

func (m ticketMaker) create(offers []tracker.Offer, ticked []int) {
	order := tracker.Order{Site: m.site, Project: m.project, Tree: m.tree}
	for row, offer := range offers {
		switch {
		case !slices.Contains(ticked, row):
		case offer.Task:
			order.Tasks = append(order.Tasks, offer.Node)
		default:
			order.Stories = append(order.Stories, offer.Node)
		}
	}
	m.request(i18n.T("tickets.sending"), func(ctx context.Context, progress tracker.Progress) func() {
		made, err := m.creator.Create(ctx, order, m.editor(m.document), progress)
		return func() {
			m.learn(made)
			m.dialogs.notices.say(i18n.T("tickets.created", "Number", len(made)))
			m.report(err)
		}
	})
}

func (m ticketMaker) askToLink() {
	m.dialogs.prompt(question{
		title: i18n.T("tickets.linkTitle"), help: i18n.T("tickets.linkHelp", "Project", m.project), accept: i18n.T("tickets.find"),
		answer: func(typed string) {
			site := m.site
			// An address may be on another of the user's trackers.
			if at := slices.IndexFunc(m.sites, func(s tracker.Site) bool { return strings.HasPrefix(typed, s.Web+"/") }); at >= 0 {
				site = m.sites[at]
			}
			m.request(i18n.T("tickets.linkTitle"), func(ctx context.Context, _ tracker.Progress) func() {
				ticket, err := site.Find(ctx, typed, m.project)
				return func() {
					if m.report(err); err == nil {
						m.confirmLink(site, ticket)
					}
				}
			})
		},
	})
}

func (m ticketMaker) confirmLink(site tracker.Site, ticket tracker.Ticket) {
	link := func() {
		err := m.edit(m.document, func(d *outline.Draft) error {
			node := change.Match(m.tree, d.Tree()).After(m.nodes[0])
			if node == notation.None {
				return outline.ErrNoNode
			}
			return site.Link(d, node, ticket.Ref)
		})
		m.learn(tracker.Answers{ticket.Ref: {Ticket: ticket}})
		m.report(err)
	}
	message := i18n.T("tickets.linkQuestion", "Node", m.tree.Nodes[m.nodes[0]].Label, "Ticket", ticketName(ticket))
	m.dialogs.ask(i18n.T("tickets.linkTitle"), message, cancel(), do(i18n.T("tickets.link"), link))
}

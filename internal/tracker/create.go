package tracker

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plain"
)

// clockSkew is how far a tracker's clock may be behind ours.
const clockSkew = 15 * time.Minute

// Order asks for tickets from some nodes.
type Order struct {
	Site    Site
	Project string
	// Tree is the plan as the user saw it. It may be edited while the tickets are made.
	Tree *notation.Tree
	// Stories become tickets of their own, and Tasks then go below an ancestor's story.
	Stories, Tasks []int
}

// Editor makes an edit in the present text, and returns when it is made.
type Editor func(func(*outline.Draft) error) error

// Creator makes tickets, and nothing twice when an order is given again: each
// node gets its link as soon as its ticket exists, and where the answer or that
// edit was lost, the tracker is searched first. The zero value is ready.
type Creator struct {
	mutex sync.Mutex
	// unsure holds when each request was sent whose ticket may exist without a link.
	unsure map[attempt]time.Time
}

type attempt struct {
	site    string
	request Request
}

// Create returns the new tickets, also beside an error. It stops at the first.
func (c *Creator) Create(ctx context.Context, order Order, edit Editor, progress Progress) (Answers, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.unsure == nil {
		c.unsure = map[attempt]time.Time{}
	}
	made, nodes := Answers{}, slices.Concat(order.Stories, order.Tasks)
	for i, node := range nodes {
		if err := ctx.Err(); err != nil {
			return made, err
		}
		ticket, err := c.createOne(ctx, order, node, i >= len(order.Stories), edit)
		switch {
		case err == nil:
			made[ticket.Ref] = Answer{Ticket: ticket}
		case !errors.Is(err, ErrLinked):
			return made, err
		}
		progress.report(i+1, len(nodes))
	}
	return made, nil
}

func (c *Creator) createOne(ctx context.Context, order Order, node int, isTask bool, edit Editor) (Ticket, error) {
	var present *notation.Tree
	err := edit(func(d *outline.Draft) error {
		present = d.Tree()
		return nil
	})
	if err != nil {
		return Ticket{}, err
	}
	request, err := order.request(present, node, isTask)
	if err != nil {
		return Ticket{}, err
	}
	key := attempt{order.Site.Web, request}
	ticket, err := c.findOrCreate(ctx, order.Site, key, present)
	if err != nil {
		return Ticket{}, err
	}
	err = edit(func(d *outline.Draft) error {
		now, err := order.nodeIn(d.Tree(), node)
		if err != nil {
			return err
		}
		return order.Site.Link(d, now, ticket.Ref)
	})
	if err == nil {
		delete(c.unsure, key)
	}
	return ticket, err
}

func (o Order) nodeIn(present *notation.Tree, node int) (int, error) {
	if node = change.Match(o.Tree, present).After(node); node == notation.None {
		return node, outline.ErrNoNode
	}
	return node, nil
}

// request also tries the link, so that no ticket is made that its node could not name.
func (o Order) request(present *notation.Tree, node int, isTask bool) (Request, error) {
	node, err := o.nodeIn(present, node)
	if err != nil {
		return Request{}, err
	}
	request := Request{Project: o.Project, Title: plain.OneLine(present.Nodes[node].Label)}
	if isTask {
		var found bool
		if request.Story, found = o.Site.StoryAbove(present, node); !found {
			return request, ErrNoStory
		}
		request.Project = request.Story.Project
	}
	samples := o.Site.Parse("1", request.Project)
	if len(samples) == 0 {
		return request, ErrNotTicket
	}
	return request, o.Site.Link(outline.NewDraft(present), node, samples[0])
}

func (c *Creator) findOrCreate(ctx context.Context, site Site, key attempt, present *notation.Tree) (Ticket, error) {
	if since, unsure := c.unsure[key]; unsure {
		newest, err := site.Newest(ctx, key.request)
		if err != nil {
			return Ticket{}, err
		}
		links := site.Links(present)
		for _, ticket := range newest {
			linked := slices.ContainsFunc(links, func(link Link) bool { return link.Ref == ticket.Ref })
			if ticket.Title == key.request.Title && !linked && ticket.Created.After(since.Add(-clockSkew)) {
				return ticket, nil
			}
		}
	} else {
		c.unsure[key] = time.Now()
	}
	// A write that is on its way is waited for, so that its ticket gets its link.
	return site.Create(context.WithoutCancel(ctx), key.request)
}

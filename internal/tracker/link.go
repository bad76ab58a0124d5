package tracker

import (
	"context"
	"errors"
	"slices"
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
)

// Find looks up the ticket that a user has typed: its address, name or number.
func (s Site) Find(ctx context.Context, text, project string) (ticket Ticket, err error) {
	err = ErrNotTicket
	for _, ref := range s.Parse(strings.TrimSpace(text), project) {
		ticket, err = s.Get(ctx, ref)
		if err = about(ref, err); !errors.Is(err, ErrMissing) {
			break
		}
	}
	return ticket, err
}

// Link makes a node name a ticket. It refuses if the node would name another
// one after all, or if the nodes below it would.
func (s Site) Link(d *outline.Draft, node int, ref Ref) error {
	before := s.Links(d.Tree())
	if _, linked := refOf(before, node); linked {
		return ErrLinked
	}
	trial := outline.NewDraft(d.Tree())
	if err := s.WriteLink(trial, node, ref); err != nil {
		return err
	}
	after := s.Links(trial.Tree())
	for _, link := range append(before, Link{node, ref}) {
		if now, _ := refOf(after, link.Node); now != link.Ref {
			return ErrOtherProject
		}
	}
	return s.WriteLink(d, node, ref)
}

func refOf(links []Link, node int) (Ref, bool) {
	at, found := slices.BinarySearchFunc(links, node, func(link Link, node int) int { return link.Node - node })
	if !found {
		return Ref{}, false
	}
	return links[at].Ref, true
}

// ProjectNear is the project to offer for a node: the one that a bare number
// would mean there, else that of the plan's nearest ticket, else "".
func (s Site) ProjectNear(tree *notation.Tree, node int) (project string) {
	if project = s.ProjectAt(tree, node); project != "" {
		return project
	}
	for _, link := range s.Links(tree) {
		if project == "" || link.Node <= node {
			project = link.Ref.Project
		}
	}
	return project
}

// StoryAbove finds the story of the nearest ancestor that has one.
func (s Site) StoryAbove(tree *notation.Tree, node int) (Ref, bool) {
	links := s.Links(tree)
	for node = tree.Nodes[node].Parent; node != notation.None; node = tree.Nodes[node].Parent {
		if ref, linked := refOf(links, node); linked && ref.Sort == Story {
			return ref, true
		}
	}
	return Ref{}, false
}

// Offer is a node that could get a ticket.
type Offer struct {
	Node   int
	Task   bool
	Ticked bool
}

// Offers lists those of some nodes that have no ticket. A node that is or
// becomes a story also offers its children as tasks, but for discarded ones.
// They are ticked unless finished, or an alternative that nobody has started.
func (s Site) Offers(tree *notation.Tree, nodes []int, asTasks bool) (offers []Offer) {
	links, offered := s.Links(tree), map[int]bool{}
	offer := func(next Offer) {
		if _, linked := refOf(links, next.Node); !linked && !offered[next.Node] {
			offers, offered[next.Node] = append(offers, next), true
		}
	}
	for _, node := range slices.Sorted(slices.Values(nodes)) {
		ref, linked := refOf(links, node)
		isStory := linked && ref.Sort == Story || !linked && !asTasks && !offered[node]
		offer(Offer{node, asTasks, true})
		for _, index := range tree.Nodes[node].Children {
			child := &tree.Nodes[index]
			alternative := child.Sign == notation.SignAny || child.Sign == notation.SignOne
			if isStory && s.Kind().Tasks && child.Status != notation.StatusDiscarded {
				offer(Offer{index, true, !child.Status.Finished() && (!alternative || child.Status.Started())})
			}
		}
	}
	return offers
}

package tracker

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
)

// Sites are the trackers that the user is signed in to. Where two would read a
// node as theirs, the first has it.
type Sites []Site

// Progress is told how many of the tickets are done. It may be nil.
type Progress func(done, of int)

func (p Progress) report(done, of int) {
	if p != nil {
		p(done, of)
	}
}

// Links lists in text order the nodes that name a ticket. It makes no request,
// and a host that the user has not signed in to is no tracker.
func (s Sites) Links(tree *notation.Tree) (links []Link) {
	for _, site := range s {
		links = append(links, site.Links(tree)...)
	}
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(a.Node, b.Node) })
	return slices.CompactFunc(links, func(a, b Link) bool { return a.Node == b.Node })
}

// of returns the site of a ticket that one of them has named.
func (s Sites) of(ref Ref) (Site, error) {
	at := slices.IndexFunc(s, func(site Site) bool { return site.Web == ref.Site })
	if at < 0 {
		return Site{}, &Error{Subject: ref.String(), Err: ErrSignedOut}
	}
	return s[at], nil
}

// Answer is a ticket, or why there is none.
type Answer struct {
	Ticket
	Err error
}

// Answers is what the trackers have said.
type Answers map[Ref]Answer

// Fetch asks for each ticket once, several at a time. A failure that would
// meet the others too, such as a rate limit, ends it at once.
func (s Sites) Fetch(ctx context.Context, links []Link, progress Progress) (Answers, error) {
	wanted := map[Ref]bool{}
	for _, link := range links {
		wanted[link.Ref] = true
	}
	var mutex sync.Mutex
	answers := Answers{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	for ref := range wanted {
		group.Go(func() error {
			ticket, err := s.get(ctx, ref)
			if err != nil && !concernsOne(err) {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			answers[ref] = Answer{ticket, err}
			progress.report(len(answers), len(wanted))
			return nil
		})
	}
	err := group.Wait()
	return answers, err
}

func (s Sites) get(ctx context.Context, ref Ref) (Ticket, error) {
	site, err := s.of(ref)
	if err != nil {
		return Ticket{}, err
	}
	ticket, err := site.Get(ctx, ref)
	return ticket, about(ref, err)
}

// Pair is a node beside its ticket.
type Pair struct {
	Link
	Answer  Answer
	Box     notation.Status // the node's own
	Differs bool
}

// Compare pairs each linked node with its ticket, if that has been asked for.
func (s Sites) Compare(tree *notation.Tree, answers Answers) (pairs []Pair) {
	for _, link := range s.Links(tree) {
		if answer, asked := answers[link.Ref]; asked {
			box := tree.Nodes[link.Node].Status
			pairs = append(pairs, Pair{link, answer, box, answer.Err == nil && answer.Differs(box)})
		}
	}
	return pairs
}

// Take gives the nodes that differ the boxes of their tickets.
func Take(d *outline.Draft, pairs []Pair) error {
	nodes := map[notation.Status][]int{}
	for _, pair := range pairs {
		if pair.Differs {
			nodes[pair.Answer.Box] = append(nodes[pair.Answer.Box], pair.Node)
		}
	}
	for box, nodes := range nodes {
		if err := d.Set(nodes, outline.Status(box)); err != nil {
			return err
		}
	}
	return nil
}

// Propose tells what would be sent to make the tickets that differ agree with
// their nodes. Refusals are the tickets for which nothing can be sent. Of
// several nodes with one ticket the first decides.
func (s Sites) Propose(ctx context.Context, pairs []Pair, progress Progress) (updates []Update, refusals []error, err error) {
	seen := map[Ref]bool{}
	for i, pair := range pairs {
		if !pair.Differs || seen[pair.Ref] {
			continue
		}
		seen[pair.Ref] = true
		site, err := s.of(pair.Ref)
		if err != nil {
			return nil, nil, err
		}
		switch update, err := site.Propose(ctx, pair.Answer.Ticket, pair.Box); {
		case err == nil:
			updates = append(updates, update)
		case concernsOne(err):
			refusals = append(refusals, about(pair.Ref, err))
		default:
			return nil, nil, err
		}
		progress.report(i+1, len(pairs))
	}
	return updates, refusals, nil
}

// Send makes the updates one by one, as GitHub asks for writes, and repeats none.
// It returns the tickets that have changed, also beside an error.
func (s Sites) Send(ctx context.Context, updates []Update, progress Progress) (Answers, error) {
	sent, failures := Answers{}, []error{}
	for i, update := range updates {
		ref := update.Ticket.Ref
		site, err := s.of(ref)
		if err = cmp.Or(ctx.Err(), err); err == nil {
			var ticket Ticket
			// A write that is on its way is waited for, so that its outcome is known.
			if ticket, err = site.Send(context.WithoutCancel(ctx), update); err == nil {
				sent[ref] = Answer{Ticket: ticket}
			}
		}
		if failures = append(failures, about(ref, err)); err != nil && !concernsOne(err) {
			break
		}
		progress.report(i+1, len(updates))
	}
	return sent, errors.Join(failures...)
}

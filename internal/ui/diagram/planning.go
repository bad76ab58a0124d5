package diagram

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/calendar"
	"werkbaum/internal/filter"
	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// Planning is the pane's part that deals in dates: it keeps the day, makes the
// forecasts that the card and Timeline need, and groups and sorts the tasks.
type Planning struct {
	// OnWork is told the shown plan's work whenever there is a new picture.
	OnWork func(plan.Work)
	// OnReasons asks for what the dates of a plan assume.
	OnReasons func(*plan.Plan)

	pane     *Pane
	clock    clockwork.Clock
	midnight clockwork.Timer // set while a page shows dates
	dates    slow[*forecast.Forecast]
	taking   slow[*consequences]
}

func newPlanning(p *Pane, clock clockwork.Clock) *Planning {
	p.builder.options.Today = calendar.Of(clock.Now())
	return &Planning{OnWork: func(plan.Work) {}, OnReasons: func(*plan.Plan) {}, pane: p, clock: clock}
}

// question is what a slow answer depends on.
type question struct {
	plan        *plan.Plan // as it is written
	alternative int
	today       calendar.Date
}

// slow is an answer that is worked out on another goroutine. A new question cancels the last.
type slow[T any] struct {
	asked  question
	cancel context.CancelFunc
	answer T // the zero value until it is there
}

func (s *slow[T]) get(q question, work func(context.Context) (T, error), arrived func()) T {
	if q == s.asked {
		return s.answer
	}
	s.forget()
	ctx, cancel := context.WithCancel(context.Background())
	s.asked, s.cancel = q, cancel
	go func() {
		if answer, err := work(ctx); err == nil {
			kit.Post(func() {
				if ctx.Err() == nil {
					s.answer = answer
					arrived()
				}
			})
		}
	}()
	return s.answer
}

func (s *slow[T]) forget() {
	if s.cancel != nil {
		s.cancel()
	}
	*s = slow[T]{}
}

// Plan is the plan in sight, with the alternative taken that is being tried.
func (g *Planning) Plan() *plan.Plan { return g.pane.shown.Plan }

func (g *Planning) today() calendar.Date { return calendar.Of(g.clock.Now()) }

// typingPause is how long Timeline's trials wait after a key in a label. That
// hardly moves their dates, and they would take a core from the next frame.
const typingPause = 400 * time.Millisecond

// forecast is that of the shown plan, or nil until it is made.
func (g *Planning) forecast() *forecast.Forecast {
	shown, today := g.pane.shown, g.today()
	typing := shown.Options.View == view.Timeline && shown.since.relabelled()
	return g.dates.get(question{shown.edition.plan, shown.narrowing.tried, today},
		func(ctx context.Context) (*forecast.Forecast, error) {
			if typing {
				select {
				case <-g.clock.After(typingPause):
				case <-ctx.Done():
					return nil, ctx.Err()
				}
			}
			return forecast.Compute(ctx, shown.Plan, today)
		},
		func() {
			g.pane.card.update()
			g.follow()
		})
}

// follow is for when there is a new picture, a new forecast or perhaps a new day.
func (g *Planning) follow() {
	shown := g.pane.shown
	g.OnWork(shown.Plan.Work)
	if g.dates.asked.plan != shown.edition.plan {
		g.dates.forget()
	}
	if g.taking.asked.plan != shown.edition.plan {
		g.taking.forget()
	}
	if options := &g.pane.builder.options; shown.Options.View != view.Timeline {
		options.End50, options.End85 = 0, 0
	} else if f := g.forecast(); f != nil {
		g.pane.builder.configure(func(o *view.Options) { o.End50, o.End85 = f.End50, f.End85 })
	}
	g.pane.builder.configure(func(o *view.Options) { o.Today = g.today() })
	// One timer until midnight would be late after the computer has slept.
	if shown.Page && g.midnight == nil {
		g.midnight = g.clock.AfterFunc(10*time.Minute, func() {
			kit.Post(func() {
				g.midnight = nil
				g.follow()
			})
		})
	}
}

// Grouping is the one in use in the view in sight.
func (g *Planning) Grouping() view.Grouping {
	options := &g.pane.builder.options
	if options.View == view.Timeline && options.Grouping != view.ByPerson {
		return view.ByBranch
	}
	return cmp.Or(options.Grouping, view.ByState)
}

// GroupBy groups the rows of Tasks and Timeline.
func (g *Planning) GroupBy(grouping view.Grouping) {
	g.pane.builder.configure(func(o *view.Options) { o.Grouping = grouping })
}

// SortedBy is the column that Tasks is sorted by.
func (g *Planning) SortedBy() view.Column {
	return cmp.Or(g.pane.builder.options.SortBy, view.StartColumn)
}

// SortBy sorts Tasks by a column, or the other way round if it is sorted by it.
func (g *Planning) SortBy(column view.Column) {
	again := column == g.SortedBy()
	g.pane.builder.configure(func(o *view.Options) { o.SortBy, o.Descending = column, again && !o.Descending })
}

func (g *Planning) clickPart(part *view.Part) {
	p := g.pane
	p.card.Close()
	switch part.Name {
	case view.GroupPart:
		g.GroupBy(view.Grouping(part.Value))
	case view.SortPart:
		g.SortBy(view.Column(part.Value))
	case view.StatePart:
		p.Filters().Toggle(filter.Term{Kind: filter.Is, Text: part.Value})
	case view.ClosePart:
		g.close(p.shown.Nodes[part.Node].Index)
	default:
		p.Select.visit(part.Node)
		g.OnReasons(p.shown.Plan)
	}
}

// close ticks a closable node.
func (g *Planning) close(node int) {
	g.pane.Nodes.edit(g.pane.shown.target(node), func(d *outline.Draft, nodes []int) ([]int, error) {
		return nil, d.Set(nodes, outline.Status(notation.StatusDone))
	})
}

// owners offers to hand the selected tasks to one of those who have work.
func (g *Planning) owners(node int) (items []kit.MenuItem) {
	p := g.pane
	var people []string
	for _, share := range p.shown.Plan.Load.Shares {
		if share.Person != "" && len(people) < mostInMenu {
			people = append(people, share.Person)
		}
	}
	slices.Sort(people)
	for _, person := range people {
		items = append(items, kit.MenuItem{Label: person, Checked: slices.Contains(p.shown.Plan.Facts[node].People, person), Run: func() {
			p.Nodes.edit(p.Nodes.selected(), setting(outline.People(outline.Only, person)))
		}})
	}
	return append(items, kit.MenuItem{Label: i18n.T("tasks.otherOwner"), Run: func() {
		p.card.open()
		p.card.Edit(peopleField)
	}})
}

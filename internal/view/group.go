package view

import (
	"cmp"
	"slices"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
)

// Grouping is a way to group tasks, by its name on the command line.
type Grouping string

// The groupings. Without one, Tasks groups by state. Timeline groups by branch unless it is by person.
const (
	ByState  Grouping = "state"
	ByPerson Grouping = "person"
	ByBranch Grouping = "branch"
)

// Title is what the window calls it.
func (g Grouping) Title() string {
	switch g {
	case ByPerson:
		return i18n.T("terms.person")
	case ByBranch:
		return i18n.T("tasks.branch")
	}
	return i18n.T("tasks.state")
}

// Groupings are those that a view has for a plan. There is none by person while one worker does it all.
func Groupings(name string, p *plan.Plan) (all []Grouping) {
	hasPeople := p.Tree.Settings.Team > 1 || slices.ContainsFunc(p.Load.Shares, func(s plan.Share) bool { return s.Person != "" })
	switch {
	case name == Tasks && hasPeople:
		return []Grouping{ByState, ByPerson, ByBranch}
	case name == Tasks:
		return []Grouping{ByState, ByBranch}
	case name == Timeline && hasPeople:
		return []Grouping{ByBranch, ByPerson}
	case name == Timeline:
		return []Grouping{ByBranch}
	}
	return nil
}

// group is some stations under a heading.
type group struct {
	title string
	state plan.State // if that is what they share
	order int        // groups are sorted by this, and then by title
	nodes []int
	days  float64
}

// groups gathers stations under their headings.
type groups struct {
	plan  *plan.Plan
	byKey map[groupKey]*group
}

type groupKey struct {
	order int
	name  string
}

func newGroups(p *plan.Plan) *groups { return &groups{p, map[groupKey]*group{}} }

// add counts a share of a station's days. title is asked once for each group.
func (gs *groups) add(key groupKey, title func() string, node int, share float64) *group {
	g := gs.byKey[key]
	if g == nil {
		g = &group{title: title(), order: key.order}
		gs.byKey[key] = g
	}
	g.nodes, g.days = append(g.nodes, node), g.days+share*gs.plan.Facts[node].DaysLeft
	return g
}

func (gs *groups) addByState(node int) {
	state := gs.plan.Facts[node].State
	gs.add(groupKey{order: int(state)}, func() string { return phrase.StateName(state) }, node, 1).state = state
}

// mostListedPeople is the largest team whose task is listed under each of them.
const mostListedPeople = 6

func (gs *groups) addByPeople(node int, people []string) {
	switch {
	case len(people) == 0:
		gs.add(groupKey{order: 1}, func() string { return i18n.T("diagram.unassigned") }, node, 1)
	case len(people) > mostListedPeople:
		team := names(people)
		gs.add(groupKey{name: team}, func() string { return team }, node, 1)
	default:
		for _, person := range people {
			gs.add(groupKey{name: person}, func() string { return person }, node, 1/float64(len(people)))
		}
	}
}

// addByBranch puts a station under its ancestor on a level, or under its parent if that is higher.
func (gs *groups) addByBranch(node int, excerpt *layout.Excerpt, level int, latest *int) {
	nodes := gs.plan.Tree.Nodes
	if *latest == None || node >= nodes[*latest].End || excerpt.Level(*latest) != level {
		*latest = node
		for nodes[*latest].Parent != None && excerpt.Level(*latest) > 1 && (*latest == node || excerpt.Level(*latest) > level) {
			*latest = nodes[*latest].Parent
		}
	}
	gs.add(groupKey{order: *latest}, func() string { return nodes[*latest].Label }, node, 1)
}

func (gs *groups) sorted() (list []*group) {
	for _, g := range gs.byKey {
		list = append(list, g)
	}
	slices.SortFunc(list, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(strings.ToLower(a.title), strings.ToLower(b.title)), cmp.Compare(a.title, b.title))
	})
	return list
}

// names lists the first few of some people.
func names(people []string) string {
	if len(people) > mostListedPeople {
		return strings.Join(people[:mostListedPeople], ", ") + ", …"
	}
	return strings.Join(people, ", ")
}

package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/change"
	"werkbaum/internal/export"
	"werkbaum/internal/forecast"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
)

const (
	mostItems  = 8
	mostPeople = 20
	mostInLine = 3 // tasks of one person, or alternatives of one choice
	mostRunes  = 160
)

// Section is a list under a heading.
type Section struct {
	Title string
	Items []Item
	// Count includes the items that were cut.
	Count int
	Alarm bool

	// A section of changes has a group, and counts nodes as the window does, those within a branch too.
	group phrase.Group
	nodes int
}

// Item is a node or a person, and what is to be said of it.
type Item struct {
	Label, Note string
	URL         string // http or https, or empty
}

// More says how many items were cut, if any were.
func (s Section) More() string { return more(s.Count - len(s.Items)) }

func more(count int) string {
	if count <= 0 {
		return ""
	}
	return i18n.T("status.more", "Number", count)
}

// add asks for an item only if it is shown.
func (s *Section) add(item func() Item) {
	if s.Count++; s.Count <= mostItems {
		s.Items = append(s.Items, item())
	}
}

func oneLine(text string) string { return plain.OneLine(plain.Shorten(text, mostRunes)) }

func itemOf(node *notation.Node, notes ...string) Item {
	return Item{Label: oneLine(node.Label), URL: export.WebLink(node.URL), Note: joined(" · ", notes...)}
}

func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// place names a node's parent, without which a label such as "Design" says little.
func place(tree *notation.Tree, node int) string {
	if parent := tree.Nodes[node].Parent; parent != notation.None && (len(tree.Roots) > 1 || tree.Nodes[parent].Depth > 0) {
		return i18n.T("status.in", "Parent", oneLine(tree.Nodes[parent].Label))
	}
	return ""
}

func (r *Report) people(node int) string {
	return oneLine(strings.Join(r.plan.Facts[node].People, ", "))
}

// changes lists what was finished, started, added and dropped. A branch that came or went as a whole is one item.
func changes(d *change.Difference) []Section {
	sections := make([]Section, phrase.Dropped+1)
	for group := range phrase.Dropped + 1 {
		sections[group] = Section{Title: group.Title(), group: group}
	}
	for _, c := range d.Changes {
		tree, node, other := d.After, c.Node, d.Pairs.Before
		if c.Kind == change.Removed {
			tree, node, other = d.Before, c.OldNode, d.Pairs.After
		}
		n, group := &tree.Nodes[node], phrase.GroupOf(d, c)
		cameOrWent := c.Kind == change.Added || c.Kind == change.Removed
		item := func() Item {
			below := 0
			for i := node + 1; cameOrWent && i < n.End; i++ {
				if other(i) != notation.None {
					i = tree.Nodes[i].End - 1
				} else {
					below++
				}
			}
			return itemOf(n, more(below), place(tree, node))
		}
		withParent := cameOrWent && n.Parent != notation.None && other(n.Parent) == notation.None
		groups := []phrase.Group{group}
		// Work that was written down only when it was under way has moved the progress too.
		switch isNewTask := c.Kind == change.Added && len(n.Children) == 0; {
		case group > phrase.Dropped, cameOrWent && n.Status == notation.StatusDiscarded: // it never was work
			continue
		case isNewTask && n.Status.Finished():
			groups = append(groups, phrase.Finished)
		case isNewTask && n.Status.Started():
			groups = append(groups, phrase.Started)
		}
		for _, listed := range groups {
			if sections[listed].nodes++; listed != group || !withParent {
				sections[listed].add(item)
			}
		}
	}
	return sections
}

// late puts first the tasks that miss their day by most.
func (r *Report) late() Section {
	s, facts := Section{Title: i18n.T("filter.late"), Alarm: true}, r.plan.Facts
	tasks := slices.DeleteFunc(slices.Clone(r.forecast.Tasks), func(t forecast.Task) bool { return !t.Late })
	slices.SortStableFunc(tasks, func(a, b forecast.Task) int { return cmp.Compare(b.End-facts[b.Node].Due, a.End-facts[a.Node].Due) })
	for _, task := range tasks {
		s.add(func() Item {
			dates := i18n.T("status.dueEnds", "Due", r.date(facts[task.Node].Due), "End", r.date(task.End))
			return itemOf(&r.plan.Tree.Nodes[task.Node], dates, r.people(task.Node))
		})
	}
	return s
}

// risky lists the open work that is marked as a high risk.
func (r *Report) risky() Section {
	s := Section{Title: i18n.T("status.risky")}
	for i := range r.plan.Facts {
		if node, facts := &r.plan.Tree.Nodes[i], &r.plan.Facts[i]; facts.Needed && facts.OpenTasks > 0 && node.Status == notation.StatusHighRisk {
			s.add(func() Item {
				critical := ""
				if slices.ContainsFunc(r.forecast.Within(i), func(t forecast.Task) bool { return t.Critical }) {
					critical = i18n.T("timeline.critical")
				}
				return itemOf(node, place(r.plan.Tree, i), r.people(i), critical)
			})
		}
	}
	return s
}

func (r *Report) waiting() Section {
	s := Section{Title: i18n.T("state.waiting")}
	for _, task := range r.forecast.Tasks {
		if r.plan.Facts[task.Node].State == plan.StateWaiting {
			s.add(func() Item {
				cause := i18n.T("status.waitsFor", "Labels", oneLine(phrase.WaitsFor(r.plan, task.Node)))
				return itemOf(&r.plan.Tree.Nodes[task.Node], cause, r.people(task.Node))
			})
		}
	}
	return s
}

// choices lists those with several alternatives left, of which none has been begun.
func (r *Report) choices() Section {
	s, nodes := Section{Title: i18n.T("status.choices")}, r.plan.Tree.Nodes
	for i := range nodes {
		if facts := &r.plan.Facts[i]; !facts.Needed || facts.OpenTasks == 0 || !facts.Gate.IsChoice() {
			continue
		}
		open := slices.DeleteFunc(slices.Clone(nodes[i].Children), func(child int) bool { return !r.plan.IsAlternative(child) })
		if len(open) < 2 || slices.ContainsFunc(open, r.isBegun) {
			continue
		}
		s.add(func() Item {
			at := max(slices.IndexFunc(open, func(child int) bool { return r.plan.Facts[child].Needed }), 0)
			counted := i18n.T("status.counted", "Label", oneLine(nodes[open[at]].Label))
			return itemOf(&nodes[i], counted+" / "+r.labels(slices.Delete(open, at, at+1), " / "))
		})
	}
	return s
}

func (r *Report) isBegun(node int) bool {
	work := r.plan.Facts[node].Work
	return r.plan.Tree.Nodes[node].Status.Realised() || work.OpenTasks < work.Tasks
}

func (r *Report) labels(nodes []int, separator string) string {
	var labels []string
	for _, node := range nodes[:min(len(nodes), mostInLine)] {
		labels = append(labels, oneLine(r.plan.Tree.Nodes[node].Label))
	}
	return joined(separator, append(labels, more(len(nodes)-mostInLine))...)
}

// next lists each person's tasks as the forecast takes them up. An unassigned
// task stays nobody's, whoever the forecast has found for it.
func (r *Report) next() Section {
	tasksOf := map[string][]int{}
	for _, task := range slices.SortedStableFunc(slices.Values(r.forecast.Tasks), func(a, b forecast.Task) int { return cmp.Compare(a.From, b.From) }) {
		people := r.plan.Facts[task.Node].People
		if len(people) == 0 {
			people = []string{""}
		}
		for _, person := range people {
			tasksOf[person] = append(tasksOf[person], task.Node)
		}
	}
	s, shares := Section{Title: i18n.T("status.next")}, r.plan.Load.Shares
	if len(tasksOf) == 1 && tasksOf[""] != nil { // the plan names nobody
		for _, node := range tasksOf[""] {
			s.add(func() Item { return itemOf(&r.plan.Tree.Nodes[node], place(r.plan.Tree, node)) })
		}
		return s
	}
	s.Count = len(shares)
	for _, share := range shares[:min(len(shares), mostPeople)] {
		name := cmp.Or(oneLine(share.Person), i18n.T("diagram.unassigned"))
		s.Items = append(s.Items, Item{Label: name + " (" + phrase.Days(share.Days) + ")", Note: r.labels(tasksOf[share.Person], " · ")})
	}
	return s
}

// branches stands in for the diagram where there can be no picture.
func (r *Report) branches() Section {
	s, tree := Section{Title: i18n.T("status.openWork")}, r.plan.Tree
	top := tree.Roots
	if len(top) == 1 {
		top = tree.Nodes[top[0]].Children
	}
	for _, node := range top {
		if facts := &r.plan.Facts[node]; facts.Needed && facts.OpenTasks > 0 {
			s.add(func() Item { return itemOf(&tree.Nodes[node], phrase.Progress(facts.Work)) })
		}
	}
	return s
}

// Heading is the title, with the count where the list is cut.
func (s Section) Heading() string {
	if s.Count > len(s.Items) {
		return s.Title + " (" + strconv.Itoa(s.Count) + ")"
	}
	return s.Title
}

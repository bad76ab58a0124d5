package webpage

import (
	"fmt"
	"slices"
	"strings"

	"werkbaum/internal/export"
	"werkbaum/internal/handout"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
)

// item is a node in the list. The list is flat, so that no depth of a plan overflows the template's stack.
type item struct {
	Label, Facts, Link, Description string
	Box                             string // its place in the picture, if it has one
	Folded                          bool   // the picture hides what is below it
	Opens                           bool   // the list of its children follows
	Closes                          int    // how many lists end after it
}

// items lists what the filter and the depth leave, whatever is folded.
func items(h handout.Handout) (list []item) {
	p, options := h.Picture.Plan, h.Picture.Options.Options
	excerpt, level := options.Excerpt(p, nil), 1
	for i := range p.Tree.Nodes {
		shown := h.Picture.Showing(i)
		if !excerpt.Has(i) || options.Depth > 0 && excerpt.Level(i) > options.Depth ||
			p.Facts[i].Discarded && !options.ShowDiscarded && h.Picture.StandIn(i) == notation.None {
			continue
		}
		if len(list) > 0 {
			last := &list[len(list)-1]
			last.Opens, last.Closes = excerpt.Level(i) > level, max(level-excerpt.Level(i), 0)
		}
		node := &p.Tree.Nodes[i]
		next := item{Label: node.Label, Facts: facts(p, i), Link: export.WebLink(node.URL), Description: plain.Reflow(node.Description)}
		if shown != notation.None {
			box := h.Place.Rect(h.Picture.Nodes[shown].Box)
			next.Box, next.Folded = fmt.Sprintf("%.0f %.0f %.0f %.0f", box.Min.X, box.Min.Y, box.Max.X, box.Max.Y), h.Picture.Nodes[shown].Hidden > 0
		}
		list, level = append(list, next), excerpt.Level(i)
	}
	if len(list) > 0 {
		list[len(list)-1].Closes = level - 1
	}
	return list
}

// facts says in words what the diagram says by marks.
func facts(p *plan.Plan, i int) string {
	node := &p.Tree.Nodes[i]
	var words []string
	if node.Status != notation.StatusNone {
		words = append(words, phrase.StatusName(node.Status))
	}
	switch {
	case node.Sign == notation.SignOptional:
		words = append(words, i18n.T("editor.legend.optional"))
	case node.Sign.Gate() == notation.GateOne:
		words = append(words, i18n.T("editor.legend.exactly_one"))
	case node.Sign.Gate().IsChoice():
		words = append(words, i18n.T("editor.legend.any_of"))
	}
	if node.Size != notation.SizeNone {
		words = append(words, node.Size.String())
	}
	words = append(words, strings.Join(node.People, ", "))
	if due := node.Schedule().Due; !due.IsZero() {
		words = append(words, i18n.T("tasks.due")+" "+phrase.Date(due, 0))
	}
	if state := p.Facts[i].State; state != plan.StateNone {
		words = append(words, phrase.StateName(state))
	}
	var needed []string
	for at, target := range node.Targets {
		name := "#" + node.Deps[at]
		if target != notation.None {
			name = p.Tree.Nodes[target].Label
		}
		needed = append(needed, plain.Shorten(name, 80))
	}
	if len(needed) > 0 {
		words = append(words, i18n.T("editor.legend.dependencies")+": "+strings.Join(needed, ", "))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " · ")
}

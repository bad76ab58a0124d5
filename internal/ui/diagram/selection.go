package diagram

import (
	"slices"

	"werkbaum/internal/filter"
	"werkbaum/internal/notation"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// selection knows which nodes of the shown picture stand out, and why.
type selection struct {
	view.Highlights
	shown   *picture
	current int // the caret's plan node, which may be hidden in a fold
	repaint func()

	pointedPart *view.Part
	inMenu      int // the plan node whose menu was opened last; none once it has changed
}

func newSelection(shown *picture, repaint func()) *selection {
	return &selection{Highlights: view.Highlights{Selected: none, Pointed: none}, shown: shown, current: none, inMenu: none, repaint: repaint}
}

// show moves the selection to the next picture.
func (s *selection) show(next *picture) {
	wasPointing := s.Pointed != none || s.pointedPart != nil
	s.inMenu = next.since.unchanged(s.inMenu)
	var marked []int
	for _, shown := range s.Marked {
		marked = append(marked, next.Showing(next.since.follow(s.shown.Nodes[shown].Index)))
	}
	s.shown, s.Highlights = next, view.Highlights{Selected: none, Pointed: none}
	if s.pointedPart = nil; wasPointing {
		kit.HideTooltip()
	}
	s.followCaret()
	s.markGlows()
	if slices.Contains(marked, s.Selected) { // else the caret has gone elsewhere
		s.mark(marked)
	}
}

// followCaret selects the caret's node, and reports whether that is another one.
func (s *selection) followCaret() bool {
	was := s.current
	s.current, _ = s.shown.Plan.Tree.NodeAt(s.shown.edition.caretLine)
	if s.Selected == none || s.shown.Nodes[s.Selected].Index != s.current {
		s.set(&s.Selected, s.shown.StandIn(s.current))
	}
	return s.current != was
}

func (s *selection) set(field *int, shown int) (changed bool) {
	if changed = *field != shown; changed {
		*field = shown
		s.repaint()
	}
	return changed
}

// mark selects several shown nodes. One alone needs no mark, since it has the caret.
func (s *selection) mark(shown []int) {
	shown = slices.DeleteFunc(slices.Clone(shown), func(i int) bool { return i == none })
	slices.Sort(shown)
	if shown = slices.Compact(shown); len(shown) < 2 {
		shown = nil
	}
	if !slices.Equal(shown, s.Marked) {
		s.Marked = shown
		s.repaint()
	}
}

func (s *selection) unmark() { s.mark(nil) }

// all lists the selected shown nodes, in order.
func (s *selection) all() []int {
	if len(s.Marked) > 0 || s.Selected == none {
		return s.Marked
	}
	return []int{s.Selected}
}

func (s *selection) has(shown int) bool { return slices.Contains(s.all(), shown) }

// nodes lists the selected plan nodes in text order, each once.
func (s *selection) nodes() (nodes []int) {
	for _, shown := range s.all() {
		nodes = append(nodes, s.shown.Nodes[shown].Index)
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

// allHave reports whether any node is selected, and all of them pass a test.
func (s *selection) allHave(test func(*notation.Node) bool) bool {
	nodes := s.nodes()
	if len(nodes) == 0 && s.current != none {
		nodes = []int{s.current}
	}
	return len(nodes) > 0 && !slices.ContainsFunc(nodes, func(node int) bool { return !test(&s.shown.Plan.Tree.Nodes[node]) })
}

func (s *selection) caretIsOnMatch() bool {
	return s.Selected != none && slices.Contains(s.shown.edition.found, s.shown.edition.caretLine)
}

// markGlows gathers the reasons for which each shown node stands out, and reports whether they have changed.
func (s *selection) markGlows() bool {
	shown := s.shown
	glows := make([]view.Glow, len(shown.Nodes))
	mark := func(node int, glow view.Glow) {
		if node < len(shown.Plan.Facts) && shown.StandIn(node) != none {
			glows[shown.StandIn(node)] |= glow
		}
	}
	for _, node := range shown.focused {
		mark(node, view.GlowFocus)
	}
	for _, node := range shown.edition.fresh {
		mark(node, view.GlowFresh)
	}
	for _, node := range shown.edition.differing {
		mark(node, view.GlowTicket)
	}
	for _, line := range shown.edition.found {
		node, _ := shown.Plan.Tree.NodeAt(line)
		mark(node, view.GlowFound)
	}
	for _, line := range shown.edition.arrived {
		node, _ := shown.Plan.Tree.NodeAt(line)
		mark(node, view.GlowArrived)
	}
	// A person or a state can be seen on the node. What a search found cannot.
	if slices.ContainsFunc(shown.Options.Filter, func(t filter.Term) bool { return t.Kind == filter.Search && !t.Not }) {
		for i := range shown.Nodes {
			if shown.Nodes[i].Match {
				glows[i] |= view.GlowFound
			}
		}
	}
	if slices.Equal(glows, s.Glows) {
		return false
	}
	s.Glows = glows
	s.repaint()
	return true
}

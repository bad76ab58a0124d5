package diagram

import (
	"slices"

	"werkbaum/internal/export"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plan"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// Section is what a part of the card is written with. A part that has nothing
// to say about this node writes nothing; any other starts with Gap.
type Section struct {
	*card.Page
	Plan     *plan.Plan
	Node     int  // the plan node that the card tells of
	Editable bool // false while the window only views the document

	pane   *Pane
	target target // the node, or all that are selected
}

// sections is the table of the card's parts, from the top down.
func (p *Pane) sections() []func(*Section) {
	return slices.Concat(
		[]func(*Section){writeTitle, writeWhatIf, writeDescription},
		p.moreSections,
		[]func(*Section){writeFields, writeWork, writeDependencies, writeFacts},
	)
}

// AddSection adds a part for what the pane knows nothing of. It stands above the fields, so a small window shows it too.
func (p *Pane) AddSection(write func(*Section)) { p.moreSections = append(p.moreSections, write) }

// RefreshCard writes an open card anew, for when a section has news.
func (p *Pane) RefreshCard() { p.card.update() }

func (p *Pane) writeCard(page *card.Page) {
	s := &Section{Page: page, Plan: p.shown.Plan, Node: p.selection.current, Editable: p.canEdit(), pane: p}
	for _, label := range []string{i18n.T("card.keywords"), i18n.T("card.people"), i18n.T("diagram.neededBy"), i18n.T("diagram.status")} {
		page.Indent = min(page.Width*0.4, max(page.Indent, typeset.Width(label, sheet.SmallFont)+4))
	}
	if s.target = p.shown.target(p.selection.nodes()...); len(s.target.nodes) > 1 {
		writeSeveral(s)
		return
	}
	s.target = p.shown.target(s.Node)
	for _, write := range p.sections() {
		write(s)
	}
}

// Source is what the text says of the card's node.
func (s *Section) Source() *notation.Node { return &s.Plan.Tree.Nodes[s.Node] }

// Edit changes the text as one undo step, or tells the user why not. The
// function is given the card's node as it is numbered in the draft.
func (s *Section) Edit(do func(d *outline.Draft, node int) error) {
	s.pane.Nodes.edit(s.target, func(d *outline.Draft, nodes []int) ([]int, error) { return nil, do(d, nodes[0]) })
}

// OpenLink opens an address, if it is an http or https one.
func (s *Section) OpenLink(address string) {
	if export.WebLink(address) != "" {
		s.pane.OnOpenLink(address)
	}
}

// NodeEntry is a row for another plan node, with the colour of its status. A click goes there.
func (s *Section) NodeEntry(node int) card.Entry {
	swatch := layout.Colors(kit.Dark()).Status(s.Plan.Facts[node].Effective)
	return card.Entry{
		Text: s.Plan.Tree.Nodes[node].Label, Tone: kit.Accent, Dot: swatch.Fill, Rim: swatch.Ink,
		Run: func() { s.pane.Select.visitNode(node) },
	}
}

// Nodes lists plan nodes beside a label, unless there are none.
func (s *Section) Nodes(label string, nodes []int) {
	if len(nodes) > 0 {
		s.Label(label)
	}
	for _, node := range nodes[:min(len(nodes), mostListed)] {
		s.Entry(s.NodeEntry(node))
	}
	s.writeRest(len(nodes))
}

func (s *Section) writeRest(all int) {
	if all > mostListed {
		s.Entry(card.Entry{Text: i18n.N("diagram.more", all-mostListed), Tone: kit.Muted})
	}
}

// editable gives a field its Write, unless the document is only viewed.
func (s *Section) editable(f card.Field, read func(typed string) (draftEdit, error)) card.Field {
	if own := s.target; s.Editable {
		f.Write = s.pane.editor.writer(&own, read)
	}
	return f
}

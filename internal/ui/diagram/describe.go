package diagram

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/report"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

const sectionGap = 9

// describe writes a plan node's card.
func (v *View) describe(index int, width float32) *page {
	p, colors := &page{width: width}, kit.Colors()
	whole := v.shown.Plan
	node := &whole.Tree.Nodes[index]
	const closeButton = 24
	p.paragraph(clip(node.Label, 400), titleFont, colors.Text, width-closeButton)
	p.paragraph(whereabouts(node), smallFont, colors.Muted, width)
	p.y += sectionGap
	v.writeLenses(p, index)
	if node.Description != "" {
		for paragraph := range strings.SplitSeq(clip(node.Description, 6000), "\n\n") {
			p.y += sectionGap
			p.paragraph(reflow(paragraph), bodyFont, colors.Text, width)
		}
	}
	p.y += sectionGap
	for _, fact := range factsOf(whole, index) {
		p.paragraph(fact.text, smallFont, fact.tone.Color(), width)
	}
	v.writeNodes(p, i18n.T("diagram.needs"), slices.DeleteFunc(slices.Clone(node.Targets), func(t int) bool { return t == none }))
	v.writeNodes(p, i18n.T("diagram.neededBy"), dependants(whole.Tree, index))
	if isWebLink(node.URL) {
		p.y += sectionGap
		p.row(node.URL, 0, colors.Accent, func() { v.OnOpenLink(node.URL) })
	}
	return p
}

func whereabouts(node *notation.Node) string {
	if node.ID == "" {
		return i18n.T("diagram.line", "Line", node.Line)
	}
	return i18n.T("diagram.idAndLine", "ID", clip(node.ID, 100), "Line", node.Line)
}

func (v *View) writeLenses(p *page, index int) {
	colors := layout.Colors(kit.Dark())
	for _, lens := range lensesOf(v.shown.Plan, index) {
		swatch := layout.Swatch{Fill: colors.Pill, Border: kit.Colors().Border}
		if lens.Kind == layout.StatusLens {
			swatch = colors.Status(lens.Status)
		}
		p.chip(LensName(lens), swatch.Fill, swatch.Border, func() { v.toggleLens(lens) })
	}
	p.endChips()
}

// writeNodes lists plan nodes, each with a dot in the colour of its status.
func (v *View) writeNodes(p *page, heading string, nodes []int) {
	if len(nodes) == 0 {
		return
	}
	colors, picture := kit.Colors(), v.shown
	p.y += sectionGap
	p.paragraph(heading, scene.Font{Face: scene.Bold, Size: kit.SmallSize}, colors.Muted, p.width)
	for _, node := range nodes[:min(len(nodes), mostListed)] {
		swatch := layout.Colors(kit.Dark()).Status(picture.Plan.Facts[node].Effective)
		dot := p.box(scene.XYWH(2, p.y+6, 10, 10), 3, swatch.Fill)
		dot.StrokeColor, dot.StrokeWidth = swatch.Ink, 1
		p.row(picture.Plan.Tree.Nodes[node].Label, 18, colors.Accent, func() { v.visit(node) })
	}
	if rest := len(nodes) - mostListed; rest > 0 {
		p.paragraph(i18n.N("diagram.more", rest), smallFont, colors.Muted, p.width)
	}
}

func dependants(tree *notation.Tree, target int) (nodes []int) {
	if tree.Nodes[target].ID == "" {
		return nil
	}
	for i := range tree.Nodes {
		if slices.Contains(tree.Nodes[i].Targets, target) {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

// fact is a sentence about a node.
type fact struct {
	text string
	tone kit.Tone
}

// factsOf says in words what the node's marks say.
func factsOf(p *plan.Plan, index int) []fact {
	node, facts := &p.Tree.Nodes[index], &p.Facts[index]
	list := []fact{pathFact(node, facts), {i18n.T("diagram.writtenSize", "Size", facts.Size), kit.Muted}}
	if facts.Assumed {
		list[1].text = i18n.T("diagram.assumedSize", "Size", facts.Size)
	}
	add := func(holds bool, text string, tone kit.Tone) {
		if holds {
			list = append(list, fact{text, tone})
		}
	}
	add(node.Sign == notation.SignOptional, i18n.T("diagram.optional"), kit.Muted)
	add(facts.Gate == notation.GateAny, i18n.T("diagram.anyOf"), kit.Muted)
	add(facts.Gate == notation.GateOne, i18n.T("diagram.exactlyOne"), kit.Muted)
	add(p.HasWorkBelow(index), i18n.T("diagram.progress", "Percent", facts.Percent()), kit.Muted)
	add(facts.Effective != node.Status, i18n.T("diagram.heldBack", "Status", report.StatusName(node.Status)), kit.Warning)
	add(facts.SizeConflict, i18n.T("diagram.sizeConflict"), kit.Warning)
	add(facts.NeedsBreakdown, i18n.T("diagram.breakDown"), kit.Warning)
	if unknown := slices.Index(node.Targets, none); unknown >= 0 {
		list = append(list, fact{i18n.T("diagram.unknownDependency", "ID", clip(node.Deps[unknown], 100)), kit.Warning})
	}
	return list
}

func pathFact(node *notation.Node, facts *plan.Facts) fact {
	switch {
	case facts.Station:
		return fact{i18n.T("diagram.isStation"), kit.Accent}
	case facts.Needed:
		return fact{i18n.T("diagram.isNeeded"), kit.Muted}
	case node.Status.Finished():
		return fact{i18n.T("diagram.isExtra"), kit.Muted}
	}
	return fact{i18n.T("diagram.isNotNeeded"), kit.Muted}
}

var listItem = regexp.MustCompile(`^([-*+•]|\d+[.)]) `)

// reflow joins the lines of a paragraph, which were broken for the text pane.
// The items of a list keep their own lines.
func reflow(paragraph string) string {
	var text strings.Builder
	for line := range strings.SplitSeq(paragraph, "\n") {
		switch {
		case text.Len() == 0:
		case listItem.MatchString(line):
			text.WriteByte('\n')
		default:
			text.WriteByte(' ')
		}
		text.WriteString(line)
	}
	return text.String()
}

// clip shortens what is too long to read on a card. The text has all of it.
func clip(text string, mostBytes int) string {
	if len(text) <= mostBytes {
		return text
	}
	return strings.ToValidUTF8(text[:mostBytes], "") + "…"
}

func isWebLink(address string) bool {
	link, err := url.Parse(address)
	return err == nil && link.Host != "" && (link.Scheme == "http" || link.Scheme == "https")
}

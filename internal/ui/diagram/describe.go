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
	"werkbaum/internal/ui/sheet"
)

const sectionGap = 9

// mostListed bounds the names and dependencies that a card or a menu lists.
const mostListed = 24

// describe writes a plan node's card.
func (v *Pane) describe(index int, width float32) *sheet.Page {
	p, colors := &sheet.Page{Width: width}, kit.Colors()
	whole := v.shown.Plan
	node := &whole.Tree.Nodes[index]
	const closeButton = 24
	p.Width -= closeButton
	p.Paragraph(clip(node.Label, 400), sheet.TitleFont, colors.Text)
	p.Width = width
	p.Paragraph(whereabouts(node), sheet.SmallFont, colors.Muted)
	if node.Description != "" {
		for paragraph := range strings.SplitSeq(clip(node.Description, 6000), "\n\n") {
			p.Y += sectionGap
			p.Paragraph(reflow(paragraph), sheet.BodyFont, colors.Text)
		}
	}
	p.Y += sectionGap
	for _, fact := range factsOf(whole, index) {
		p.Paragraph(fact.text, sheet.SmallFont, fact.tone.Color())
	}
	v.writeNodes(p, i18n.T("diagram.needs"), slices.DeleteFunc(slices.Clone(node.Targets), func(t int) bool { return t == none }))
	v.writeNodes(p, i18n.T("diagram.neededBy"), dependants(whole.Tree, index))
	if isWebLink(node.URL) {
		p.Y += sectionGap
		p.Row(node.URL, 0, colors.Accent, func() { v.OnOpenLink(node.URL) })
	}
	return p
}

func whereabouts(node *notation.Node) string {
	if node.ID == "" {
		return i18n.T("diagram.line", "Line", node.Line)
	}
	return i18n.T("diagram.idAndLine", "ID", clip(node.ID, 100), "Line", node.Line)
}

// writeNodes lists plan nodes, each with a dot in the colour of its status.
func (v *Pane) writeNodes(p *sheet.Page, heading string, nodes []int) {
	if len(nodes) == 0 {
		return
	}
	colors, picture := kit.Colors(), v.shown
	p.Y += sectionGap
	p.Paragraph(heading, scene.Font{Face: scene.Bold, Size: kit.SmallSize}, colors.Muted)
	for _, node := range nodes[:min(len(nodes), mostListed)] {
		swatch := layout.Colors(kit.Dark()).Status(picture.Plan.Facts[node].Effective)
		dot := p.Box(scene.XYWH(2, p.Y+6, 10, 10), 3, swatch.Fill)
		dot.StrokeColor, dot.StrokeWidth = swatch.Ink, 1
		p.Row(picture.Plan.Tree.Nodes[node].Label, 18, colors.Accent, func() { v.visitNode(node) })
	}
	if rest := len(nodes) - mostListed; rest > 0 {
		p.Paragraph(i18n.N("diagram.more", rest), sheet.SmallFont, colors.Muted)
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

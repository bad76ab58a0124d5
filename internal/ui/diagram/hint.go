package diagram

import (
	"strings"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/plain"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/wording"
)

// arrangeHint says, while there is no node to show, why not and what to do.
func (p *Pane) arrangeHint() {
	// A page says for itself why it has no rows, unless the plan is empty.
	needed := len(p.shown.Nodes) == 0 && (!p.shown.Page || len(p.shown.Plan.Facts) == 0)
	kit.SetVisible(p.hint, needed && p.shown.edition.document == p.builder.document)
	if !p.hint.Visible() {
		return
	}
	room, colors := p.viewport.room(), kit.Colors()
	page := &sheet.Page{Width: min(340, room.Width()-4*inset)}
	write := func(heading, advice string) {
		page.Paragraph(heading, scene.Font{Face: scene.Bold, Size: kit.TitleSize}, colors.Text)
		page.Y += 4
		page.Paragraph(advice, sheet.BodyFont, colors.Muted)
	}
	switch tree := p.shown.Plan.Tree; {
	case tree.CheckTree() != nil:
		write(i18n.T("text.noTreeTitle"), wording.NoTree(tree.SeparatorLine))
	case p.shown.Options.Narrows():
		write(i18n.T("diagram.noMatch"), i18n.T("filter.noMatchAdvice"))
	case len(p.shown.Plan.Facts) > 0:
		write(i18n.T("diagram.allDiscarded"), i18n.T("diagram.allDiscardedAdvice"))
	case !p.editor.allowed:
		write(i18n.T("diagram.empty"), i18n.T("diagram.emptyAdvice"))
	default:
		write(i18n.T("diagram.start"), i18n.T("diagram.startAdvice"))
		p.writeSample(page)
	}
	p.hint.Set(page)
	at := fyne.NewPos(float32(int(room.Center().X-page.Width/2)), float32(int(room.Min.Y+max(0, room.Height()-page.Y)*0.4)))
	kit.Place(p.hint, at, fyne.NewSize(page.Width, page.Y))
}

func (p *Pane) writeSample(page *sheet.Page) {
	const padding, lineHeight = 12, 20
	colors, sample := kit.Colors(), i18n.T("diagram.sample")
	lines := strings.Split(strings.TrimSpace(sample), "\n")
	page.Y += padding
	page.Box(scene.XYWH(0, page.Y, page.Width, float32(len(lines))*lineHeight+2*padding), 8, colors.Chrome)
	page.Y += padding
	for _, line := range lines {
		page.Text(sheet.Ellipsis(line, page.Width-2*padding, sheet.CodeFont), sheet.CodeFont, colors.Text, scene.XYWH(padding, page.Y, 0, lineHeight))
		page.Y += lineHeight
	}
	page.Y += 2 * padding
	text := p.shown.edition.text
	page.Chip(i18n.T("diagram.useSample"), colors.Selection, colors.Accent, func() {
		p.OnEdit(Edit{Base: text, Edits: []plain.Edit{{Text: sample}}, Caret: len(strings.TrimSpace(sample)), Typing: true})
	})
	page.Chip(i18n.T("card.firstNode"), colors.Selection, colors.Accent, p.Labels.AddSibling)
	page.EndChips()
}

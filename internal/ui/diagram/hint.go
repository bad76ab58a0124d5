package diagram

import (
	"strings"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/plain"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

// arrangeHint says, while there is no node to show, why not and what to do.
func (v *View) arrangeHint() {
	kit.SetVisible(v.hint, len(v.shown.Nodes) == 0 && v.shown.document == v.document)
	if !v.hint.Visible() {
		return
	}
	room, colors := v.room(), kit.Colors()
	p := &page{width: min(340, room.Width()-4*inset)}
	write := func(heading, advice string) {
		p.paragraph(heading, scene.Font{Face: scene.Bold, Size: kit.TitleSize}, colors.Text, p.width)
		p.y += 4
		p.paragraph(advice, bodyFont, colors.Muted, p.width)
	}
	switch {
	case v.shown.Options().Lens.Active():
		write(i18n.T("diagram.noMatch"), i18n.T("diagram.noMatchAdvice"))
	case len(v.shown.Plan.Facts) > 0:
		write(i18n.T("diagram.allDiscarded"), i18n.T("diagram.allDiscardedAdvice"))
	case !v.editable:
		write(i18n.T("diagram.empty"), i18n.T("diagram.emptyAdvice"))
	default:
		write(i18n.T("diagram.start"), i18n.T("diagram.startAdvice"))
		v.writeSample(p)
	}
	v.hint.set(p)
	at := fyne.NewPos(float32(int(room.Center().X-p.width/2)), float32(int(room.Min.Y+max(0, room.Height()-p.y)*0.4)))
	kit.Place(v.hint, at, fyne.NewSize(p.width, p.y))
}

func (v *View) writeSample(p *page) {
	const padding, lineHeight = 12, 20
	colors, sample := kit.Colors(), i18n.T("diagram.sample")
	lines := strings.Split(strings.TrimSpace(sample), "\n")
	p.y += padding
	p.box(scene.XYWH(0, p.y, p.width, float32(len(lines))*lineHeight+2*padding), 8, colors.Chrome)
	p.y += padding
	for _, line := range lines {
		p.text(ellipsis(line, p.width-2*padding, codeFont), codeFont, colors.Text, scene.XYWH(padding, p.y, 0, lineHeight))
		p.y += lineHeight
	}
	p.y += 2 * padding
	text := v.shown.edition.text
	p.chip(i18n.T("diagram.useSample"), colors.Selection, colors.Accent, func() {
		v.OnEdit(Edit{Base: text, Edits: []plain.Edit{{Text: sample}}, Caret: len(strings.TrimSpace(sample)), Typing: true})
	})
	p.endChips()
}

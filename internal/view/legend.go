package view

import (
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// Legend explains the diagram's marks, in as many columns as fit a width.
func Legend(width float32, dark bool) *scene.Scene {
	const entryHeight = 21
	meanings := []string{
		layout.MarkStarted: i18n.T("marks.started"), layout.MarkReady: i18n.T("marks.ready"),
		layout.MarkClosable: i18n.T("marks.closable"), layout.MarkWaiting: i18n.T("marks.waiting"),
		layout.MarkDependency: i18n.T("marks.dependency"), layout.MarkSettledDependency: i18n.T("legend.met"),
		layout.MarkChoice: i18n.T("marks.choice"), layout.MarkOptional: i18n.T("editor.legend.optional"),
		layout.MarkOffPath: i18n.T("marks.offPath"), layout.MarkHeldBack: i18n.T("legend.heldBack"),
		layout.MarkProgress: i18n.T("legend.progress"), layout.MarkSize: i18n.T("editor.legend.size"),
		layout.MarkAssumedSize: i18n.T("legend.assumed"), layout.MarkWarning: i18n.T("marks.warning"),
		layout.MarkBreakDown: i18n.T("marks.breakDown"), layout.MarkFolded: i18n.T("legend.hidden"),
	}[layout.MarkStarted:]
	var widest float32
	for _, meaning := range meanings {
		widest = max(widest, typeset.Width(meaning, smallFont)+layout.SampleWidth+2*cellGap)
	}
	columns := min(max(int((width-pageMargin)/widest), 1), 2)
	rows := (len(meanings) + columns - 1) / columns
	p := page{colors: layout.Colors(dark)}
	for i, meaning := range meanings {
		entry := scene.XYWH(pageMargin+float32(i/rows)*float32(int(widest)), pageMargin+float32(i%rows)*entryHeight, widest, entryHeight)
		layout.DrawSample(&p.Builder, layout.MarkStarted+layout.Mark(i), scene.Point{X: entry.Min.X + layout.SampleWidth/2, Y: entry.Center().Y}, p.colors)
		entry.Min.X += layout.SampleWidth + 8
		p.write(meaning, smallFont, p.colors.Text, entry)
	}
	return p.Scene(scene.XYWH(0, 0, float32(columns)*widest+pageMargin, float32(rows)*entryHeight+2*pageMargin), p.colors.Background)
}

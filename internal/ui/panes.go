package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"werkbaum/internal/layout"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
)

// panes is the text beside the diagram. It arranges the two, keeps them in
// step, and knows which has the keyboard.
type panes struct {
	editor  *editor.Editor
	diagram *diagram.Pane

	canvas   fyne.Canvas
	front    *front
	settings *settings
	onCaret  func(editor.Position)
	matches  []int // the lines that the find bar has found

	split          *kit.Split
	text, legend   *fyne.Container
	picture, marks *fyne.Container // the diagram pane, and its legend
	cover          cover
}

// cover stands over the text and takes its keys while the window is asking what to do.
type cover interface {
	fyne.CanvasObject
	focus()
}

func newPanes(canvas fyne.Canvas, front *front, settings *settings, dialogs *dialogs) *panes {
	p := &panes{editor: editor.New(), diagram: diagram.New(), canvas: canvas, front: front, settings: settings}
	p.editor.OnRefused = dialogs.notices.refuse
	p.editor.OnZoom = settings.stepFontSize
	p.editor.OnCaret = func(at editor.Position) {
		p.onCaret(at)
		p.pointDiagram()
	}
	p.editor.OnMatches = func(lines []int) {
		p.matches = lines
		p.pointDiagram()
	}
	p.diagram.OnSelect = p.editor.GoToLine
	p.diagram.OnView = settings.setView
	p.diagram.OnGoTo = p.goToLine
	p.diagram.OnRefused = dialogs.notices.warn
	p.diagram.OnNotice = dialogs.notices.say
	p.diagram.OnOpenLink = func(address string) { dialogs.report(openLink(address)) }
	return p
}

// build makes what has words in it.
func (p *panes) build(cover cover) {
	p.cover, p.legend = cover, kit.Column(0, kit.Rule(), editor.NewLegend())
	p.text = container.NewStack(kit.Between(0, nil, p.editor, p.legend), cover)
	p.marks = kit.Column(0, kit.Rule(), diagram.NewLegend())
	p.picture = kit.Between(0, nil, p.diagram, p.marks)
	p.split = kit.NewSplit(p.text, p.picture)
	p.split.OnMoved = func() { p.settings.setShare(p.split.Stacked(), p.split.Share) }
	p.editor.Refresh()
	p.diagram.Refresh()
}

func (p *panes) applySettings() {
	s := p.settings
	p.editor.SetFontSize(s.fontSize())
	p.editor.SetWrap(!s.isOn(noWrap))
	p.diagram.SetMinimap(!s.isOn(hideMinimap))
	p.diagram.SetOptions(s.view(), s.layout(), layout.Toggles{
		ShowDiscarded: s.isOn(showDiscarded), HidePath: s.isOn(hidePath),
		HideDependencies: s.isOn(hideDependencies), ShowIDs: s.isOn(showIDs),
	})
	p.arrange()
}

func (p *panes) arrange() {
	s, asking := p.settings, p.front.asking()
	// Stacked, the text pane would be too low for its cover.
	p.split.Stack(s.layout() == layout.Horizontal && !asking)
	p.split.Share = s.share(p.split.Stacked())
	kit.SetVisible(p.text, !s.isOn(hideText) || asking)
	kit.SetVisible(p.diagram, !s.isOn(hideDiagram))
	kit.SetVisible(p.picture, !s.isOn(hideDiagram))
	kit.SetVisible(p.marks, s.isOn(showLegend))
	kit.SetVisible(p.legend, s.isOn(showLegend))
	p.split.Refresh()
}

// toggle hides or shows one pane; the other then shows in any case.
func (p *panes) toggle(hide, other option) {
	p.settings.set(other, false)
	p.settings.toggle(hide)
	p.focusText()
}

// showDocument is for when another document has come to the front.
func (p *panes) showDocument(folds diagram.Memory) {
	p.diagram.Reset(folds)
	p.editor.SetBuffer(p.front.space.Buffer())
}

func (p *panes) showAccess() {
	p.editor.SetReadOnly(p.front.viewing())
	p.diagram.SetEditable(p.front.editable())
}

func (p *panes) showReading() {
	r := p.front.reading
	p.editor.SetPlan(r.text, r.plan.Tree, r.warnings)
	p.diagram.SetPlan(r.plan, r.text.String())
	p.diagram.SetFresh(r.fresh)
	p.pointDiagram()
}

// pointDiagram passes on lines, which mean nothing to the diagram while the text is ahead of it.
func (p *panes) pointDiagram() {
	if p.front.isRead() {
		line := p.editor.Caret().Line
		if p.front.space.Buffer().Adrift() {
			line = 0 // its node is gone, and no other may take the next key
		}
		p.diagram.SetCaret(line)
		p.diagram.SetFound(p.matches)
		p.diagram.SetArrived(p.editor.Arrived())
	}
}

// markArrived marks the nodes of some lines in both panes, as having come from outside.
func (p *panes) markArrived(lines []int) {
	if len(lines)+len(p.editor.Arrived()) > 0 {
		p.editor.MarkArrived(lines)
		p.pointDiagram()
	}
}

// aimAtSelection makes a command act on the node that the diagram shows as selected.
func (p *panes) aimAtSelection() {
	if p.diagramHasFocus() {
		p.diagram.Select.PutCaretOnSelection()
	}
}

func (p *panes) goToLine(line int) {
	p.editor.GoToLine(line)
	p.showText()
}

package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"werkbaum/internal/layout"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// panes arranges the text, with its legend and the three-way dialog, and the diagram.
type panes struct {
	window *Window
	split  *kit.Split
	text   *fyne.Container
	legend *fyne.Container
}

func newPanes(w *Window) *panes {
	p := &panes{window: w, legend: kit.Column(0, kit.Rule(), editor.NewLegend())}
	p.text = container.NewStack(kit.Between(0, nil, w.editor, p.legend), w.elsewhere)
	p.split = kit.NewSplit(p.text, w.diagram)
	p.split.OnMoved = func() { w.saveShare(p.split) }
	return p
}

func (p *panes) arrange() {
	w := p.window
	asking := w.state.Access == workspace.Asking
	// Stacked, the text pane would be too low for the dialog.
	p.split.Stack(w.layoutKind() == layout.Horizontal && !asking)
	p.split.Share = w.savedShare(p.split.Stacked())
	kit.SetVisible(p.text, !w.isOn(hideText) || asking)
	kit.SetVisible(w.diagram, !w.isOn(hideDiagram))
	kit.SetVisible(p.legend, w.isOn(showLegend))
	p.split.Refresh()
}

// togglePane hides or shows one pane; the other then shows in any case.
func (w *Window) togglePane(hide, other option) {
	w.setOption(other, false)
	w.toggle(hide)
	w.focusText()
}

// showText brings the text pane back if it is hidden, and gives it the keyboard.
func (w *Window) showText() {
	if w.isOn(hideText) {
		w.toggle(hideText)
	}
	w.focusText()
}

// focusText gives the keyboard to the text pane, or to what stands in its place.
func (w *Window) focusText() {
	switch {
	case w.state.Access == workspace.Asking:
		w.elsewhere.focus()
	case w.isOn(hideText):
		kit.Focus(w.diagram)
	default:
		w.editor.Focus()
	}
}

func (w *Window) switchPane() {
	if w.diagramHasFocus() {
		w.showText()
		return
	}
	if w.isOn(hideDiagram) {
		w.toggle(hideDiagram)
	}
	kit.Focus(w.diagram)
}

func (w *Window) diagramHasFocus() bool { return w.frame.Canvas().Focused() == w.diagram }

func (w *Window) regainFocus() {
	if canvas := w.frame.Canvas(); canvas.Overlays().Top() == nil {
		w.focusText()
	} else {
		canvas.FocusNext()
	}
}

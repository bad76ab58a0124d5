package ui

import "werkbaum/internal/ui/kit"

// This file has the part of panes that decides where keys go.

// showText brings the text pane back if it is hidden, and gives it the keyboard.
func (p *panes) showText() {
	if p.settings.isOn(hideText) {
		p.settings.toggle(hideText)
	}
	p.focusText()
}

// focusText gives the keyboard to the text pane, or to what stands in its place.
func (p *panes) focusText() {
	switch {
	case p.front.asking():
		p.cover.focus()
	case p.settings.isOn(hideText):
		kit.Focus(p.diagram)
	default:
		p.editor.Focus()
	}
}

func (p *panes) focusOther() {
	if p.diagramHasFocus() {
		p.showText()
		return
	}
	if p.settings.isOn(hideDiagram) {
		p.settings.toggle(hideDiagram)
	}
	kit.Focus(p.diagram)
}

func (p *panes) diagramHasFocus() bool { return p.diagram.HasFocus() }

func (p *panes) regainFocus() {
	if p.canvas.Overlays().Top() == nil {
		p.focusText()
	} else {
		p.canvas.FocusNext()
	}
}

// passKeys holds keys back until it is known which text they are meant for.
func (p *panes) passKeys() {
	if p.front.switching > 0 || p.front.state.Opening {
		p.editor.Hold()
	} else {
		p.editor.Release(p.front.state.Editable())
	}
}

// inText makes a command first show the text pane and give it the keyboard.
func (p *panes) inText(run func()) func() {
	return func() {
		p.showText()
		run()
	}
}

// either makes a command that acts on the pane that has the keyboard.
func (p *panes) either(inText, inDiagram func()) func() {
	return func() {
		if p.diagramHasFocus() {
			inDiagram()
		} else {
			inText()
		}
	}
}

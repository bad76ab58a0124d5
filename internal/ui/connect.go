package ui

import (
	"net/url"

	"fyne.io/fyne/v2"

	"werkbaum/internal/buffer"
	"werkbaum/internal/ui/diagram"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
)

// This file keeps the text pane and the diagram in step.

func (w *Window) connectEditor() {
	w.editor.OnChord = w.runChord
	w.editor.OnRefused = w.refuse
	w.editor.OnZoom = w.stepFontSize
	w.editor.OnMenu = func(at fyne.Position) { kit.ShowMenu(w.frame.Canvas(), at, w.commands.textMenu()) }
	w.editor.OnCaret = func(at editor.Position) {
		w.strip.showCaret(at)
		w.pointDiagram()
	}
	w.editor.OnMatches = func(lines []int) {
		w.matches = lines
		w.pointDiagram()
	}
}

func (w *Window) connectDiagram() {
	w.diagram.Post = w.relay.deliver
	w.diagram.OnChord = w.runChord
	w.diagram.OnSelect = w.editor.GoToLine
	w.diagram.OnGoTo = w.goToLine
	w.diagram.OnEdit = w.editFromDiagram
	w.diagram.OnRefused = func(message string) { w.strip.say(message, kit.Warning) }
	w.diagram.OnNotice = func(message string) { w.strip.say(message, kit.Accent) }
	w.diagram.OnOpenLink = w.openLink
}

func (w *Window) showReading(r reading) {
	if r.document != w.state.ID {
		return
	}
	w.reading = r
	w.editor.SetPlan(r.text, r.plan.Tree, r.warnings)
	w.diagram.SetPlan(r.plan, r.text.String())
	w.diagram.SetFresh(r.fresh)
	w.pointDiagram()
	w.strip.showWarnings()
	w.bands.show(w.state)
}

// pointDiagram passes on lines, which mean nothing to the diagram while the text is ahead of it.
func (w *Window) pointDiagram() {
	if w.reading.text == w.Workspace.Buffer().Snapshot() {
		w.diagram.SetCaret(w.editor.Caret().Line)
		w.diagram.SetFound(w.matches)
	}
}

func (w *Window) editFromDiagram(edit diagram.Edit) bool {
	text := w.Workspace.Buffer()
	if text.String() != edit.Base {
		return false
	}
	if edit.Caret == diagram.KeepCaret {
		return text.ApplyInPlace(edit.Edits) == nil
	}
	if text.Apply(edit.Edits, buffer.At(edit.Caret)) != nil {
		return false
	}
	w.editor.RevealCaret()
	if edit.Typing {
		w.showText()
	}
	return true
}

func (w *Window) goToLine(line int) {
	w.editor.GoToLine(line)
	w.showText()
}

func (w *Window) openLink(address string) {
	link, err := url.Parse(address)
	if err == nil {
		err = w.App.OpenURL(link)
	}
	w.report(err)
}

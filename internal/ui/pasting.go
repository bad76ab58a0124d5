package ui

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/buffer"
	"werkbaum/internal/format"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/format/pasted"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/ui/diagram"
)

// pasting turns another program's list or rows on the clipboard into nodes.
type pasting struct {
	front    *front
	dialogs  *dialogs
	settings *settings
	panes    *panes
	changed  func() // the offer has come or gone

	// A plain paste that looked like an outline, and the text just after it.
	offered string
	after   *buffer.Snapshot
}

// offering makes a plain paste offer to be done again as an outline.
func (p *pasting) offering(paste func()) func() {
	return func() {
		before := p.front.text()
		if paste(); p.front.text() != before {
			p.offer(fyne.CurrentApp().Clipboard().Content())
		}
	}
}

// offer is for just after a plain paste of some text.
func (p *pasting) offer(text string) {
	if pasted.Resembles(text) {
		p.offered, p.after = text, p.front.text()
		p.changed()
	}
}

// isOffering holds until the next edit.
func (p *pasting) isOffering() bool { return p.after == p.front.text() && p.front.editable() }

func (p *pasting) band() *band {
	if !p.isOffering() {
		p.offered, p.after = "", nil
		return nil
	}
	dismiss := func() {
		p.after = nil
		p.changed()
	}
	return calmBand(i18n.T("import.offer"), do(i18n.T("import.pasteOutline"), func() { p.show(p.offered) }), do(i18n.T("common.close"), dismiss))
}

func (p *pasting) pasteAsOutline() { p.show(fyne.CurrentApp().Clipboard().Content()) }

func (p *pasting) show(text string) {
	shown := &preview{read: func(o foreign.Options) (*format.Import, error) { return format.ReadPasted(text, o) }}
	document := p.front.state.ID
	shown.open(p.dialogs, p.settings.fontSize(), i18n.T("import.pasteTitle"), i18n.T("import.insert"), func(result *format.Import) {
		if p.front.state.ID != document {
			return
		}
		replaces := p.isOffering() && p.offered == text
		if replaces {
			p.panes.editor.Undo()
		}
		if !p.insert(result.Text) && replaces {
			p.panes.editor.Redo()
		}
	})
}

func (p *pasting) insert(plan string) bool {
	base := p.front.text().String()
	line, _ := p.panes.selectedLines()
	draft := outline.NewDraft(notation.Parse(base))
	nodes, err := draft.Paste(outline.BelowLine(draft.Tree(), line), plan)
	if err != nil {
		p.dialogs.report(err)
		return false
	}
	first := notation.LineAt(draft.Text(), draft.Tree().Nodes[nodes[0]].Offset)
	return p.panes.editFromDiagram(diagram.Edit{Base: base, Edits: draft.Change().Edits, Caret: first.End})
}

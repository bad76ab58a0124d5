package lsp

import (
	"context"
	"slices"
	"strconv"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
	"werkbaum/internal/wording"
)

// document is a text that the editor has open.
type document struct {
	uri       string
	version   int
	text      string
	width     func(rune) int
	positions *notation.Positions

	// These follow the text only when they are needed, so that a burst of changes costs one analysis.
	plan       *plan.Plan // nil if it is out of date
	tree       *notation.Tree
	tooLarge   error
	published  bool
	stopSearch context.CancelFunc
}

func (s *server) open(p *params) {
	if old := s.documents[p.TextDocument.URI]; old != nil {
		old.stopSearch()
	}
	d := &document{uri: p.TextDocument.URI, version: p.TextDocument.Version, width: s.width, stopSearch: func() {}}
	d.setText(p.TextDocument.Text)
	s.documents[d.uri] = d
}

func (s *server) close(d *document) {
	d.stopSearch()
	delete(s.documents, d.uri)
	s.notify("textDocument/publishDiagnostics", object{"uri": d.uri, "diagnostics": []diagnostic{}})
}

func (d *document) setText(text string) {
	d.stopSearch()
	d.text, d.positions, d.plan, d.published = text, notation.NewPositions(text, d.width), nil, false
}

// change makes each change in the text that those before it have left. Editors send
// "replace all" from the last line to the first. No such change moves the place
// of the next, so they are made at once.
func (d *document) change(p *params) {
	d.version = p.TextDocument.Version
	var edits []plain.Edit // from the last to the first
	apply := func() {
		slices.Reverse(edits)
		d.setText(plain.Apply(d.text, edits))
		edits = edits[:0]
	}
	for _, change := range p.ContentChanges {
		edit := d.editOf(change.Range, change.Text)
		if len(edits) > 0 && edit.End >= edits[len(edits)-1].Start {
			apply()
			edit = d.editOf(change.Range, change.Text)
		}
		edits = append(edits, edit)
	}
	apply()
}

// editOf takes no range for the whole text.
func (d *document) editOf(within *span, text string) plain.Edit {
	edit := plain.Edit{End: len(d.text), Text: text}
	if within != nil {
		edit.Start, edit.End = d.offsets(*within)
	}
	return edit
}

// analyze does not wait for a long search, but takes its result when that comes.
func (s *server) analyze(d *document) {
	if d.plan != nil {
		return
	}
	text := d.text
	if d.tooLarge = plain.CheckLimits(text); d.tooLarge != nil {
		text = ""
	}
	var analyzer plan.Analyzer
	d.tree = notation.Parse(text)
	quick := analyzer.Quick(d.tree)
	if d.plan = quick; !quick.Provisional {
		return
	}
	var ctx context.Context
	ctx, d.stopSearch = context.WithCancel(s.ctx)
	go func() {
		exact, err := analyzer.Finish(ctx, quick)
		if err != nil {
			return
		}
		select {
		case s.finished <- func() { s.takeExact(d, quick, exact) }:
		case <-ctx.Done():
		}
	}()
}

func (s *server) takeExact(d *document, quick, exact *plan.Plan) {
	if d.plan != quick {
		return
	}
	if d.plan, d.published = exact, false; s.refreshHints {
		s.send(object{"id": d.uri + strconv.Itoa(d.version), "method": "workspace/inlayHint/refresh"})
	}
}

func (s *server) publishWarnings() {
	const severityError, severityWarning = 1, 2
	for _, d := range s.documents {
		if d.published {
			continue
		}
		s.analyze(d)
		diagnostics := make([]diagnostic, len(d.plan.Warnings))
		for i, w := range d.plan.Warnings {
			diagnostics[i] = diagnostic{d.span(w.Start, w.End), severityWarning, string(w.Code), "werkbaum", wording.Warning(w)}
		}
		if d.tooLarge != nil {
			diagnostics = []diagnostic{{Severity: severityError, Source: "werkbaum", Message: wording.Error(d.tooLarge)}}
		}
		s.notify("textDocument/publishDiagnostics", object{"uri": d.uri, "version": d.version, "diagnostics": diagnostics})
		d.published = true
	}
}

func (d *document) offset(at position) int { return d.positions.Offset(at.Line, at.Character) }

func (d *document) offsets(s span) (start, end int) {
	start, end = d.offset(s.Start), d.offset(s.End)
	return min(start, end), max(start, end)
}

func (d *document) position(offset int) position {
	line, column := d.positions.At(offset)
	return position{line, column}
}

func (d *document) span(start, end int) span { return span{d.position(start), d.position(end)} }

// lineEnd is the end of a 1-based line.
func (d *document) lineEnd(line int) int {
	end, _ := notation.LineEnd(d.text, d.positions.Offset(line-1, 0))
	return end
}

func (d *document) textEdits(edits []plain.Edit) []textEdit {
	converted := make([]textEdit, len(edits))
	for i, edit := range edits {
		converted[i] = textEdit{d.span(edit.Start, edit.End), edit.Text}
	}
	return converted
}

func (d *document) workspaceEdit(edits []plain.Edit) object {
	return object{"changes": object{d.uri: d.textEdits(edits)}}
}

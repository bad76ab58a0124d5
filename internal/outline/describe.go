package outline

import (
	"slices"
	"strings"

	"werkbaum/internal/linediff"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// descriptionLine is a `"` line with its continuations, or a line of a block.
type descriptionLine struct {
	row
	next    int
	text    string // empty for a paragraph break
	inBlock bool
	repeats []descriptionLine // further empty lines, which add nothing to this one
}

// describe rewrites the lines of a node's description that differ, and returns
// what the description then is.
func (w *rewrite) describe(node notation.Line, blocks []block, description string) (edits []plain.Edit, written string) {
	all := quoteLines(node)
	for _, b := range blocks {
		all = append(all, b.lines...)
	}
	lines := notation.DescriptionLines(description)
	if lines == nil { // the blocks go whole
		for _, line := range all {
			if !line.inBlock {
				edits = append(edits, w.dropLine(line))
			}
		}
		return edits, ""
	}
	old := counting(all)
	texts := make([]string, len(old))
	for i, line := range old {
		texts[i] = line.text
	}
	for _, hunk := range linediff.Hunks(texts, lines) {
		at, style := w.placeFor(node, old, hunk)
		edits = append(edits, insertion(at, style.write(lines[hunk.BStart:hunk.BEnd], lineEnding(w.text, node.Start))))
		for _, line := range old[hunk.AStart:hunk.AEnd] {
			for _, dropped := range append(line.repeats, line) {
				edits = append(edits, w.dropLine(dropped))
			}
		}
	}
	return edits, strings.Join(lines, "\n")
}

func quoteLines(line notation.Line) (lines []descriptionLine) {
	for line.Advance() && line.Kind != notation.LineSeparator && !line.IsNode() {
		if line.Kind == notation.LineQuote {
			lines = append(lines, descriptionLine{row: row{line.Start, line.IndentEnd, line.End}, next: line.Next, text: notation.Normal(line.Quoted())})
		}
	}
	return lines
}

// counting leaves one line for each line of the description as it is read.
func counting(all []descriptionLine) (lines []descriptionLine) {
	for _, line := range all {
		switch last := len(lines) - 1; {
		case line.text != "" || last >= 0 && lines[last].text != "":
			lines = append(lines, line)
		case last >= 0:
			lines[last].repeats = append(lines[last].repeats, line)
		}
	}
	if last := len(lines) - 1; last >= 0 && lines[last].text == "" {
		return lines[:last]
	}
	return lines
}

// dropLine keeps the line's comment, which is not part of the description.
func (d *Draft) dropLine(line descriptionLine) plain.Edit {
	var kept string
	for r := range rows(d.text, line.start, line.end) {
		if at := strings.Index(d.text[r.start:r.end], notation.CommentMark); at >= 0 {
			kept += r.indentation(d.text) + d.text[r.start+at:r.end] + lineEnding(d.text, r.end)
		}
	}
	return plain.Edit{Start: line.start, End: line.next, Text: kept}
}

// descriptionStyle is how the lines at some place are written.
type descriptionStyle struct {
	indentation string
	inBlock     bool
}

// placeFor puts new lines where those are that they replace, else beside their neighbour.
func (w *rewrite) placeFor(node notation.Line, old []descriptionLine, hunk linediff.Hunk) (at int, style descriptionStyle) {
	if len(old) == 0 {
		return node.Next, descriptionStyle{indentation: node.Indentation() + w.step()}
	}
	neighbour := hunk.AStart
	if hunk.AStart == hunk.AEnd && hunk.AStart > 0 {
		neighbour--
		at = old[neighbour].next
		for _, repeat := range old[neighbour].repeats {
			if repeat.inBlock == old[neighbour].inBlock {
				at = repeat.next
			}
		}
	} else {
		at = old[neighbour].start
	}
	style = descriptionStyle{old[neighbour].indentation(w.text), old[neighbour].inBlock}
	if style.inBlock && old[neighbour].text == "" { // a blank line says nothing about the indentation
		style.indentation = w.step()
		if i := slices.IndexFunc(old, func(l descriptionLine) bool { return l.inBlock && l.text != "" }); i >= 0 {
			style.indentation = old[i].indentation(w.text)
		}
	}
	return at, style
}

// write also changes the lines into what they will be read as.
func (s descriptionStyle) write(lines []string, ending string) string {
	var text strings.Builder
	for i, line := range lines {
		switch {
		case !s.inBlock:
			lines[i] = notation.InQuote(line)
			text.WriteString(s.indentation + notation.QuoteMark + " " + lines[i])
		case line != "":
			lines[i] = notation.InBlock(line)
			text.WriteString(s.indentation + lines[i])
		}
		text.WriteString(ending)
	}
	return text.String()
}

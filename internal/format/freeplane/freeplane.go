// Package freeplane reads and writes the mind maps of Freeplane and FreeMind.
package freeplane

import (
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// guard is a word joiner, which nobody sees. It goes before a text that
// Freeplane would run as a formula, or take for HTML or LaTeX.
const guard = "\u2060"

var iconStatuses = map[string]notation.Status{
	"button_ok": notation.StatusDone, "checked": notation.StatusDone, "100%": notation.StatusDone,
	"unchecked": notation.StatusPlanned, "0%": notation.StatusPlanned, "button_cancel": notation.StatusDiscarded,
	"25%": notation.StatusInProgress, "50%": notation.StatusInProgress, "75%": notation.StatusInProgress,
}

type reader struct {
	*foreign.Filler
	x      *foreign.XML
	ticked []*notation.Item
	braces map[*notation.Item]bool // the hidden nodes at both ends of a summary
}

// Read reads a mind map.
func Read(s foreign.Source) (*foreign.Outline, error) {
	x, err := s.XML("map", "Freeplane")
	if err != nil {
		return nil, err
	}
	r := reader{Filler: foreign.NewFiller(s.Options), x: x, braces: map[*notation.Item]bool{}}
	for depth := 0; depth >= 0; {
		switch token := x.Next().(type) {
		case nil:
			return nil, x.Err()
		case xml.StartElement:
			if token.Name.Local == "node" {
				depth++
				r.node(token, depth)
			} else {
				r.part(token)
			}
		case xml.EndElement:
			r.Close(depth)
			depth--
		}
	}
	for _, item := range r.ticked {
		foreign.Tick(item, true)
	}
	if len(r.braces) > 0 {
		r.Roots = r.withoutBraces(r.Roots)
	}
	return r.Finish()
}

func (r *reader) withoutBraces(items []*notation.Item) (kept []*notation.Item) {
	for _, item := range items {
		if item.Children = r.withoutBraces(item.Children); r.braces[item] && item.Label == "" && r.Descriptions[item] == nil {
			kept = append(kept, item.Children...)
		} else {
			kept = append(kept, item)
		}
	}
	return kept
}

func (r *reader) node(element xml.StartElement, depth int) {
	item := &notation.Item{Label: cmp.Or(foreign.Attribute(element, "TEXT"), foreign.Attribute(element, "LOCALIZED_TEXT"))}
	var links []string
	if strings.HasPrefix(item.Label, "<html>") {
		item.Label, links = r.StripMarkup(item.Label)
	}
	item.Label = strings.TrimPrefix(item.Label, guard)
	if foreign.Attribute(element, "FOLDED") == "true" {
		item.Fold = notation.FoldClosed
	}
	if foreign.Attribute(element, "ENCRYPTED_CONTENT") != "" {
		r.Note(foreign.Encrypted, item.Label)
	}
	r.Link(item, append([]string{foreign.Attribute(element, "LINK")}, links...)...)
	r.Outline.Add(depth, item)
}

// part reads a whole element that is no node. So the nodes that define styles, in a hook, are passed over.
func (r *reader) part(element xml.StartElement) {
	item := r.Latest()
	switch name := element.Name.Local; {
	case item == nil:
	case name == "richcontent":
		text, links := r.richText()
		if foreign.Attribute(element, "TYPE") == "NODE" {
			item.Label = text
			r.Link(item, links...)
		} else {
			r.Descriptions.Add(item, append([]string{"", text}, links...)...)
		}
		return
	case name == "icon":
		r.icon(item, foreign.Attribute(element, "BUILTIN"))
	case name == "attribute":
		r.SetAttribute(item, foreign.Cell{
			Heading: foreign.Attribute(element, "NAME"), Value: foreign.Attribute(element, "VALUE"), Line: r.x.Line(), Exact: true,
		})
	case name == "arrowlink":
		r.Note(foreign.Arrows, "")
	case name == "hook" && slices.Contains([]string{"FirstGroupNode", "SummaryNode"}, foreign.Attribute(element, "NAME")):
		r.braces[item] = true
	case name == "hook" && foreign.Attribute(element, "NAME") == "ExternalObject":
		r.Note(foreign.Pictures, "")
	case name == "hook" && strings.Contains(foreign.Attribute(element, "NAME"), "NodeNote"): // FreeMind 0.8
		r.Descriptions.Add(item, r.x.Text())
		return
	}
	r.x.Text()
}

func (r *reader) icon(item *notation.Item, name string) {
	switch status, known := iconStatuses[name]; {
	case !known:
		r.Note(foreign.Icons, "")
	case status == notation.StatusDone:
		r.ticked = append(r.ticked, item)
	case item.Status == notation.StatusNone:
		item.Status = status
	}
}

// richText reads XHTML. A paragraph is a line, as in Freeplane's own editor.
func (r *reader) richText() (text string, links []string) {
	var lines []string
	var line strings.Builder
	endLine := func(evenIfEmpty bool) {
		if text := strings.Join(strings.Fields(line.String()), " "); text != "" || evenIfEmpty {
			lines = append(lines, text)
		}
		line.Reset()
	}
	inside := ""
	for token := range r.x.Inside {
		switch token := token.(type) {
		case xml.CharData:
			if inside == "text" { // a note in plain text or Markdown
				lines = append(lines, string(token))
			} else if inside != "style" {
				line.Write(token)
			}
		case xml.StartElement:
			if inside = token.Name.Local; foreign.BreaksLine(inside) {
				endLine(false)
			} else if inside == "img" {
				r.Note(foreign.Pictures, "")
			} else if inside == "a" {
				links = append(links, foreign.Attribute(token, "href"))
			}
		case xml.EndElement:
			if inside = ""; foreign.BreaksLine(token.Name.Local) {
				endLine(token.Name.Local == "p")
			}
		}
	}
	endLine(false)
	return strings.TrimPrefix(strings.TrimSpace(strings.Join(lines, "\n")), guard), links
}

// Write writes a plan as a mind map, with its facts as attributes.
func Write(w io.Writer, p *plan.Plan) error {
	out := writer{Writer: foreign.NewWriter(w)}
	// Attributes show in a node's tooltip. As a table below each node they would bury the labels.
	out.Put(`<map version="freeplane 1.7.0">`, "\n", `<attribute_registry SHOW_ATTRIBUTES="hide"/>`, "\n")
	out.node(foreign.OneRoot(p.Tree), 0)
	out.Put("</map>\n")
	return out.Flush()
}

type writer struct {
	foreign.Writer
	nodes int
}

func (w *writer) node(item *notation.Item, depth int) {
	w.nodes++
	w.Indent(depth)
	w.Put("<node")
	w.Attribute("TEXT", guarded(item.Label))
	w.Attribute("ID", "ID_"+strconv.Itoa(w.nodes))
	w.Attribute("LINK", item.Link)
	if depth == 1 {
		w.Attribute("POSITION", "right") // so that the plan reads from top to bottom
	}
	if item.Fold == notation.FoldClosed {
		w.Attribute("FOLDED", "true")
	}
	w.Put(">")
	if item.Status.Finished() {
		w.Put(`<icon BUILTIN="button_ok"/>`)
	} else if item.Status == notation.StatusDiscarded {
		w.Put(`<icon BUILTIN="button_cancel"/>`)
	}
	for name, value := range foreign.Attributes(item) {
		w.Put("<attribute")
		w.Attribute("NAME", name)
		w.Attribute("VALUE", value)
		w.Put("/>")
	}
	if item.Description != "" {
		w.Put(`<richcontent TYPE="NOTE"><html><head></head><body>`)
		for line := range strings.SplitSeq(guarded(item.Description), "\n") {
			w.Put("<p>")
			w.Escape(line)
			w.Put("</p>")
		}
		w.Put("</body></html></richcontent>")
	}
	if len(item.Children) > 0 {
		w.Put("\n")
		for _, child := range item.Children {
			w.node(child, depth+1)
		}
		w.Indent(depth)
	}
	w.Put("</node>\n")
}

func guarded(text string) string {
	if strings.ContainsAny(text[:1], `=<\'`) || strings.HasPrefix(text, guard) {
		return guard + text
	}
	return text
}

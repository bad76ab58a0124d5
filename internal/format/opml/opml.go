// Package opml reads and writes the files that outliners exchange.
package opml

import (
	"cmp"
	"encoding/xml"
	"io"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// Read reads an OPML file.
func Read(s foreign.Source) (*foreign.Outline, error) {
	x, err := s.XML("opml", "OPML")
	if err != nil {
		return nil, err
	}
	f := foreign.NewFiller(s.Options)
	depth := 0
	for token := range x.Inside {
		switch token := token.(type) {
		case xml.StartElement:
			if depth++; token.Name.Local == "outline" {
				fill(f, f.Outline.Add(depth, &notation.Item{}), token, x.Line())
			}
		case xml.EndElement:
			depth--
		}
	}
	if x.Err() != nil {
		return nil, x.Err()
	}
	return f.Finish()
}

func fill(f *foreign.Filler, item *notation.Item, element xml.StartElement, line int) {
	label, links := f.StripMarkup(cmp.Or(foreign.Attribute(element, "text"), foreign.Attribute(element, "title")))
	item.Label = label
	note, noteLinks := f.StripMarkup(foreign.Attribute(element, "_note"))
	item.Description = note
	ticked := false
	for _, attribute := range element.Attr {
		switch name, value := attribute.Name.Local, attribute.Value; name {
		case "text", "title", "_note":
		case "type", "version", "created", "isComment", "isBreakpoint", "collapsed", "_collapsed", "checkbox": // the outliner's own
		case "url", "htmlUrl", "xmlUrl":
			f.Link(item, value)
		case "_complete", "complete", "checked", "_status":
			ticked = ticked || value == "true" || value == "checked"
		default:
			f.SetAttribute(item, foreign.Cell{Heading: name, Value: value, Line: line, Exact: true})
		}
	}
	f.Link(item, links...)
	f.Descriptions.Add(item, noteLinks...)
	foreign.Tick(item, ticked)
}

// Write writes a plan as OPML. What OPML has no word for goes into attributes,
// which some outliners show as columns.
func Write(w io.Writer, p *plan.Plan) error {
	out := foreign.NewWriter(w)
	out.Put(xml.Header, `<opml version="2.0">`, "\n  <head>")
	out.Element("title", p.Tree.Title())
	out.Put("</head>\n  <body>\n")
	write(out, p.Tree.Items(), 2)
	out.Put("  </body>\n</opml>\n")
	return out.Flush()
}

func write(out foreign.Writer, items []*notation.Item, depth int) {
	for _, item := range items {
		out.Indent(depth)
		out.Put("<outline")
		out.Attribute("text", foreign.EscapeMarkup(item.Label))
		out.Attribute("_note", foreign.EscapeMarkup(item.Description))
		if item.Status.Finished() {
			out.Attribute("_complete", "true")
		}
		if item.Link != "" {
			out.Attribute("type", "link")
			out.Attribute("url", item.Link)
		}
		for name, value := range foreign.Attributes(item) {
			out.Attribute(name, value)
		}
		if len(item.Children) == 0 {
			out.Put("/>\n")
			continue
		}
		out.Put(">\n")
		write(out, item.Children, depth+1)
		out.Indent(depth)
		out.Put("</outline>\n")
	}
}

// Package mermaid reads and writes Mermaid's mind maps.
package mermaid

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

var (
	// shapes has the longer marks first.
	shapes   = [][2]string{{"((", "))"}, {"))", "(("}, {"{{", "}}"}, {"[", "]"}, {"(", ")"}, {")", "("}}
	entity   = foreign.Pattern(`#\w+;`)
	emphasis = foreign.Pattern(`\*\*(.+?)\*\*|\*(\S.*?)\*`)
	suffix   = foreign.Pattern(`\s*(:::[\w -]+|::icon\([^()]*\))$`)
)

// Read reads a mind map.
func Read(s foreign.Source) (*foreign.Outline, error) {
	lines, err := s.Lines()
	if err != nil {
		return nil, err
	}
	o, started := &foreign.Outline{}, false
	matter, first := foreign.CutFrontMatter(lines)
	if matter != nil {
		o.Note(foreign.FrontMatter, "")
	}
	for i := first; i < len(lines); i++ {
		indentation, line := foreign.Indentation(strings.TrimRight(lines[i], " \t"))
		switch {
		case line == "", strings.HasPrefix(line, "```"):
		case strings.HasPrefix(line, "%%{"): // settings, on one line or several
			for i < len(lines) && !strings.Contains(lines[i], "}%%") {
				i++
			}
		case strings.HasPrefix(line, "%%"):
			o.Note(foreign.Comments, "")
		case !started:
			kind := line[:strings.IndexAny(line+" ", " \t")]
			if started = kind == "mindmap"; !started {
				return nil, &foreign.Problem{Line: i + 1, Cause: foreign.OtherContent, Subject: foreign.Excerpt(line), WayOut: "mindmap"}
			}
		case strings.HasPrefix(line, "::icon("):
			o.Note(foreign.Icons, "")
		case strings.HasPrefix(line, ":::"):
			if status, ok := foreign.StatusOf(line[3:]); ok && o.Latest() != nil {
				o.Latest().Status = status
			}
		case strings.HasPrefix(line, "classDef "):
		default:
			start := i
			for open := opensText(line); open; open = !strings.Contains(lines[i], `"`) {
				if i++; i == len(lines) {
					return nil, &foreign.Problem{Line: start + 1, Cause: foreign.Unclosed, Subject: `"`}
				}
			}
			o.Add(indentation, &notation.Item{Label: label(o, strings.TrimSpace(strings.Join(lines[start:i+1], " ")))})
		}
	}
	return o, nil
}

// opensText reports whether a shape's quoted text goes on in the next line.
func opensText(line string) bool {
	at := strings.IndexByte(line, '"')
	return at > 0 && strings.Count(line, `"`) == 1 && strings.ContainsAny(line[at-1:at], "[({")
}

func label(o *foreign.Outline, text string) string {
	if strings.Contains(text, "::") {
		text = suffix().ReplaceAllString(text, "")
	}
	// An id has no space, so "Paint (white)" is all text.
	if at := strings.IndexAny(text, "[({) "); at >= 0 {
		for _, shape := range shapes {
			if inside, ok := strings.CutPrefix(text[at:], shape[0]); ok && strings.HasSuffix(inside, shape[1]) {
				text = strings.TrimSuffix(inside, shape[1])
				break
			}
		}
	}
	for _, quote := range []string{`"`, "`"} {
		if len(text) > 1 && strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote) {
			text = text[1 : len(text)-1]
		}
	}
	if !strings.ContainsAny(text, "*<&#") {
		return text
	}
	text, _ = o.StripMarkup(emphasis().ReplaceAllString(text, "$1$2"))
	return entity().ReplaceAllStringFunc(text, func(found string) string {
		for _, spelling := range []string{"&" + found, "&" + found[1:]} {
			if plain := foreign.Unescape(spelling); plain != spelling {
				return plain
			}
		}
		return found
	})
}

// Write writes a plan as a mind map. A status is a class, which a page can give a colour.
func Write(w io.Writer, p *plan.Plan) error {
	out := writer{Writer: foreign.NewWriter(w)}
	out.Put("mindmap\n")
	out.node(foreign.OneRoot(p.Tree), 1)
	return out.Flush()
}

type writer struct {
	foreign.Writer
	nodes int
}

func (w *writer) node(item *notation.Item, depth int) {
	w.nodes++
	indentation := strings.Repeat("  ", depth)
	w.Put(indentation, "n", strconv.Itoa(w.nodes), `["`, escape(item.Label), `"]`, "\n")
	if item.Status != notation.StatusNone {
		w.Put(indentation, ":::", item.Status.String(), "\n")
	}
	for _, child := range item.Children {
		w.node(child, depth+1)
	}
}

// escape spells by its number each sign that Mermaid could take for Markdown, HTML or its own.
func escape(label string) string {
	var written strings.Builder
	for i, r := range label {
		startsList := strings.ContainsRune(".)", r) && strings.Trim(label[:i], "0123456789") == ""
		if strings.ContainsRune("\"#&<>*_`\\[]{}%$~:", r) || startsList || i == 0 && r < unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			fmt.Fprintf(&written, "#%d;", r)
		} else {
			written.WriteRune(r)
		}
	}
	return written.String()
}

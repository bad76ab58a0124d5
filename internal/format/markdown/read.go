// Package markdown reads and writes plans as Markdown's headings and lists.
package markdown

import (
	"strings"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
)

// Headings nest by their level, from 1 to 6. These ranks go above and below them.
const (
	titleRank   = 0
	captionRank = 7 // a line of text that names the list below it
	listRank    = 8 // plus the item's indentation
)

var (
	heading    = foreign.Pattern(`^(#{1,6})(?:[ \t]+(.*?))??(?:[ \t]+#+)?(?:[ \t]*\{#[^{}]*\})?[ \t]*$`)
	definition = foreign.Pattern(`^\[([^\]^][^\]]*)\]:\s*<?([^\s>]+)>?(\s+["'(].*)?\s*$`)
	titleField = foreign.Pattern(`^title\s*[:=]\s*["']?(.*?)["']?\s*$`)
)

// reader finds the blocks line by line. CommonMark's rules would flatten the
// many lists that are indented by eye, and know no bullet such as "•" or "a)".
type reader struct {
	*foreign.Outline
	descriptions foreign.Descriptions
	inline       *inline

	paragraph []string       // the lines of the open one
	labelled  *notation.Item // the list item whose label that paragraph is
	preamble  []string       // the text above the first node
	headed    bool           // there has been a heading
}

// Read reads a Markdown file.
func Read(s foreign.Source) (*foreign.Outline, error) {
	lines, err := s.Lines()
	if err != nil {
		return nil, err
	}
	r := reader{Outline: &foreign.Outline{}, descriptions: foreign.Descriptions{}}
	r.inline = newInline(r.Outline, lines)
	matter, next := foreign.CutFrontMatter(lines)
	for next < len(lines) {
		if startsTasks(lines[next:]) {
			taken, err := r.tasks(lines[next:], next+1, s.Dates)
			if err != nil {
				return nil, err
			}
			next += taken
			continue
		}
		taken, unclosed := r.block(lines[next:])
		if unclosed != "" {
			return nil, &foreign.Problem{Line: next + 1, Cause: foreign.Unclosed, Subject: unclosed}
		}
		next += taken
	}
	r.endParagraph()
	if len(r.Roots) > 0 {
		r.takeTitle(matter)
		r.descriptions[r.Roots[0]] = append(r.preamble, r.descriptions[r.Roots[0]]...)
	}
	r.descriptions.Write()
	return r.Outline, nil
}

// takeTitle makes the front matter's title the root, unless the text has one root.
func (r *reader) takeTitle(matter []string) {
	others := false
	for _, line := range matter {
		if m := titleField().FindStringSubmatch(line); m != nil && m[1] != "" && (len(r.Roots) > 1 || !r.headed) {
			r.Roots = []*notation.Item{{Label: m[1], Children: r.Roots}}
		} else if m == nil || m[1] != r.Roots[0].Label {
			others = true
		}
	}
	if others {
		r.Note(foreign.FrontMatter, "")
	}
}

// block reads what starts at the first of the lines, and returns how many it
// took, or else the mark that it found no end for.
func (r *reader) block(lines []string) (taken int, unclosed string) {
	indentation, line := foreign.Indentation(lines[0])
	trimmed := strings.TrimSpace(line)
	marker, rest := foreign.CutMarker(line)
	switch {
	case trimmed == "":
		r.endParagraph()
	case strings.HasPrefix(line, "<!--"):
		return r.comment(lines)
	case isFence(trimmed):
		return r.code(lines, indentation)
	case r.isUnderline(trimmed, "="):
		r.heading(1, r.takeParagraph())
	case r.isUnderline(trimmed, "-"):
		r.heading(2, r.takeParagraph())
	case isRule(trimmed), line[0] == '[' && definition().MatchString(line):
		r.endParagraph()
	case line[0] == '#' && indentation < 4 && heading().MatchString(line):
		m := heading().FindStringSubmatch(line)
		r.heading(len(m[1]), m[2])
	case foreign.IsCertain(marker):
		r.item(indentation, rest)
	case isTask(line):
		r.item(indentation, line)
	case line[0] == '|': // any other table keeps its rows
		r.startParagraph(indentation)
		if !isUnderHeader(trimmed) {
			r.describe(r.inline.description(trimmed))
		}
	case line[0] == '>':
		r.startParagraph(indentation)
		r.describe(r.inline.description(strings.TrimLeft(line, "> ")))
	default:
		if len(r.paragraph) == 0 {
			r.startParagraph(indentation)
		}
		r.paragraph = append(r.paragraph, line)
	}
	return 1, ""
}

// isUnderline reports whether a line makes a heading of the one above it.
func (r *reader) isUnderline(line, sign string) bool {
	return r.labelled == nil && len(r.paragraph) == 1 && len(line) > 1 && strings.Trim(line, sign) == ""
}

func isTask(line string) bool {
	status, _ := foreign.CutBox(line)
	return line[0] == '[' && status != notation.StatusNone
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "~~~") && !strings.HasSuffix(strings.TrimLeft(line, "~"), "~") ||
		strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

func isRule(line string) bool {
	return strings.ContainsAny(line[:1], "-*_") && strings.Trim(line, line[:1]+" ") == "" && strings.Count(line, line[:1]) >= 3
}

func (r *reader) comment(lines []string) (taken int, unclosed string) {
	for i, line := range lines {
		if _, after, closed := strings.Cut(line, "-->"); closed {
			r.Note(foreign.Comments, "")
			if lines[i] = after; strings.TrimSpace(after) == "" {
				return i + 1, ""
			}
			return i, ""
		}
	}
	return 0, "<!--"
}

func (r *reader) code(lines []string, indentation int) (taken int, unclosed string) {
	r.startParagraph(indentation)
	opening := strings.TrimSpace(lines[0])
	fence := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
	for i, line := range lines[1:] {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == "" {
			r.describe("")
			return i + 2, ""
		}
		r.describe(line)
	}
	return 0, foreign.Excerpt(fence)
}

func (r *reader) heading(level int, text string) {
	r.endParagraph()
	r.headed = true
	r.label(r.Add(titleRank+level, &notation.Item{}), text)
}

func (r *reader) item(indentation int, text string) {
	if !r.headed && r.labelled == nil && len(r.paragraph) == 1 && r.LatestRank() < listRank {
		r.label(r.Add(captionRank, &notation.Item{}), strings.TrimRight(r.takeParagraph(), ": "))
	}
	r.endParagraph()
	// One space more is a slip, or aligns " 9." with "10.".
	rank := listRank + indentation
	if r.Close(rank + 1); r.LatestRank() == rank-1 && rank > listRank {
		rank--
	}
	r.labelled, r.paragraph = r.Add(rank, &notation.Item{}), []string{text}
}

func (r *reader) label(item *notation.Item, text string) {
	item.Status, text = foreign.CutBox(strings.TrimSpace(text))
	label, links, struck := r.inline.label(text)
	if item.Label = label; struck && !item.Status.Finished() {
		item.Status = notation.StatusDiscarded
	}
	r.descriptions.Link(item, links...)
}

// startParagraph leaves the list items that text with this indentation is not inside.
func (r *reader) startParagraph(indentation int) {
	r.endParagraph()
	r.Close(listRank + indentation)
}

func (r *reader) takeParagraph() string {
	text := strings.Join(r.paragraph, "\n")
	r.paragraph = nil
	return text
}

func (r *reader) endParagraph() {
	switch text := r.takeParagraph(); {
	case r.labelled != nil:
		r.label(r.labelled, text)
		r.labelled = nil
	case text != "":
		r.describe("", r.inline.description(text), "")
	}
}

func (r *reader) describe(lines ...string) {
	if item := r.Latest(); item != nil {
		r.descriptions.Add(item, lines...)
	} else {
		r.preamble = append(r.preamble, lines...)
	}
}
